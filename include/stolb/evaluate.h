/* Judging a position without searching: each player's chance to win. */
#pragma once

#include "stolb/position.h"

enum { FEATURE_COUNT = 37 };

typedef struct Feature {
  const char *name;
  double weights[2]; /* for two players, and for more */
} Feature;

/* Fitted by scripts/fit.lua. */
extern const Feature FEATURES[FEATURE_COUNT];

/* What can be worked out once for a set of rules. */
typedef struct Evaluator {
  double chance[1 << FACES];      /* that a throw holds one of these faces */
  double worth[MAX_CHECKERS + 1]; /* the logarithm of one more than so many checkers */
} Evaluator;

typedef struct Features {
  double of[COLOURS][FEATURE_COUNT];
} Features;

void evaluator_init(Evaluator *evaluator, const Rules *rules);
/* The game must be on. */
void position_features(const Position *position, const Evaluator *evaluator, Features *features);
/* The chances add up to 1, unless the board is empty. A shared win is split evenly. */
void position_evaluate(const Position *position, const Evaluator *evaluator,
                       double chances[COLOURS]);
