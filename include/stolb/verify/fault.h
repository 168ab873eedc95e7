/* Finding, and shrinking, the place where another generator goes wrong. */
#pragma once

#include "stolb/verify/generator.h"

typedef enum FaultKind {
  FAULT_NONE,
  FAULT_MOVES,
  FAULT_DUPLICATE,
  FAULT_MAKE,
  FAULT_STATE,
  FAULT_TOTAL
} FaultKind;

typedef LIST(MoveText) MoveTexts;

typedef struct Fault {
  FaultKind kind;
  Position at; /* asking about this position, written out, at this depth shows the fault */
  int depth;
  Move way[MAX_DEPTH + LONGEST_DIG]; /* the moves from the position examined to `at` */
  int way_length;
  /* For make and state: moves from `at`. The first so many end in the one that is at fault, and any
     others uncover what that has buried. */
  Move line[LONGEST_DIG];
  int line_length, blamed_length;
  Count expected, counted;
  MoveTexts missing, extra; /* after the line */
  bool shows_board;         /* and no count: the generator's position after the line */
  LongText shown;
} Fault;

static inline MoveSpan fault_line(const Fault *fault) {
  return (MoveSpan){fault->line, fault->line_length};
}

/* Tries each depth in turn, so the fault found is the shallowest, and then the boards after the
   moves. Clear the fault afterwards. */
bool fault_find(const Generator *generator, const Position *position, int depth, Fault *fault,
                Error *error);
/* Does so for the position, and then for so many seeded samples like it, up to the first fault.
   `position` gets the last one examined, and `examined` their number. */
bool fault_hunt(const Generator *generator, Position *position, int depth, uint64_t samples,
                uint64_t seed, Fault *fault, uint64_t *examined, Error *error);
/* Removes towers and pieces while a fault of the same kind remains. */
bool fault_shrink(const Generator *generator, Fault *fault, Error *error);
void fault_clear(Fault *fault);
