/* A series' results, and its agents' standings in them. */
#include <math.h>
#include <stdlib.h>

#include "stolb/play/series.h"

bool results_new(const Series *series, Results *results, Error *error) {
  size_t scores = series_scores(series);
  *results = (Results){calloc(series_pairings(series), sizeof(PairingSums)),
                       scores ? calloc(scores, sizeof(Score)) : NULL};
  return (results->pairings && (results->scores || !scores)) || fail_memory(error);
}

void results_free(Results *results) {
  free(results->pairings);
  free(results->scores);
}

int pairing_agent(SeriesKind kind, size_t pairing, int place) {
  if (kind != TOURNAMENT) return place;
  size_t second = 1;
  while (pairing >= second) pairing -= second++;
  return (int)(place ? second : pairing);
}

Rounds pairing_rounds(const Series *series, const PairingSums *sums) {
  const double whole = (double)games_in_a_round(series) * SHARES_IN_A_WIN;
  return (Rounds){(double)sums->of[SUM_ROUNDS], (double)sums->of[SUM_ROUND_SHARES] / whole,
                  (double)sums->of[SUM_ROUND_SQUARES] / (whole * whole)};
}

/* The luck that a round's games share tends to give them all to one seat. Where the rounds vary
   more than independent games would, they count as fewer games. */
Interval seat_interval(const Series *series, const PairingSums *sums, Colour colour) {
  double games = (double)sums->of[SUM_PLAYED], size = (double)games_in_a_round(series);
  double wins = (double)sums->of[SUM_SEAT_SHARES + colour] / SHARES_IN_A_WIN;
  double squares = (double)sums->of[SUM_SEAT_SQUARES + colour] / pow(SHARES_IN_A_WIN, 2);
  if (size == 1 || wins == 0 || wins == games) return share_interval(wins, games);
  double share = wins / games, inflation = (squares - wins * share * size) / (wins * (1 - share));
  inflation = fmin(fmax(inflation, 1), size);
  Interval interval = share_interval(wins / inflation, games / inflation);
  return (Interval){share, interval.low, interval.high};
}

double series_log_ratio(const Series *series, const Results *results) {
  return sprt_log_ratio(series->sprt, &results->rounds, (int)games_in_a_round(series));
}

static void standing_add(Standing *standing, const PairingSums *sums, int place) {
  standing->wins += (double)sums->of[SUM_AGENT_SHARES + place] / SHARES_IN_A_WIN;
  standing->games += (double)sums->of[SUM_PLAYED];
  standing->forfeits += sums->of[SUM_FORFEITS + place];
  standing->time_losses += sums->of[SUM_TIME_LOSSES + place];
  standing->thinking.moves += (uint64_t)sums->of[SUM_TIMED_MOVES + place];
  standing->thinking.nanoseconds += (uint64_t)sums->of[SUM_NANOSECONDS + place];
  standing->thinking.late += (uint64_t)sums->of[SUM_LATE + place];
}

Standing standing_of(const Series *series, const Results *results, int agent, int other) {
  Standing standing = {0};
  int places = series->kind == TOURNAMENT ? 2 : series->agent_total;
  for (size_t pairing = 0; pairing < series_pairings(series); pairing++)
    for (int place = 0; place < places; place++)
      if (pairing_agent(series->kind, pairing, place) == agent &&
          (other == ALL_OTHERS || pairing_agent(series->kind, pairing, !place) == other))
        standing_add(&standing, &results->pairings[pairing], place);
  return standing;
}
