/* Changes as transactions: taking one back, keeping it, and undoing it later. */
#include "session/command.h"

/* Takes over the snapshot. */
static void session_restore(Session *session, State snapshot) {
  state_drop(session->now);
  game_revert(snapshot.game, snapshot.version);
  version_release(snapshot.version);
  session->now = snapshot;
  session->now.version = NULL;
  session->position = game_position(snapshot.game, snapshot.node);
  if (snapshot.roll) session->position.turn.roll = snapshot.roll;
}

bool session_settle(Session *session, State before, bool succeeded, Error *error) {
  if (succeeded && session->frame->access == ACCESS_BATCH)
    return undo_push(&session->undo, before, session->now.game, error);
  if (succeeded)
    state_drop(before);
  else
    session_restore(session, before);
  return succeeded;
}

bool session_replace(Session *session, Game *game, NodeId node, Error *error) {
  State before = state_snapshot(session->now);
  return session_settle(session, before, session_load(session, game, node, error), error);
}

bool session_travel(Session *session, long steps, Error *error) {
  const char *verb = steps < 0 ? "undo" : "redo";
  size_t wanted = (size_t)(steps < 0 ? -steps : steps);
  size_t available = steps < 0 ? session->undo.done : session->undo.size - session->undo.done;
  if (session->frame->access != ACCESS_BATCH)
    return fail(error, ERROR_USAGE, "%s cannot run inside another command", verb);
  if (wanted > available && !available)
    return fail(error, ERROR_ILLEGAL, steps < 0 ? N_("nothing to undo") : N_("nothing to redo"));
  if (wanted > available)
    return fail(error, ERROR_ILLEGAL,
                steps < 0
                    ? plural("only %zu change to undo", "only %zu changes to undo", available)
                    : plural("only %zu change to redo", "only %zu changes to redo", available),
                available);
  State state = undo_travel(&session->undo, state_snapshot(session->now), steps);
  /* A clock that has run out would end the game again at once. */
  if (clock_left(state.versus.clock) == 0) state.versus.clock = (Clock){0};
  /* A player's turn begins again. */
  Clocks *clocks = &state.versus.clocks;
  if (clocks->since > 0) clocks->since = clock_seconds();
  session->changes++;
  session_restore(session, state);
  return true;
}

bool session_borrow(Session *session, Loan *loan, Game *game, NodeId node, Error *error) {
  *loan = (Loan){state_snapshot(session->now), session->changes};
  session_enter(session, &loan->frame, ACCESS_COMMAND);
  /* Even an agent may change a game of its own. */
  loan->frame.access = ACCESS_COMMAND;
  return session_load(session, game, node, error);
}

void session_give_back(Session *session, Loan *loan) {
  loan->frame.quit = false;
  session_leave(session);
  loan->before.dice = session->now.dice;
  session->changes = loan->changes;
  session_restore(session, loan->before);
}
