/* Judging positions of Tavreli: scores, what is known for certain, and what the Variant needs. */
#pragma once

#include "variants/scores.h"
#include "variants/tavreli/position.h"

enum { MAX_EVALUATION = 12000 };

static inline int score_clamped(int score) {
  return max(-MAX_EVALUATION, min(score, MAX_EVALUATION));
}

/* A lead of this many makes the odds e to 1. */
enum { SCORE_SCALE = 500 };

/* Each is the other's inverse, for the scores of evaluations. */
double tavreli_chance_of(int score);
int tavreli_score_of(double chance);

/* False only if no series of moves lets the colour mate. */
bool tavreli_may_mate(const Position *position, Colour colour);
/* What is left of a lead when the game is shared at the limit, unless it is won before. */
int tavreli_score_before_limit(const Position *position, int score);

/* Corrects an evaluation by those two. A side that cannot mate is behind one that can. */
static inline int tavreli_adjusted(const Position *position, int score) {
  const Board *board = board_of(position);
  Colour leader = score > 0 ? position->turn.side : opponent(position->turn.side);
  if (!(board->owned[leader] & board_straight(board)) && !tavreli_may_mate(position, leader))
    return !tavreli_may_mate(position, opponent(leader)) ? 0 : score > 0 ? -1 : 1;
  return position->rules.limit ? tavreli_score_before_limit(position, score) : score;
}

/* Whether one side has nothing but its volkhv, and the other a top that moves as a ratoborets. That
   is won, however long it takes, and the score then leads the search towards the mate. */
bool tavreli_scores_bare_volkhv(const Position *position, int *score);

/* The search, as a kernel compiles it. */
typedef struct AlphaBeta {
  bool (*choose)(Search *search, RootMove *moves, size_t size, int depth);
} AlphaBeta;

/* These are as in Variant and Searcher. */
void tavreli_evaluate(const Position *position, double chances[COLOURS]);
void tavreli_adjust(const Position *position, double chances[COLOURS]);
void tavreli_features(const Position *position, Features *features);
extern const Searcher TAVRELI_SEARCHER;
bool tavreli_proves(Search *search, Move move, int plies);
bool tavreli_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error);
