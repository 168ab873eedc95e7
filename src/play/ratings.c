/* A strength is a rating in log-odds: an agent's expected share against another is the logistic
   function of their difference. The strengths are those of the greatest likelihood, and an interval
   holds those that a likelihood-ratio test cannot reject, which is sound even near 100%. */
#include "stolb/play/ratings.h"

#include <math.h>

#define ELO_IN_A_STRENGTH (400 / M_LN10)
#define CHI_SQUARED_95 3.841458820694124

enum { NOBODY = -1 };

typedef struct Vector {
  double of[MAX_ENTRANTS];
} Vector;

typedef struct Fit {
  int agents;
  const Rounds *pairs;
  double shares[MOST_PAIRS];                      /* of the first of each pair */
  double information[MAX_ENTRANTS][MAX_ENTRANTS]; /* its Cholesky factor, below the diagonal */
} Fit;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_PAIR(pair, a, b, fit)                                                             \
  for (int pair = 0, b = 1; b < (fit)->agents; b++)                                                \
    for (int a = 0; a < b; a++, pair++)
// NOLINTEND(bugprone-macro-parentheses)

/* A clean sweep would push two ratings apart without end. It is enough to soften those between
   neighbours in the ranking, and so an agent's lead does not shrink with each weak one entered.
   Agents who are tied share the softening. */
static void take_shares(Fit *fit) {
  double totals[MAX_ENTRANTS] = {0};
  int above[MAX_ENTRANTS] = {0}, tied[MAX_ENTRANTS] = {0};
  FOR_EACH_PAIR(pair, a, b, fit) {
    fit->shares[pair] = fit->pairs[pair].shares / fit->pairs[pair].count;
    totals[a] += fit->shares[pair];
    totals[b] += 1 - fit->shares[pair];
  }
  for (int a = 0; a < fit->agents; a++)
    for (int b = 0; b < fit->agents; b++) {
      above[a] += totals[b] > totals[a] + 1e-12;
      tied[a] += fabs(totals[b] - totals[a]) <= 1e-12;
    }
  FOR_EACH_PAIR(pair, a, b, fit) {
    if (above[a] != above[b] + tied[b] && above[b] != above[a] + tied[a]) continue;
    double softening = rounds_share(fit->pairs[pair], 2) - fit->shares[pair];
    fit->shares[pair] += softening / (tied[a] * tied[b]);
  }
}

static double expected_share(const Vector *strengths, int a, int b) {
  return 1 / (1 + exp(strengths->of[b] - strengths->of[a]));
}

static double pair_information(const Fit *fit, int pair, double expected) {
  return fit->pairs[pair].count * expected * (1 - expected);
}

static double log_likelihood(const Fit *fit, const Vector *strengths) {
  double sum = 0;
  FOR_EACH_PAIR(pair, a, b, fit) {
    double lead = strengths->of[a] - strengths->of[b];
    sum += fit->pairs[pair].count *
           (fit->shares[pair] * lead - fmax(lead, 0) - log1p(exp(-fabs(lead))));
  }
  return sum;
}

/* Gives the gradient of the log-likelihood, and factors the information matrix. Adding 1 to every
   entry keeps the mean at 0, and 1e-6 to the diagonal keeps it regular for distant strengths. */
static Vector differentiate(Fit *fit, const Vector *strengths) {
  double(*matrix)[MAX_ENTRANTS] = fit->information;
  Vector gradient = {0};
  for (int a = 0; a < fit->agents; a++) matrix[a][a] = 1 + 1e-6;
  FOR_EACH_PAIR(pair, a, b, fit) {
    double expected = expected_share(strengths, a, b);
    double surplus = fit->pairs[pair].count * (fit->shares[pair] - expected);
    double information = pair_information(fit, pair, expected);
    gradient.of[a] += surplus, gradient.of[b] -= surplus;
    matrix[a][a] += information, matrix[b][b] += information;
    matrix[b][a] = 1 - information;
  }
  for (int row = 0; row < fit->agents; row++)
    for (int column = 0; column <= row; column++) {
      double rest = matrix[row][column];
      for (int i = 0; i < column; i++) rest -= matrix[row][i] * matrix[column][i];
      matrix[row][column] = column < row ? rest / matrix[column][column] : sqrt(rest);
    }
  return gradient;
}

