/* What the alpha-beta searches share. A score is for the side to move, and MATE less a number of
   plies is a win that far from the root. */
#pragma once

#include <stdlib.h>

#include "stolb/variants/searcher.h"

enum { MATE = 30000, LEAST_MATE = MATE - MAX_PLIES, NO_SCORE = MATE + 1 };

static inline bool is_mate(int score) { return abs(score) >= LEAST_MATE; }

/* The table counts a mate from its own position, and the search from the root. */
static inline int shift_mate(int score, int plies) {
  return score >= LEAST_MATE ? score + plies : score <= -LEAST_MATE ? score - plies : score;
}

static inline double mate_value(int score) {
  return score > 0 ? win_in(MATE - score) : loss_in(MATE + score);
}

static inline void extend_line(ExpectedLine *line, Move move, const ExpectedLine *rest) {
  line->size = min(rest->size + 1, MAX_LINE_MOVES);
  line->moves[0] = move;
  memcpy(line->moves + 1, rest->moves, (size_t)(line->size - 1) * sizeof(Move));
}
