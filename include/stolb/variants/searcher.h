/* A variant's tree search. The layer above deepens it and keeps its budget, and calls it once for
   each move at the root, so no node pays for the interface. */
#pragma once

#include "stolb/variants/values.h"

/* An evaluation that the host defines. It runs only on the caller's thread. */
typedef struct Evaluation {
  bool (*evaluate)(const void *host, const Position *position, double chances[COLOURS],
                   Error *error);
  const void *host;
} Evaluation;

typedef struct Search {
  Position position;     /* the root, whenever the searcher is not running */
  ColourSet team;        /* whose chance to win a value is */
  Evaluation evaluation; /* in place of the variant's own, if it has a function */
  void *state;           /* the searcher's own, from malloc */
  uint64_t nodes, next_poll;
  void (*poll)(struct Search *search);
  bool met_horizon;     /* some line was cut short, so a deeper search may differ */
  bool stopped, failed; /* once stopped, values mean nothing */
  Error *error;
} Search;

typedef struct Searcher {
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
