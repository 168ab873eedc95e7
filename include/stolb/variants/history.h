/* The earlier positions of a game, for the rule of repetition. */
#pragma once

#include "stolb/variants/values.h"

typedef struct PastMove {
  uint64_t key; /* of the position before it */
  Move move;
} PastMove;

typedef struct History {
  PastMove *items; /* none in a game without that rule */
  size_t size, capacity;
  const Position *start; /* may be NULL unless an outside engine is asked */
} History;

/* Call it before each move. */
bool history_add(History *history, const Position *position, Move move, Error *error);
int history_count(const History *history, uint64_t key);
/* The outcome if the position has stood twice before, and otherwise none. */
Outcome history_outcome(const History *history, const Position *position);
