#include "session/versus.h"

#include "stolb/variants/move.h"

enum { MOST_MOVES_AT_ONCE = 3000, MOST_PASSES_IN_A_ROW = 60 };

double versus_time_left(const Session *session) {
  const Versus *versus = &session->now.versus;
  if (!versus->on || session_is_over(session)) return -1;
  double shared = clock_left(versus->clock);
  if (!versus->clocks.players) return shared;
  double own = clocks_flagged(&versus->clocks)
                   ? 0
                   : clocks_left(&versus->clocks, session->position.turn.side);
  return shared < 0 ? own : fmin(shared, own);
}

bool session_conclude(Session *session, const char *reason, ColourSet winners, Error *error) {
  State *now = &session->now;
  if (!session_note_change(session, error) ||
      !game_conclude(now->game, now->node, reason, winners, error))
    return false;
  now->versus.concluded = now->versus.on;
  now->versus.last = now->node;
  now->versus.clocks = (Clocks){0};
  return true;
}

bool versus_check_clock(Session *session, bool *expired, Error *error) {
  const State *now = &session->now;
  *expired = versus_time_left(session) == 0 && session->frame->access != ACCESS_AGENT;
  ColourSet flagged = clocks_flagged(&now->versus.clocks);
  /* A record has one ending, that of its main line, and this is where the game ended. */
  return !*expired ||
         (session_go(session, game_line_end(now->game, now->node), error) &&
          (session_is_over(session) ||
           session_conclude(session, REASON_TIME,
                            flagged ? winners_by_forfeit(session->position.players, flagged)
                                    : position_leaders(&session->position),
                            error)));
}

bool session_throw(Session *session, Error *error) {
  return !position_awaits_roll(&session->position) ||
         session_roll(session, dice_throw(&session->position.rules.dice, &session->now.dice),
                      error);
}

bool session_choose(Session *session, const Agent *agent, Move *move, Error *error) {
  const Position position = session->position;
  /* Choices have their own stream, so the dice fall the same whoever plays. Without dice the stream
     must move on with the turns. */
  Rng choices = rng_stream(session->now.dice.state,
                           position.turn.roll ? position.turn.roll : position.turn.counter);
  SCOPED History history = {0};
  const Clocks clocks = session->now.versus.clocks;
  Agent player = clocks.since > 0 ? agent_on_clock(*agent, &clocks, &position) : *agent;
  player.memory = session_memory(session, player.budget);
  player.varies = versus_is_running(session);
  return session_history(session, &history, error) &&
         agent_choose(&player, &position, &history, &choices, &session->control, move, error);
}

static bool forfeit(Session *session, Error *error) {
  Error cause = *error;
  const State *now = &session->now;
  ColourSet winners =
      winners_by_forfeit(session->position.players, 1U << session->position.turn.side);
  /* A record has one ending, so in the middle of a line the fault stays an error. */
  if (game_node(now->game, now->node)->child) return false;
  notice(&session->notices, "%s", error_text(&cause));
  return session_conclude(session, REASON_FORFEIT, winners, error) &&
         game_add_note(now->game, now->node, NOTE_COMMENT, "", cause.message, error);
}

/* A person with no move passes without being asked. */
static bool next_move(Session *session, Spectator spectator, bool *moved, Error *error) {
  const Position position = session->position;
  clocks_start(&session->now.versus.clocks, position.turn.side);
  Versus versus = session->now.versus;
  const Agent *agent =
      bits_have(versus.machines, position.turn.side) ? &versus.agents[position.turn.side] : NULL;
  Move move = move_pass(position.turn.roll);
  *moved = agent || variant_of(&position)->allows(&position, move);
  bool expired;
  if (agent && !session_choose(session, agent, &move, error)) {
    if (!agent_forfeits(agent, error)) return false;
    if (!clocks_flagged(&versus.clocks)) return forfeit(session, error);
  }
  if (!versus_check_clock(session, &expired, error)) return false;
  if (expired || !*moved) return true;
  spectator.see(spectator.host, &position, move, agent);
  return session_play(session, move, error);
}

bool versus_continue(Session *session, Spectator spectator, Error *error) {
  bool moved = true;
  for (int moves = 0, passes = 0;
       moved && versus_is_running(session) && !session_is_over(session);) {
    if (!control_proceed(&session->control, 0, error) || !session_throw(session, error) ||
        !next_move(session, spectator, &moved, error))
      return false;
    passes =
        step_is_pass(game_node(session->now.game, session->now.node)->move.step) ? passes + 1 : 0;
    session->now.versus.paused = moved && !session_is_over(session) &&
                                 (++moves == MOST_MOVES_AT_ONCE || passes == MOST_PASSES_IN_A_ROW);
  }
  return true;
}

void versus_pause(Session *session) {
  Versus *versus = &session->now.versus;
  if (versus->on && !versus->paused)
    notice(&session->notices, "play is paused; 'versus' goes on from here");
  versus->paused = true;
  clocks_stop(&versus->clocks, false);
}
