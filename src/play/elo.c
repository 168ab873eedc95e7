#include "stolb/play/elo.h"

#include <math.h>

#include "stolb/play/estimate.h"

/* Added to the squared deviations, as if one more round were won and lost by halves. Without it, a
   few rounds that happen to be alike would pass for certainty. */
#define PRIOR_DEVIATION 0.25

static double away_from_ends(double share, double margin) {
  return fmin(fmax(share, margin), 1 - margin);
}

static double sweep_margin(Rounds rounds, int seats) {
  return rounds.shares > 0 && rounds.shares < rounds.count ? 0 : 0.25 / (seats * rounds.count);
}

double rounds_share(Rounds rounds, int seats) {
  return away_from_ends(rounds.shares / rounds.count, sweep_margin(rounds, seats));
}

double rounds_trials(Rounds rounds) {
  double share = rounds.shares / rounds.count;
  double deviations = fmax(rounds.squares - rounds.shares * share, 0) + PRIOR_DEVIATION;
  double most_deviations = rounds.shares * (1 - share) + PRIOR_DEVIATION;
  return rounds.count * fmax(most_deviations / deviations, 1);
}

/* Adding 0 leaves no negative zero. */
static double elo_of(double share, int seats) {
  return 400 * log10((seats - 1) * share / (1 - share)) + 0.0;
}

static double share_at(double elo, int seats) {
  return 1 / (1 + (seats - 1) * pow(10, -elo / 400));
}

/* Wilson's interval. The far bound of a clean sweep is the rating at which only one such match in
   forty would not be one. */
Elo rounds_elo(Rounds rounds, int seats) {
  double share = rounds.shares / rounds.count, trials = rounds_trials(rounds), even = 1.0 / seats;
  double far_margin = sweep_margin(rounds, seats) / 10;
  Interval interval = share_interval(share * trials, trials);
  return (Elo){elo_of(rounds_share(rounds, seats), seats),
               elo_of(away_from_ends(interval.low, far_margin), seats),
               elo_of(away_from_ends(interval.high, far_margin), seats),
               erfc((even - share) * sqrt(trials / (2 * even * (1 - even)))) / 2};
}

/* The outcomes that some round had: how many did, and how far the share is above a mean. */
typedef struct Outcomes {
  int size;
  double counts[MOST_SHARES_IN_A_ROUND + 1], gaps[MOST_SHARES_IN_A_ROUND + 1];
} Outcomes;

/* The tilt between the bounds at which the sum of count * log(1 + tilt * gap) is greatest. The sum
   is concave, so Newton's method finds it, with bisection wherever that would leave the bounds. */
static double best_tilt(const Outcomes *outcomes, double low, double high) {
  double tilt = 0;
  for (double step = 1; fabs(step) > 1e-9; tilt += step) {
    double slope = 0, curvature = 0;
    for (int i = 0; i < outcomes->size; i++) {
      double term = outcomes->gaps[i] / (1 + tilt * outcomes->gaps[i]);
      slope += outcomes->counts[i] * term;
      curvature += outcomes->counts[i] * term * term;
    }
    *(slope > 0 ? &low : &high) = tilt;
    step = slope == 0 ? 0 : slope / curvature;
    if (fabs(step) > 1e-9 && (tilt + step <= low || tilt + step >= high))
      step = (low + high) / 2 - tilt;
  }
  return tilt;
}

/* The log-likelihood of the likeliest distribution of outcomes that has this mean, less that of the
   observed frequencies. It divides each frequency by 1 + tilt * gap, with a Lagrange multiplier for
   the tilt. At the tilt's bounds, it gives the rest to a sweep that no round has shown. */
static double log_likelihood(const RoundCounts *counts, int seats, double mean) {
  Outcomes outcomes;
  outcomes.size = 0;
  for (int shares = 0; shares <= seats * SHARES_IN_A_WIN; shares++) {
    outcomes.counts[outcomes.size] = (double)counts->of[shares];
    outcomes.gaps[outcomes.size] = (double)shares / (seats * SHARES_IN_A_WIN) - mean;
    outcomes.size += counts->of[shares] > 0;
  }
  double tilt = best_tilt(&outcomes, -1 / (1 - mean), 1 / mean), sum = 0;
  for (int i = 0; i < outcomes.size; i++)
    sum -= outcomes.counts[i] * log1p(tilt * outcomes.gaps[i]);
  return sum;
}

/* The generalised ratio: a hypothesis fixes only the mean, and gets the distribution that suits it
   best. So nothing is assumed about draws, or about the luck that a round's games share. */
double sprt_log_ratio(Sprt sprt, const RoundCounts *counts, int seats) {
  if (!sprt.on) return 0;
  return log_likelihood(counts, seats, share_at(sprt.elo[1], seats)) -
         log_likelihood(counts, seats, share_at(sprt.elo[0], seats));
}
