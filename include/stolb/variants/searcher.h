/* A variant's tree search. The layer above deepens it and keeps its budget, and calls it once for
   each move at the root, so no node pays for the interface. */
#pragma once

#include <math.h>

#include "stolb/variants/history.h"
#include "stolb/variants/net.h"

/* A net, or a function of the host's, which runs only on the caller's thread. With neither it is
   the game's classic evaluation. */
typedef struct Evaluation {
  const Net *net;
  bool (*evaluate)(const void *host, const Position *position, double chances[COLOURS],
                   Error *error);
  const void *host;
  ColourSet greedy; /* as in NetState */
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
  Position position; /* the root, whenever the searcher is not running */
  ColourSet team;    /* whose chance to win a value is */
  Evaluation evaluation;
  Kernel kernel;
  const History *history;  /* before the root; may be NULL */
  bool exact;              /* every root move's value is wanted */
  int deepest;             /* that the iterations may go */
  uint64_t nodes_foreseen; /* roughly, to size a table by */
  ExpectedLine line;       /* from the last root move, if the searcher gives one */
  double chances[COLOURS]; /* likewise */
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
  bool gives_chances;
  bool filters; /* its values need no bounds, so only the best root moves need go deeper */
  bool (*open)(Search *search, Error *error);
  /* The value of a root move, searched `depth` moves deep with itself. It is exact if it is above
     `alpha`, and otherwise an upper bound. */
  double (*value)(Search *search, Move move, int depth, double alpha);
} Searcher;

static inline void search_count_node(Search *search) {
  if (++search->nodes >= search->next_poll) search->poll(search);
}

static inline double team_chance(const double chances[COLOURS], ColourSet team) {
  double sum = 0;
  FOR_EACH_BIT (colour, team & ((1U << COLOURS) - 1)) sum += chances[colour];
  return sum;
}

/* The chances must be zero. */
static inline void search_ask_host(Search *search, const Position *position,
                                   double chances[COLOURS]) {
  if (!search->failed &&
      !search->evaluation.evaluate(search->evaluation.host, position, chances, search->error))
    search->stopped = search->failed = true;
}
