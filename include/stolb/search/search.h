/* Iterative deepening over the moves at the root, within a budget. */
#pragma once

#include "stolb/base/control.h"
#include "stolb/search/ranking.h"

/* Each part is 0 if it was not given. A search stops at the first that runs out, though not before
   it has finished depth 1. */
typedef struct Budget {
  int depth;
  uint64_t nodes;
  double seconds;
} Budget;

typedef struct SearchJob {
  const Position *position;
  const History *history; /* may be NULL */
  ColourSet team;
  Budget budget;
  Evaluation evaluation;
  bool classic; /* the game's classic search, in place of its strongest */
  /* If set, every move is rated, and the order stays. If not, only the best move is left. */
  bool exact;
} SearchJob;

/* Values the ranking's moves. */
bool search_rank(const SearchJob *job, const Control *control, Ranking *ranking, Error *error);
