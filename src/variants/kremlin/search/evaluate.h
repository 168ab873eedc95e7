/* Judging positions of Kremlin checkers: the hand-written evaluation. */
#pragma once

#include "stolb/variants/variant.h"

enum { FEATURE_COUNT = 37 };

typedef struct Feature {
  const char *name;
  double weights[2]; /* for two players, and for more */
} Feature;

/* Fitted by scripts/fit.lua. */
extern const Feature FEATURES[FEATURE_COUNT];

/* These are as in Variant. */
void kremlin_evaluate(const Position *position, double chances[COLOURS]);
void kremlin_features(const Position *position, Features *features);
