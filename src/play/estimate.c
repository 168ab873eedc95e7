#include "stolb/play/estimate.h"

#include <math.h>

static const double Z = 1.959963984540054;

/* The offset keeps all luck above 0. */
enum { PARTS = 12 << 16, LUCK_OFFSET = 64 };

Interval share_interval(double wins, double games) {
  if (games <= 0) return (Interval){0, 0, 1};
  double share = wins / games, centre = (wins + Z * Z / 2) / (games + Z * Z);
  double reach = Z * sqrt(fmax(wins * (1 - share), 0) + Z * Z / 4) / (games + Z * Z);
  return (Interval){share, wins <= 0 ? 0 : centre - reach, wins >= games ? 1 : centre + reach};
}

void score_add(Score *score, uint64_t game, double share, double luck) {
  Count wins = (Count)llround(share * PARTS),
        lucky = (Count)llround(fmax(luck + LUCK_OFFSET, 0) * PARTS);
  Count terms[SCORE_SUMS] = {1, wins, lucky, wins * wins, lucky * lucky, wins * lucky};
  for (int i = 0; i < SCORE_SUMS; i++) score->halves[game % 2][i] += terms[i];
}

Count score_games(const Score *score) {
  return score->halves[0][SUM_GAMES] + score->halves[1][SUM_GAMES];
}

Interval score_interval(const Score *score) {
  Count wins = score->halves[0][SUM_WINS] + score->halves[1][SUM_WINS];
  return share_interval((double)wins / PARTS, (double)score_games(score));
}

/* A half's sums as plain numbers, without the offset. */
typedef struct Sums {
  double games, wins, luck, wins_squared, luck_squared, product;
} Sums;

static Sums sums_of(const Count half[SCORE_SUMS]) {
  const double square = (double)PARTS * PARTS;
  double games = (double)half[SUM_GAMES], wins = (double)half[SUM_WINS] / PARTS;
  double luck = (double)half[SUM_LUCK] / PARTS - LUCK_OFFSET * games;
  return (Sums){games,
                wins,
                luck,
                (double)half[SUM_WINS_SQUARED] / square,
                (double)half[SUM_LUCK_SQUARED] / square -
                    LUCK_OFFSET * (2 * luck + LUCK_OFFSET * games),
                (double)half[SUM_PRODUCT] / square - LUCK_OFFSET * wins};
}

/* Luck is a control variate. If the evaluation misjudges these players, only part of it should come
   off: the slope of the wins against it. With few games that stays near 1. */
static double slope_in(const Score *scores, size_t total, int half) {
  const double prior = 0.5;
  double covariance = prior, variance = prior;
  for (size_t i = 0; i < total; i++) {
    Sums sums = sums_of(scores[i].halves[half]);
    if (sums.games == 0) continue;
    covariance += sums.product - sums.wins * sums.luck / sums.games;
    variance += sums.luck_squared - sums.luck * sums.luck / sums.games;
  }
  return covariance / variance;
}

static double within_unit(double share) { return fmin(fmax(share, 0), 1); }

/* Each half is corrected by the other's slope, which keeps the mean unbiased. */
Interval luckless_interval(const Score *scores, size_t total, size_t index) {
  double games = (double)score_games(&scores[index]), sum = 0, squares = 0;
  for (int half = 0; half < 2; half++) {
    Sums own = sums_of(scores[index].halves[half]);
    double slope = slope_in(scores, total, !half);
    sum += own.wins - slope * own.luck;
    squares += own.wins_squared - slope * (2 * own.product - slope * own.luck_squared);
  }
  double mean = sum / fmax(games, 1), freedom = games - 1;
  if (games < 3) return (Interval){within_unit(mean), 0, 1};
  /* The first terms of the Cornish-Fisher expansion of Student's t. */
  double t = Z + (2.372 + (2.823 + 2.556 / freedom) / freedom) / freedom;
  /* A few games that happen to be alike are no certainty. */
  double reach = t * sqrt(fmax(squares / games - mean * mean, 0.25 / games) / freedom);
  return (Interval){within_unit(mean), within_unit(mean - reach), within_unit(mean + reach)};
}
