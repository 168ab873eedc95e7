/* Shares of the wins, with their 95% intervals. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "stolb/base/count.h"

typedef struct Interval {
  double share, low, high;
} Interval;

/* Wilson's score interval. */
Interval share_interval(double wins, double games);

enum { SUM_GAMES, SUM_WINS, SUM_LUCK, SUM_WINS_SQUARED, SUM_LUCK_SQUARED, SUM_PRODUCT, SCORE_SUMS };

/* A player's shares of the win and its luck, summed over the even games and over the odd ones. They
   are in fixed point, so that they add up the same in any order. */
typedef struct Score {
  Count halves[2][SCORE_SUMS];
} Score;

void score_add(Score *score, uint64_t game, double share, double luck);
Count score_games(const Score *score);
Interval score_interval(const Score *score);
/* Student's interval for one of the scores, with its luck taken off. */
Interval luckless_interval(const Score *scores, size_t total, size_t index);
