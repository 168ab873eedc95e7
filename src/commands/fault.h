/* Finding, and shrinking, the place where another generator goes wrong. */
#pragma once

#include "commands/engine.h"

typedef enum FaultKind {
  FAULT_NONE,
  FAULT_MOVES,
  FAULT_DUPLICATE,
  FAULT_MAKE,
  FAULT_STATE,
  FAULT_TOTAL
} FaultKind;

typedef struct Fault {
  FaultKind kind;
  Position at; /* asking about this position, written out, at this depth shows the fault */
  int depth;
  Move way[MAX_DEPTH]; /* the moves from the position examined to `at` */
  int way_length;
  Move move; /* for make and state: the move from `at` that is counted wrongly */
  Count expected, counted;
  json_t *missing, *extra; /* lists of moves: after `move` if there is one, or else at `at` */
} Fault;

static inline bool fault_has_move(const Fault *fault) {
  return fault->kind == FAULT_MAKE || fault->kind == FAULT_STATE;
}

/* Tries each depth in turn, so the fault found is the shallowest. Clear the fault afterwards. */
bool fault_find(const Engine *engine, const Position *position, int depth, Fault *fault,
                Error *error);
/* Removes towers and checkers while a fault of the same kind remains. */
bool fault_shrink(const Engine *engine, Fault *fault, Error *error);
void fault_clear(Fault *fault);
