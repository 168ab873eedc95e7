/* Rating one agent against another, or against copies of another. The unit is a round: a game in
   each seating, on the same dice or opening. Its games are not independent, but rounds are.

   With a share s of the wins among n seats, the Elo is 400 log10((n - 1) s / (1 - s)). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A win is twelve shares, which one to four winners can split evenly. */
enum { SHARES_IN_A_WIN = 12, MOST_SHARES_IN_A_ROUND = 4 * SHARES_IN_A_WIN };

/* Sums over the rounds, of the first agent's share of each: from 0 to 1. */
typedef struct Rounds {
  double count, shares, squares;
} Rounds;

/* The first agent's mean share. A clean sweep counts as if a quarter of a game was lost. */
double rounds_share(Rounds rounds, int seats);
/* How many independent games, each won or lost, would make that share as certain. */
double rounds_trials(Rounds rounds);

/* All are finite. The interval is that of 95%. */
typedef struct Elo {
  double elo, low, high;
  double superiority; /* the likelihood that the first agent is the stronger */
} Elo;

/* There must be a round. */
Elo rounds_elo(Rounds rounds, int seats);

/* The sequential probability ratio test of one Elo against a greater one. Each of its error rates
   is 5%. */
typedef struct Sprt {
  bool on;
  double elo[2];
} Sprt;

/* How many rounds gave the first agent each number of shares. */
typedef struct RoundCounts {
  uint64_t of[MOST_SHARES_IN_A_ROUND + 1];
} RoundCounts;

typedef enum Decision { UNDECIDED, ACCEPT_H0, ACCEPT_H1 } Decision;

/* log(0.95 / 0.05), which the ratio must pass, one way or the other. */
#define SPRT_BOUND 2.944438979166441

/* 0 unless the test is on. */
double sprt_log_ratio(Sprt sprt, const RoundCounts *counts, int seats);

static inline Decision sprt_decision(double log_ratio) {
  return log_ratio >= SPRT_BOUND ? ACCEPT_H1 : log_ratio <= -SPRT_BOUND ? ACCEPT_H0 : UNDECIDED;
}
