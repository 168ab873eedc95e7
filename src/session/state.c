#include "session/state.h"

#include <assert.h>
#include <stdlib.h>

#include "stolb/base/array.h"

State state_snapshot(State state) {
  state.version = game_version(game_retain(state.game));
  return state;
}

void state_drop(State state) {
  version_release(state.version);
  game_release(state.game);
}

static State *past_state(const Past *past, size_t index) {
  return &past->items[(past->first + index) % MAX_UNDO];
}

static void keep_only(Past *past, size_t size) {
  while (past->size > size) state_drop(*past_state(past, --past->size));
  past->done = size;
}

void past_forget(Past *past) {
  keep_only(past, 0);
  free(past->items);
  *past = (Past){0};
}

bool past_remember(Past *past, State before, Error *error) {
  keep_only(past, past->done);
  if (past->size == MAX_UNDO) {
    state_drop(*past_state(past, 0));
    past->first++;
    past->size--;
  }
  size_t needed = (past->first + past->size) % MAX_UNDO + 1;
  if (!array_reserve(&past->items, &past->capacity, needed, sizeof before, error)) {
    state_drop(before);
    return false;
  }
  *past_state(past, past->size++) = before;
  past->done = past->size;
  return true;
}

/* The state left behind takes the place of the one brought back, ready for the way back. */
State past_travel(Past *past, State present, long steps) {
  assert(steps < 0 ? (size_t)-steps <= past->done : past->done + (size_t)steps <= past->size);
  for (long left = labs(steps); left > 0; left--) {
    State *place = past_state(past, steps < 0 ? --past->done : past->done++);
    State other = *place;
    *place = present;
    present = other;
  }
  return present;
}
