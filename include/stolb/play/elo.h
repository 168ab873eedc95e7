/* Rating one agent against another. The unit is a round: two games on the same dice or opening,
   with the seats swapped. Its games are not independent, but rounds are. */
#pragma once

#include <stdbool.h>

/* Sums over the rounds, of the first agent's share of each: from 0 to 1. */
typedef struct Rounds {
  double count, shares, squares;
} Rounds;

/* The same rounds for the other agent. */
Rounds rounds_reversed(Rounds rounds);

/* Rounds against two opponents as one set. That the opponents differ does not count as noise. */
Rounds rounds_pooled(Rounds a, Rounds b);

/* All are finite. The interval is that of 95%. */
typedef struct Elo {
  double elo, low, high;
  double superiority; /* the likelihood that the first agent is the stronger */
} Elo;

/* There must be a round. */
Elo rounds_elo(Rounds rounds);

/* Wald's sequential probability ratio test of one difference in Elo against a greater one, with
   both error rates 5%. */
typedef struct Sprt {
  bool on;
  double elo[2];
} Sprt;

typedef enum Decision { UNDECIDED, ACCEPT_H0, ACCEPT_H1 } Decision;

/* log(0.95 / 0.05), which the ratio must pass, one way or the other. */
#define SPRT_BOUND 2.944438979166441

double sprt_log_ratio(Sprt sprt, Rounds rounds);
Decision sprt_decision(Sprt sprt, Rounds rounds);
