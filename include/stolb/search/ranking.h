/* Moves with their values. */
#pragma once

#include "stolb/variants/searcher.h"

typedef struct Rating {
  Move move;
  double value;
  int plies;    /* to the forced win or loss that makes the value 1 or 0, if a search knows; or 0 */
  size_t place; /* for ranking_sort's own use */
} Rating;

typedef struct Ranking {
  Rating *items; /* best first */
  size_t size, capacity;
  int depth; /* that a search completed */
  uint64_t nodes;
  ExpectedLine line; /* from the best move */
  bool interrupted;  /* and so only the best so far */
} Ranking;

bool ranking_add(Ranking *ranking, Move move, Error *error);
/* Sorts by value, best first, the quickest win and the slowest loss first of their kind, and
   otherwise keeping the order of equals. */
void ranking_sort(Ranking *ranking);
/* The first of the roll's moves, of which there must be one. */
const Rating *ranking_best_of(const Ranking *ranking, Roll roll);
/* The best move of each roll, best first, with the roll's probability. Returns how many. */
typedef struct RollBest {
  const Rating *rating;
  double probability;
} RollBest;
int ranking_by_roll(const Ranking *ranking, const Position *position, RollBest bests[MAX_ROLLS]);
/* The value of the position: that of each roll's best move, weighted by the roll's probability. */
double ranking_expected(const Ranking *ranking, const Position *position);
