/* The earlier positions of a game, for the rule of repetition. */
#pragma once

#include "stolb/variants/values.h"

typedef struct History {
  uint64_t *items; /* their repetition keys; none in a game without that rule */
  size_t size, capacity;
} History;

/* Call it before each move. */
bool history_add(History *history, const Position *position, Error *error);
int history_count(const History *history, uint64_t key);
/* The outcome if the position has stood twice before, and otherwise none. */
Outcome history_outcome(const History *history, const Position *position);
