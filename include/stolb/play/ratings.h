/* The ratings of a tournament, from one fit of all its results to the Bradley-Terry model. */
#pragma once

#include "stolb/play/elo.h"

enum { MAX_ENTRANTS = 64, MOST_PAIRS = MAX_ENTRANTS * (MAX_ENTRANTS - 1) / 2 };

/* The pairs come in the order 0-1, 0-2, 1-2, 0-3..., so no pair's number depends on the total.
   Each must have a round. The ratings have a mean of 0, and no superiority. */
void ratings_fit(const Rounds *pairs, int agents, Elo *ratings);
