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

static UndoStep *step_at(const UndoStack *stack, size_t index) {
  return &stack->items[(stack->first + index) % MAX_UNDO];
}

static void drop_step(UndoStack *stack, size_t index) {
  stack->bytes -= step_at(stack, index)->bytes;
  state_drop(step_at(stack, index)->state);
  stack->size--;
}

static void keep_only(UndoStack *stack, size_t size) {
  while (stack->size > size) drop_step(stack, stack->size - 1);
  stack->done = size;
}

void undo_clear(UndoStack *stack) {
  keep_only(stack, 0);
  free(stack->items);
  *stack = (UndoStack){0};
}

bool undo_push(UndoStack *stack, State before, const Game *after, Error *error) {
  UndoStep step = {before, game_size(after) - (after == before.game ? before.game_size : 0)};
  keep_only(stack, stack->done);
  while (stack->size == MAX_UNDO ||
         (stack->size > 0 && stack->bytes + step.bytes > MAX_UNDO_BYTES)) {
    drop_step(stack, 0);
    stack->first++;
  }
  size_t needed = (stack->first + stack->size) % MAX_UNDO + 1;
  if (!array_make_room(stack, needed, error)) {
    stack->done = stack->size;
    state_drop(before);
    return false;
  }
  *step_at(stack, stack->size++) = step;
  stack->bytes += step.bytes;
  stack->done = stack->size;
  return true;
}

/* The state left behind takes the place of the one brought back, ready for the way back. */
State undo_travel(UndoStack *stack, State present, long steps) {
  assert(steps < 0 ? (size_t)-steps <= stack->done : stack->done + (size_t)steps <= stack->size);
  for (long left = labs(steps); left > 0; left--) {
    State *place = &step_at(stack, steps < 0 ? --stack->done : stack->done++)->state;
    State other = *place;
    *place = present;
    present = other;
  }
  return present;
}
