/* The exact chance of a forced win. */
#pragma once

#include "stolb/control.h"
#include "stolb/count.h"
#include "stolb/position.h"

/* In lowest terms. It is exact unless the throws of one move more number 2^128; then each
   turn's average is rounded down, by less than 2^-100. */
typedef struct Odds {
  Count numerator, denominator;
  bool exact;
} Odds;

/* That `side` wins alone within `depth` moves, if it plays best and the others resist together. */
bool position_odds(const Position *position, int side, int depth, const Control *control,
                   Odds *odds, Error *error);
