/* Judging positions of Kremlin checkers: the static evaluation, the search and the exact odds. */
#pragma once

#include "stolb/variants/searcher.h"
#include "stolb/variants/variant.h"
#include "variants/kremlin/tower.h"

enum { FEATURE_COUNT = 37 };

typedef struct Feature {
  const char *name;
  double weights[2]; /* for two players, and for more */
} Feature;

/* Fitted by scripts/fit.lua. */
extern const Feature FEATURES[FEATURE_COUNT];

/* What can be worked out once for a set of rules. */
typedef struct Evaluator {
  double chance[1 << FACES];                /* that a throw holds one of these faces */
  double log_of_one_more[MAX_CHECKERS + 1]; /* than so many checkers */
} Evaluator;

typedef struct FeatureValues {
  double of[COLOURS][FEATURE_COUNT];
} FeatureValues;

void evaluator_init(Evaluator *evaluator, const Rules *rules);
/* The game must be on. */
void evaluator_features(const Position *position, const Evaluator *evaluator,
                        FeatureValues *features);
void evaluator_chances(const Position *position, const Evaluator *evaluator,
                       double chances[COLOURS]);

/* These are as in Variant. */
void kremlin_evaluate(const Position *position, double chances[COLOURS]);
void kremlin_features(const Position *position, Features *features);
extern const Searcher KREMLIN_SEARCHER;
const char *kremlin_net_name(const Position *position);
bool kremlin_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error);
