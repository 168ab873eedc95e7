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

typedef LIST(ShortText) MoveTexts;

typedef struct Fault {
  FaultKind kind;
  Position at; /* asking about this position, written out, at this depth shows the fault */
  int depth;
  Move way[MAX_DEPTH]; /* the moves from the position examined to `at` */
  int way_length;
  Move move; /* for make and state: the move from `at` that is counted wrongly */
  Count expected, counted;
  MoveTexts missing, extra; /* after `move` if there is one, or else at `at` */
} Fault;

static inline bool fault_has_move(const Fault *fault) {
  return fault->kind == FAULT_MAKE || fault->kind == FAULT_STATE;
}

/* Tries each depth in turn, so the fault found is the shallowest. Clear the fault afterwards. */
bool fault_find(const Generator *generator, const Position *position, int depth, Fault *fault,
                Error *error);
/* Does so for the position, and then for so many seeded samples like it, up to the first fault.
   `position` gets the last one examined, and `examined` their number. */
bool fault_hunt(const Generator *generator, Position *position, int depth, uint64_t samples,
                uint64_t seed, Fault *fault, uint64_t *examined, Error *error);
/* Removes towers and pieces while a fault of the same kind remains. */
bool fault_shrink(const Generator *generator, Fault *fault, Error *error);
void fault_clear(Fault *fault);
