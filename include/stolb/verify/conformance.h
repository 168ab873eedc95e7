/* What every game must do, tried on random positions under random options. */
#pragma once

#include "stolb/variants/variant.h"

typedef struct Conformance {
  uint64_t positions, moves; /* that have passed */
  const char *fault;         /* a sentence; NULL if there is none */
  Position at;
  MoveText move; /* that shows it; may be empty */
} Conformance;

/* Tries so many positions from games that start at the model, or stops at the first fault. */
bool conform(const Position *model, uint64_t positions, uint64_t seed, const Control *control,
             Conformance *report, Error *error);
