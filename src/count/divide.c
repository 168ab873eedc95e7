/* The count below each move. Moves that lead to the same position are counted once. */
#include <stdlib.h>

#include "stolb/count/perft.h"
#include "stolb/variants/move.h"

typedef struct Child {
  uint64_t key;
  size_t move;
} Child;

static int compare_children(const void *a, const void *b) {
  uint64_t first = ((const Child *)a)->key, second = ((const Child *)b)->key;
  return (first > second) - (first < second);
}

bool perft_divide(CountJob job, const MoveList *moves, const Control *control, Count *counts,
                  Error *error) {
  SCOPED Child *children = allocate(moves->size * sizeof *children, error);
  if (!children) return false;
  for (size_t i = 0; i < moves->size; i++)
    children[i] = (Child){move_child_key(moves->items[i], &job.position->rules), i};
  qsort(children, moves->size, sizeof *children, compare_children);
  for (size_t i = 0; i < moves->size; i++) {
    size_t move = children[i].move;
    if (i > 0 && children[i].key == children[i - 1].key) {
      counts[move] = counts[children[i - 1].move];
      continue;
    }
    Position after = *job.position;
    position_play(&after, moves->items[move]);
    Control part = control_span(control, (double)i / (double)moves->size,
                                (double)(i + 1) / (double)moves->size);
    CountJob below = {&after, job.depth - 1, job.shard, job.table};
    if (!control_proceed(&part, 0, error) || !perft(below, &part, &counts[move], error))
      return false;
  }
  return true;
}
