/* The command that plays a line which another has suggested. */
#include "commands/families.h"
#include "commands/play.h"
#include "session/versus.h"
#include "stolb/variants/move.h"

/* Goes back to the position that the lines start from, if the game came through it. */
static bool go_to_start(Call *call, const Suggestions *lines, Move first) {
  Session *session = call->session;
  NodeId node = game_ancestor(session->now.game, session->now.node, lines->ply);
  Position start = lines->position, there = game_position(session->now.game, node);
  if (move_starts_turn(first, &start.rules)) start.turn.roll = there.turn.roll = 0;
  if (!position_equal(&start, &there))
    return fail(call->error, ERROR_USAGE,
                "the last analyse, hint or mate was of another position; run one here first");
  return session_go(session, node, call->error) &&
         (!first.roll || !move_starts_turn(first, &start.rules) ||
          session_roll(session, first.roll, call->error));
}

static bool run_follow(Call *call) {
  Session *session = call->session;
  const Suggestions *lines = &session->suggestions;
  uint64_t number = 1;
  bool expired;
  if (lines->size == 0)
    return fail(call->error, ERROR_USAGE,
                "there is no line to follow; run analyse, hint or mate first");
  if (call->word_count &&
      !number_parse(call->words[0], (Range){N_("the line"), 1, lines->size, false}, &number,
                    call->error))
    return false;
  if (!call_check_clock(call, &expired) || expired) return expired;
  const ExpectedLine line = lines->items[number - 1];
  if (!go_to_start(call, lines, line.moves[0]) || !call_needs_moves(call) ||
      !call_play_move(call, line.moves[0]))
    return false;
  /* Against an opponent, the rest of the line is for the players to choose. */
  if (versus_is_running(session)) return call_continue_versus(call);
  NodeId first = session->now.node;
  for (int i = 1; i < line.size; i++)
    if (!session_play(session, line.moves[i], call->error)) return false;
  return session_go(session, first, call->error);
}

const Command FOLLOW_COMMANDS[] = {
    {"follow", "[N]", 0, 1, run_follow, render_played,
     .summary = N_("add a line of the last analyse, hint or mate, and start on it"),
     .details = N_(
         "By default it is the first line. It becomes a variation, and 'forward' steps through the "
         "rest. From anywhere along it, 'follow' with another number tries that line."),
     .examples = "rules tavreli\nanalyse depth=4\nfollow 2\nforward"},
    {0},
};
