/* Going through a game, to tell its mistakes from its luck. */
#pragma once

#include "stolb/play/agent.h"
#include "stolb/record/game.h"

typedef struct Appraisal {
  NodeId node;
  Position position; /* before the move */
  Move move;
  bool is_done; /* and so the rest is known */
  double value; /* of the move played */
  double loss;  /* the value of the roll's best move, less that */
  double luck;  /* the value of the roll's best move, less the mean of that over all the rolls */
  double chances[COLOURS];        /* after the move */
  double chances_before[COLOURS]; /* and before its roll */
  ExpectedLine rival;             /* from the best of the roll's other moves */
  double rival_value;
  int missed_mate;         /* in so many moves, if the rival has a short one; or 0 */
  ExpectedLine refutation; /* what should follow the move played */
} Appraisal;

static inline Move appraisal_best(const Appraisal *appraisal) {
  return appraisal->loss > 0 || appraisal->missed_mate ? appraisal->rival.moves[0]
                                                       : appraisal->move;
}

typedef struct PlayerTotals {
  uint64_t moves, mistakes;
  double loss, luck;
} PlayerTotals;

typedef struct Review {
  Agent agent;
  /* What came of it. The caller frees the moves. */
  Appraisal *moves;
  size_t size;
  PlayerTotals totals[COLOURS];
  bool interrupted; /* so only some of the moves are done */
} Review;

/* "?!", "?" or "??"; NULL if the loss is too small to be a mistake. */
const char *mark_for(double loss);
/* A missed mate is marked however little it loses. */
const char *appraisal_mark(const Appraisal *appraisal);

/* Appraises the position and the move that are filled in, as a review would before it knows what
   followed. With dice, the refutation is the rest of the turn, and then the reply with the roll
   that is worst for the mover. The history may be NULL. */
bool review_move(Appraisal *appraisal, const History *history, const Control *control,
                 Error *error);

/* What the record says of a move, by a review's comment or else by a mark. */
typedef struct Mistake {
  double loss; /* 0 if it is none */
  bool has_better;
  Move better;
} Mistake;

Mistake recorded_mistake(const Game *game, NodeId id);

/* Appraises the moves up to a node, and notes the chances after each. A mistake gets a mark,
   comments and the better line as a variation, in place of what an earlier review gave it. There
   must be a move. */
bool review_game(Review *review, Game *game, NodeId end, const Control *control, Error *error);
