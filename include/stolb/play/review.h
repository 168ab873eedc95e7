/* Going through a game, to tell its mistakes from its luck. */
#pragma once

#include "stolb/play/agent.h"
#include "stolb/record/game.h"

typedef struct Appraisal {
  double value; /* of the move played */
  double loss;  /* the value of the roll's best move, less that */
  double luck;  /* the value of the roll's best move, less the mean of that over all the rolls */
  double chances[COLOURS];        /* after the move */
  double chances_before[COLOURS]; /* and before its roll */
  Move best;
} Appraisal;

typedef struct PlayerTotals {
  uint64_t moves, mistakes;
  double loss, luck;
} PlayerTotals;

typedef struct Review {
  Agent agent;
  /* Called for each move, with the position before it. */
  void (*report)(void *host, const Position *position, Move move, const Appraisal *appraisal);
  void *host;
  PlayerTotals totals[COLOURS];
} Review;

/* "?!", "?" or "??"; NULL if the loss is too small to be a mistake. */
const char *mark_for(double loss);
/* What the record says of a move, by a review's comment or else by a mark. */
typedef struct Mistake {
  double loss; /* 0 if it is none */
  bool has_better;
  Move better;
} Mistake;

Mistake recorded_mistake(const Game *game, NodeId id);

/* Appraises the moves up to a node, and notes the chances after each. A mistake gets a mark, a
   comment and the better move as a variation, in place of what an earlier review gave it. */
bool review_game(Review *review, Game *game, NodeId end, const Control *control, Error *error);
