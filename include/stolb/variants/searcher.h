/* A variant's tree search. The layer above deepens it and keeps its budget, and calls it once for
   each move at the root, so no node pays for the interface. */
#pragma once

#include <math.h>

#include "stolb/variants/history.h"

/* An evaluation that the host defines. It runs only on the caller's thread. */
typedef struct Evaluation {
  bool (*evaluate)(const void *host, const Position *position, double chances[COLOURS],
                   Error *error);
  const void *host;
} Evaluation;

enum { MAX_PLIES = 2 * MAX_DEPTH, MAX_LINE_MOVES = 32 };

/* A value is a chance to win. Beyond 0 and 1 it is a forced ending, the sooner the further out. */
static inline double win_in(int plies) { return 2 * MAX_PLIES - plies; }
static inline double loss_in(int plies) { return -win_in(plies); }

/* How many plies off the value's forced ending is; 0 if it has none. */
static inline int plies_to_end(double value) {
  return value > 2 || value < -2 ? (int)(2 * MAX_PLIES - fabs(value)) : 0;
}

/* The principal variation: the moves that a search expects. */
typedef struct ExpectedLine {
  int size;
  Move moves[MAX_LINE_MOVES];
} ExpectedLine;

typedef struct Search {
  Position position;       /* the root, whenever the searcher is not running */
  ColourSet team;          /* whose chance to win a value is */
  Evaluation evaluation;   /* in place of the variant's own, if it has a function */
  const History *history;  /* before the root; may be NULL */
  bool exact;              /* every root move's value is wanted */
  uint64_t nodes_foreseen; /* roughly, to size a table by */
  ExpectedLine line;       /* from the last root move, if the searcher gives one */
  void *state;             /* the searcher's own, from malloc */
  uint64_t nodes, next_poll;
  void (*poll)(struct Search *search);
  bool met_horizon;     /* some line was cut short, so a deeper search may differ */
  bool overdue;         /* the budget is spent, but the first iteration must still finish */
  bool stopped, failed; /* once stopped, values mean nothing */
  Error *error;
} Search;

typedef struct Searcher {
  int default_depth;
  bool (*open)(Search *search, Error *error);
  /* The value of a root move, searched `depth` moves deep with itself. It is exact if it is above
     `alpha`, and otherwise an upper bound. */
  double (*value)(Search *search, Move move, int depth, double alpha);
} Searcher;

static inline void search_count_node(Search *search) {
  if (++search->nodes >= search->next_poll) search->poll(search);
}

/* The team's chance by the host's evaluation. */
static inline double search_ask_host(Search *search, const Position *position) {
  double chances[COLOURS] = {0}, value = 0;
  if (!search->failed &&
      !search->evaluation.evaluate(search->evaluation.host, position, chances, search->error))
    search->stopped = search->failed = true;
  FOR_EACH_BIT (colour, search->team) value += chances[colour];
  return value;
}
