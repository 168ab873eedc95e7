/* Iterative deepening over the moves at the root, within a budget. Unless time is part of the
   budget, the result is the same on any number of threads. */
#pragma once

#include "stolb/base/control.h"
#include "stolb/search/ranking.h"

/* Each part is 0 if it was not given. A search stops at the first that runs out, though not before
   it has finished depth 1. */
typedef struct Budget {
  int depth;
  uint64_t nodes;
  double seconds; /* may be infinite */
} Budget;

static inline bool budget_is_empty(Budget budget) {
  return !budget.depth && !budget.nodes && budget.seconds == 0;
}

/* The same budget, but with at most so much time. */
static inline Budget budget_within(Budget budget, double seconds) {
  if (budget.seconds == 0 || seconds < budget.seconds) budget.seconds = seconds;
  return budget;
}

enum { TABLE_MEGABYTES_BY_DEFAULT = 128, MOST_TABLE_MEGABYTES = 1 << 15 };

/* What one search of a game leaves for the next. Start it zeroed. */
typedef struct SearchMemory {
  Key owner; /* of the rules and the net that it holds for */
  Transpositions table;
  void **states; /* the searcher's, by thread */
  int state_total;
} SearchMemory;

/* Frees it, and leaves it zeroed. */
void search_forget(SearchMemory *memory);

/* Is shown the ranking after each iteration, on the caller's thread. */
typedef struct Watcher {
  void (*show)(void *host, const Ranking *ranking);
  void *host;
} Watcher;

/* With neither `exact` nor `lines`, the search only has to choose a move, and leaves just that. */
typedef struct SearchJob {
  const Position *position;
  const History *history; /* may be NULL */
  ColourSet team;
  Budget budget;
  Evaluation evaluation;
  bool exact; /* every move is rated, and the order stays */
  /* At least so many of the best moves are left, with the pinned one beside them. All of these are
     searched to the same depth, and their short mates have their true distances. */
  size_t lines;
  const Move *pinned;   /* one of the moves, or NULL */
  uint64_t variety;     /* unless 0, a seed that chooses among moves that are nearly equal */
  SearchMemory *memory; /* may be NULL */
  Watcher watcher;
  size_t table_megabytes; /* the most that a table may take; 0 for the default */
} SearchJob;

/* Values the ranking's moves. */
bool search_rank(const SearchJob *job, const Control *control, Ranking *ranking, Error *error);
/* Fills the ranking with the moves that mate within so many moves of their side, the quickest
   first. The game's searcher must be one that proves, and the position have moves. */
bool search_mates(const Position *position, const History *history, int moves,
                  const Control *control, Ranking *ranking, Error *error);