/* Divides by the information. */
static Vector solve(const Fit *fit, Vector x) {
  for (int row = 0; row < fit->agents; row++) {
    for (int i = 0; i < row; i++) x.of[row] -= fit->information[row][i] * x.of[i];
    x.of[row] /= fit->information[row][row];
  }
  for (int row = fit->agents - 1; row >= 0; row--) {
    x.of[row] /= fit->information[row][row];
    for (int i = 0; i < row; i++) x.of[i] -= fit->information[row][i] * x.of[row];
  }
  return x;
}

/* How all the strengths follow when one agent's is pulled away from the mean. */
static Vector response_to(const Fit *fit, int agent) {
  Vector pull = {0};
  for (int a = 0; a < fit->agents; a++) pull.of[a] = (a == agent) - 1.0 / fit->agents;
  return solve(fit, pull);
}

/* Newton's method, with one agent, or NOBODY, held at a strength. A step that changed a difference
   by more than 2 could overshoot. */
static void maximise(Fit *fit, Vector *strengths, int held, double strength) {
  for (double spread = 1, steps = 0; spread > 1e-5 && steps < 1000; steps++) {
    Vector step = solve(fit, differentiate(fit, strengths));
    Vector response = held == NOBODY ? (Vector){0} : response_to(fit, held);
    double pull =
        held == NOBODY ? 0 : (strength - strengths->of[held] - step.of[held]) / response.of[held];
    double least = 0, most = 0;
    for (int a = 0; a < fit->agents; a++) {
      step.of[a] += pull * response.of[a];
      least = fmin(least, step.of[a]), most = fmax(most, step.of[a]);
    }
    spread = most - least;
    for (int a = 0; a < fit->agents; a++) strengths->of[a] += step.of[a] / fmax(spread / 2, 1);
  }
}

/* The likelihood takes a round for one game that is won or lost. This is how much an agent's
   strength really varies, as a part of what it would then. */
static double dispersion_of(const Fit *fit, const Vector *best, const Vector *response) {
  double real = 0, modelled = 0;
  FOR_EACH_PAIR(pair, a, b, fit) {
    double variance = pow(response->of[a] - response->of[b], 2) *
                      pair_information(fit, pair, expected_share(best, a, b));
    modelled += variance;
    real += variance * fit->pairs[pair].count / rounds_trials(fit->pairs[pair]);
  }
  return real / modelled;
}

/* The agent's strength at which the deviance reaches the limit, from a guess at its distance from
   the best. The deviance is convex, so Newton's method needs no guard. */
static double bound_of(Fit *fit, const Vector *best, int agent, double distance, double limit) {
  Vector strengths = *best;
  double floor = log_likelihood(fit, best) - limit / 2, strength = best->of[agent];
  for (double step = distance, steps = 0; fabs(step) > 1e-4 && steps < 100; steps++) {
    maximise(fit, &strengths, agent, strength += step);
    double slope = differentiate(fit, &strengths).of[agent] * fit->agents / (fit->agents - 1);
    step = (floor - log_likelihood(fit, &strengths)) / slope;
  }
  return strength;
}

void ratings_fit(const Rounds *pairs, int agents, Elo *ratings) {
  Fit fit = {agents, pairs};
  Vector best = {0};
  take_shares(&fit);
  maximise(&fit, &best, NOBODY, 0);
  for (int agent = 0; agent < agents; agent++) {
    differentiate(&fit, &best);
    Vector response = response_to(&fit, agent);
    double limit = CHI_SQUARED_95 * dispersion_of(&fit, &best, &response);
    double distance = sqrt(limit * response.of[agent]);
    ratings[agent] = (Elo){ELO_IN_A_STRENGTH * best.of[agent],
                           ELO_IN_A_STRENGTH * bound_of(&fit, &best, agent, -distance, limit),
                           ELO_IN_A_STRENGTH * bound_of(&fit, &best, agent, distance, limit)};
  }
}
