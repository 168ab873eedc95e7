/* Changing the session's game, and its place in it. */
#include "session/session.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

bool session_note_change(Session *session, Error *error) {
  if (session->frame->access == ACCESS_AGENT)
    return fail(error, ERROR_USAGE, "an agent or an evaluation cannot change the shell's game");
  session->changes++;
  return true;
}

bool session_load(Session *session, Game *game, NodeId node, Error *error) {
  if (!session_note_change(session, error)) return false;
  game_retain(game);
  state_drop(session->now);
  session->now = (State){.game = game, .dice = session->now.dice};
  return session_go(session, node, error);
}

static bool begin(Session *session, const Position *start, Origin *origin, Error *error) {
  CLOSED_BY(game_release_at) Game *game = game_new(start, error);
  if (game) game_set_origin(game, origin);
  return game && session_load(session, game, ROOT, error);
}

bool session_begin(Session *session, const Position *start, Error *error) {
  return begin(session, start, NULL, error);
}

bool session_edit(Session *session, const Position *start, Error *error) {
  Position settled = *start;
  if (!position_settle(&settled, error) ||
      !begin(session, &settled, game_origin(session->now.game), error))
    return false;
  session->now.began_by_edit = true;
  session->now.wanted_side = start->turn.side;
  return true;
}

/* The position must be the node's already. */
static void arrive(Session *session, NodeId node) {
  State *now = &session->now;
  if (game_ancestor(now->game, now->tip, game_node(now->game, node)->ply) != node) now->tip = node;
  now->node = node;
  now->at_mistake = false;
  now->roll = game_node(now->game, node)->roll;
  now->wanted_side = session->position.turn.side;
  if (now->roll) session->position.turn.roll = now->roll;
}

bool session_go(Session *session, NodeId node, Error *error) {
  if (!session_note_change(session, error)) return false;
  session->position = game_position(session->now.game, node);
  arrive(session, node);
  return true;
}

bool session_play(Session *session, Move move, Error *error) {
  NodeId node;
  if (!session_note_change(session, error) ||
      !game_play(session->now.game, session->now.node, move, &node, error))
    return false;
  position_play(&session->position, move);
  arrive(session, node);
  clocks_stop(&session->now.versus.clocks, true);
  return true;
}

bool session_roll(Session *session, Roll roll, Error *error) {
  if (!session_note_change(session, error)) return false;
  State *now = &session->now;
  now->roll = session->position.turn.roll = roll;
  if (game_node(now->game, now->node)->child) return true;
  Node *end = game_edit(now->game, now->node, error);
  if (end) end->roll = roll;
  return end;
}

bool session_set_rules(Session *session, const char *text, Error *error) {
  Position position = session->position;
  bool restarts;
  if (!rules_parse(text, &session->presets, &position.rules, &restarts, error)) return false;
  position.turn = (Turn){.counter = position.turn.counter, .side = session->now.wanted_side};
  if (!restarts) return session_edit(session, &position, error);
  position_start(&position, &position.rules);
  return session_begin(session, &position, error);
}

bool session_set_position(Session *session, const char *text, Error *error) {
  Position position;
  position_start(&position, &session->position.rules);
  return (text_same(text, "startpos") || position_parse(text, &position.rules, &position, error)) &&
         session_begin(session, &position, error);
}

Verdict session_verdict(const Session *session) {
  return game_verdict(session->now.game, session->now.node, &session->position);
}

LongText session_summary(const Session *session) {
  return verdict_summary(session_verdict(session), &session->position);
}

bool session_is_over(const Session *session) {
  const State *now = &session->now;
  return position_outcome(&session->position).ending ||
         (now->versus.concluded && now->versus.last == now->node) ||
         (now->versus.on && !now->versus.paused && game_is_repeated(now->game, now->node));
}

Roll session_recorded_roll(const Session *session) {
  const State *now = &session->now;
  return position_awaits_roll(&session->position) ? game_roll_at(now->game, now->node, now->tip)
                                                  : 0;
}

Diagram session_diagram(const Session *session) {
  const State *now = &session->now;
  Diagram diagram = game_diagram(now->game, now->node, &session->position);
  diagram.seat = session->seat;
  diagram.recorded_roll = session_recorded_roll(session);
  return diagram;
}
