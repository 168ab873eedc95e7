/* Judging positions of Tavreli: the static evaluation, and what the Variant needs. */
#pragma once

#include "stolb/variants/searcher.h"
#include "stolb/variants/variant.h"
#include "variants/tavreli/board.h"

/* Scores are for the side to move. An evaluation stays within these. */
enum { MAX_EVALUATION = 12000 };

static inline int score_clamped(int score) {
  return score > MAX_EVALUATION    ? MAX_EVALUATION
         : score < -MAX_EVALUATION ? -MAX_EVALUATION
                                   : score;
}

/* A lead of this many makes the odds e to 1. */
enum { SCORE_SCALE = 500 };

/* The hand-written evaluation of a legal position, as a kernel computes it. */
typedef struct Scorer {
  int (*score)(const Position *position);
} Scorer;

/* Each is the other's inverse, for the scores of evaluations. */
double tavreli_chance_of(int score);
int tavreli_score_of(double chance);

/* These are as in Variant. */
void tavreli_evaluate(const Position *position, double chances[COLOURS]);
void tavreli_features(const Position *position, Features *features);
const char *tavreli_net_name(const Position *position);
bool tavreli_is_quiet(const Position *position, Step best);
extern const Searcher TAVRELI_SEARCHER;
bool tavreli_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error);
