/* Snapshots of the session. A snapshot names a version of a game, so it costs the same however long
   the game is. */
#include "commands/session.h"
#include "stolb/array.h"

State session_snapshot(Session *session) {
  State snapshot = session->now;
  snapshot.version = game_version(game_retain(snapshot.game));
  return snapshot;
}

void state_drop(State state) {
  version_release(state.version);
  game_release(state.game);
}

void session_restore(Session *session, State state) {
  state_drop(session->now);
  game_revert(state.game, state.version);
  version_release(state.version);
  session->now = state;
  session->now.version = NULL;
  session->position = game_position(state.game, state.node);
  if (state.roll) session->position.turn.roll = state.roll;
}

static State *past_state(const Session *session, size_t index) {
  return &session->past.items[(session->past.first + index) % MAX_UNDO];
}

static void keep_only(Session *session, size_t size) {
  while (session->past.size > size) state_drop(*past_state(session, --session->past.size));
  session->past.done = size;
}

void session_forget(Session *session) { keep_only(session, 0); }

static bool remember(Session *session, State before, Error *error) {
  keep_only(session, session->past.done);
  if (session->past.size == MAX_UNDO) {
    state_drop(*past_state(session, 0));
    session->past.first++;
    session->past.size--;
  }
  size_t needed = (session->past.first + session->past.size) % MAX_UNDO + 1;
  if (!array_reserve(&session->past.items, &session->past.capacity, needed, sizeof before, error)) {
    state_drop(before);
    return false;
  }
  *past_state(session, session->past.size++) = before;
  session->past.done = session->past.size;
  return true;
}

bool session_settle(Session *session, State before, bool succeeded, Error *error) {
  if (succeeded && !session->enclosed) return remember(session, before, error);
  if (succeeded)
    state_drop(before);
  else
    session_restore(session, before);
  return succeeded;
}

bool session_replace(Session *session, Game *game, NodeId node, Error *error) {
  State before = session_snapshot(session);
  return session_settle(session, before, session_load(session, game, node, error), error);
}

bool session_travel(Session *session, long steps, Error *error) {
  const char *verb = steps < 0 ? "undo" : "redo";
  size_t wanted = (size_t)(steps < 0 ? -steps : steps);
  size_t available = steps < 0 ? session->past.done : session->past.size - session->past.done;
  if (session->enclosed || session->frozen)
    return fail(error, ERROR_USAGE, "%s cannot run inside another command", verb);
  if (wanted > available && !available) return fail(error, ERROR_ILLEGAL, "nothing to %s", verb);
  if (wanted > available)
    return fail(error, ERROR_ILLEGAL, "only %zu change%s to %s", available,
                available == 1 ? "" : "s", verb);
  /* The state left behind takes the place of the one brought back, ready for the way back. */
  State state = session_snapshot(session);
  for (; wanted > 0; wanted--) {
    State *place = past_state(session, steps < 0 ? --session->past.done : session->past.done++);
    State other = *place;
    *place = state;
    state = other;
  }
  /* A clock that has run out would end the game again at once. */
  if (state.versus.deadline < clock_seconds()) state.versus.deadline = 0;
  session->changes++;
  session_restore(session, state);
  return true;
}
