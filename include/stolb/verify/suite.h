/* Generating a suite: a file of positions with their counts. */
#pragma once

#include "stolb/record/record.h"

typedef struct Generation {
  const Position *model;
  uint64_t seed, positions;
  int depth;
  uint64_t coverage[8 * sizeof(CaseSet)]; /* it gets how many positions have each case */
} Generation;

/* Writes positions like the model, in which every case that is possible occurs. */
bool suite_generate(Generation *generation, FILE *out, const Control *control, Error *error);
