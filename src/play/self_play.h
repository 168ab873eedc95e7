/* One game of a net against itself, as samples to learn from. */
#pragma once

#include "stolb/base/control.h"
#include "stolb/search/learner.h"

typedef struct Samples {
  Sample **items; /* each from malloc */
  size_t size, capacity;
  uint64_t nodes; /* that its searches took */
} Samples;

/* Adds to the samples. The nodes are for each move of a game without dice. After a failure they
   are only fit to be freed. */
bool self_play(const Position *start, const Net *net, uint64_t nodes, Rng rng,
               const Control *control, Samples *samples, Error *error);
