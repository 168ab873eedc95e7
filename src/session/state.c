#include "session/state.h"

#include <assert.h>
#include <stdlib.h>

State state_snapshot(State state) {
  state.version = game_version(game_retain(state.game));
  state.game_size = game_size(state.game);
  return state;
}

void state_drop(State state) {
  version_release(state.version);
  game_release(state.game);
}

static PastStep *past_step(const Past *past, size_t index) {
  return &past->items[(past->first + index) % MAX_UNDO];
}

static void drop_step(Past *past, size_t index) {
  past->bytes -= past_step(past, index)->bytes;
  state_drop(past_step(past, index)->state);
  past->size--;
}

static void keep_only(Past *past, size_t size) {
  while (past->size > size) drop_step(past, past->size - 1);
  past->done = size;
}

void past_forget(Past *past) {
  keep_only(past, 0);
  free(past->items);
  *past = (Past){0};
}

bool past_remember(Past *past, State before, const Game *after, Error *error) {
  PastStep step = {before, game_size(after) - (after == before.game ? before.game_size : 0)};
  keep_only(past, past->done);
  while (past->size == MAX_UNDO || (past->size > 0 && past->bytes + step.bytes > MAX_UNDO_BYTES)) {
    drop_step(past, 0);
    past->first++;
  }
  size_t needed = (past->first + past->size) % MAX_UNDO + 1;
  if (!array_make_room(past, needed, error)) {
    past->done = past->size;
    state_drop(before);
    return false;
  }
  *past_step(past, past->size++) = step;
  past->bytes += step.bytes;
  past->done = past->size;
  return true;
}

/* The state left behind takes the place of the one brought back, ready for the way back. */
State past_travel(Past *past, State present, long steps) {
  assert(steps < 0 ? (size_t)-steps <= past->done : past->done + (size_t)steps <= past->size);
  for (long left = labs(steps); left > 0; left--) {
    State *place = &past_step(past, steps < 0 ? --past->done : past->done++)->state;
    State other = *place;
    *place = present;
    present = other;
  }
  return present;
}
