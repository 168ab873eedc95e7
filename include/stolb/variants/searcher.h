/* A tree search. The layer above deepens it and keeps its budget, and calls it only at the root. */
#pragma once

#include <math.h>

#include "stolb/base/table.h"
#include "stolb/variants/history.h"
#include "stolb/variants/transpositions.h"
#include "stolb/variants/variant.h"

/* A net, or a function of the host's, which runs only on the caller's thread. With neither it is
   the game's classic evaluation. */
typedef struct Evaluation {
  const Net *net;
  bool (*evaluate)(const void *host, const Position *position, double chances[COLOURS],
                   Error *error);
  const void *host;
} Evaluation;

enum { MAX_PLIES = 2 * MAX_DEPTH, MAX_LINE_MOVES = 64 };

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

enum { PLAYED_BITS = 1 << 12 };

typedef struct Search {
  Position position; /* the root, whenever the searcher is not running */
  ColourSet team;    /* whose chance to win a value is */
  Evaluation evaluation;
  Kernel kernel;
  const History *history;            /* before the root; may be NULL */
  uint64_t played[PLAYED_BITS / 64]; /* by key: spares most nodes a look through the history */
  uint64_t nodes_foreseen;           /* roughly, to size a table by */
  int full_plies;                    /* from the root, in which no move is pruned or reduced */
  Transpositions table;              /* for a searcher that chooses */
  Table *proofs;                     /* for one that proves; may be NULL */
  ExpectedLine line;                 /* from the root move that was last chosen or proved */
  double chances[COLOURS];           /* after the one that was last valued */
  void *state;                       /* the searcher's own, from malloc */
  uint64_t nodes, next_poll;
  void (*poll)(struct Search *search);
  bool met_horizon;     /* some line was cut short, so a deeper search may differ */
  bool overdue;         /* the budget is spent, but the first iteration must still finish */
  bool stopped, failed; /* once stopped, values mean nothing */
  Error *error;
} Search;

typedef struct RootMove {
  Move move;
  uint32_t place; /* for the layer above */
  float bonus;    /* the search takes the move to be better by this much of a chance */
  double value;   /* as it was when the move was last chosen */
  uint64_t nodes; /* that its last search took */
} RootMove;

/* A searcher either values the root moves one by one, as suits dice, or chooses among them, as
   suits alpha-beta. */
typedef struct Searcher {
  int default_depth;
  /* Makes the state, or readies for this root one that an earlier search of the game left. */
  bool (*open)(Search *search, Error *error);

  /* The value of a root move, searched `depth` moves deep with itself. */
  double (*value)(Search *search, Move move, int depth);

  /* Puts the best of the moves first, with its exact value and its line. If the search is stopped,
     it returns whether it had found one that is at least as good as the first. */
  bool (*choose)(Search *search, RootMove *moves, size_t size, int depth);
  /* Whether the move ends the game by force within so many plies, itself included: by a win if they
     are odd, and by a loss if they are even. It needs no state, and prunes nothing that could
     matter. Fewer plies must not suffice, and the line is then that long. */
  bool (*proves)(Search *search, Move move, int plies);
  int proof_effort; /* the nodes that an analysis spends on proofs, for each of its budget */
  /* Whether the search would ask the evaluation about it; NULL if it asks about all positions. */
  bool (*is_quiet)(const Position *position, Move best);
  /* Corrects an evaluation's chances by what is known for certain; may be NULL. */
  void (*adjust)(const Position *position, double chances[COLOURS]);
} Searcher;

static inline int search_times_played(const Search *search, uint64_t key) {
  return bits_have(search->played[key % PLAYED_BITS / 64], (int)(key % 64))
             ? history_count(search->history, key)
             : 0;
}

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

/* By whichever evaluation the search has. The game is on, and the chances are zero. */
static inline void search_evaluate(Search *search, NetState *net, double chances[COLOURS]) {
  if (search->evaluation.net)
    net_chances(net, &search->position, chances);
  else if (search->evaluation.evaluate)
    search_ask_host(search, &search->position, chances);
  else
    variant_of(&search->position)->evaluate(&search->position, chances);
}
