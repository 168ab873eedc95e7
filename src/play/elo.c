#include "stolb/play/elo.h"

#include <math.h>

#include "stolb/play/estimate.h"

/* Added to the squared deviations, as if one more round were won and lost by halves. Without it, a
   few rounds that happen to be alike would pass for certainty. */
#define PRIOR_DEVIATION 0.25

Rounds rounds_reversed(Rounds rounds) {
  return (Rounds){rounds.count, rounds.count - rounds.shares,
                  rounds.count - 2 * rounds.shares + rounds.squares};
}

static double squared_deviations(Rounds rounds) {
  return fmax(rounds.squares - rounds.shares * rounds.shares / rounds.count, 0) + PRIOR_DEVIATION;
}

Rounds rounds_pooled(Rounds a, Rounds b) {
  if (a.count == 0 || b.count == 0) return a.count == 0 ? b : a;
  double count = a.count + b.count, shares = a.shares + b.shares;
  double deviations = squared_deviations(a) + squared_deviations(b) - PRIOR_DEVIATION;
  return (Rounds){count, shares, shares * shares / count + deviations};
}

/* The share is kept `margin` away from 0 and 1. Adding 0 leaves no negative zero. */
static double elo_of(double share, double margin) {
  share = fmin(fmax(share, margin), 1 - margin);
  return 400 * log10(share / (1 - share)) + 0.0;
}

static double share_at(double elo) { return 1 / (1 + pow(10, -elo / 400)); }

/* Wilson's interval, for as many independent games as would vary as little as these rounds do. */
Elo rounds_elo(Rounds rounds) {
  double share = rounds.shares / rounds.count, games = 2 * rounds.count;
  double most_deviations = rounds.shares * (1 - share) + PRIOR_DEVIATION;
  double trials = rounds.count * fmax(most_deviations / squared_deviations(rounds), 1);
  Interval interval = share_interval(share * trials, trials);
  /* A clean sweep counts as if a quarter of a game was lost. Its far bound is the rating at which
     only one such match in forty would not be one. */
  double margin = share > 0 && share < 1 ? 0 : 0.25 / games, far_margin = margin / 10;
  return (Elo){elo_of(share, margin), elo_of(interval.low, far_margin),
               elo_of(interval.high, far_margin), erfc((0.5 - share) * sqrt(2 * trials)) / 2};
}

/* The normal approximation, with the variance that the rounds show. */
double sprt_log_ratio(Sprt sprt, Rounds rounds) {
  if (rounds.count == 0) return 0;
  double worse = share_at(sprt.elo[0]), better = share_at(sprt.elo[1]);
  double variance = squared_deviations(rounds) / rounds.count;
  return (better - worse) * (rounds.shares - rounds.count * (worse + better) / 2) / variance;
}

Decision sprt_decision(Sprt sprt, Rounds rounds) {
  double ratio = sprt.on ? sprt_log_ratio(sprt, rounds) : 0;
  return ratio >= SPRT_BOUND ? ACCEPT_H1 : ratio <= -SPRT_BOUND ? ACCEPT_H0 : UNDECIDED;
}
