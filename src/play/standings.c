/* From the sums of a series' pairings to its agents' standings. */
#include "stolb/play/series.h"

/* The pairs come in the order 0-1, 0-2, 1-2, 0-3..., so no pair's number depends on the total. */
int pairing_agent(SeriesKind kind, size_t pairing, int place) {
  if (kind != TOURNAMENT) return place;
  size_t second = 1;
  while (pairing >= second) pairing -= second++;
  return (int)(place ? second : pairing);
}

Rounds pairing_rounds(const PairingSums *sums) {
  const double whole = 2 * SHARES_IN_A_WIN;
  return (Rounds){(double)sums->of[SUM_ROUNDS], (double)sums->of[SUM_ROUND_SHARES] / whole,
                  (double)sums->of[SUM_ROUND_SQUARES] / (whole * whole)};
}

void standing_add(Standing *standing, const PairingSums *sums, int place) {
  Rounds rounds = place ? rounds_reversed(pairing_rounds(sums)) : pairing_rounds(sums);
  standing->wins += (double)sums->of[SUM_AGENT_SHARES + place] / SHARES_IN_A_WIN;
  standing->games += (double)sums->of[SUM_PLAYED];
  standing->forfeits += sums->of[SUM_FORFEITS + place];
  standing->rounds = rounds_pooled(standing->rounds, rounds);
}

Standing standing_of(SeriesKind kind, const PairingSums *pairings, int agent_total, int agent) {
  Standing standing = {0};
  int places = kind == TOURNAMENT ? 2 : agent_total;
  for (size_t pairing = 0; pairing < pairings_among(kind, (size_t)agent_total); pairing++)
    for (int place = 0; place < places; place++)
      if (pairing_agent(kind, pairing, place) == agent)
        standing_add(&standing, &pairings[pairing], place);
  return standing;
}
