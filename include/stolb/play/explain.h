/* Why a move is good or bad: its rank, its replies, and what it leaves hanging. */
#pragma once

#include "stolb/play/agent.h"

typedef struct Reply {
  Rating rating;
  double probability; /* of its roll */
} Reply;

typedef struct Explanation {
  Rating rating; /* from depth 2, its chances are the mean of the replies' */
  Rating best;
  size_t rank, moves; /* among those of its roll, from 1 */
  int depth;
  int reply_total; /* none if the move ends the game */
  Reply replies[MAX_ROLLS];
  double threats[ALL_SQUARES]; /* the chance that the next move can take the mover's tower there */
  ExpectedLine line;           /* from the move, for as long as no dice come between */
} Explanation;

/* The agent must give chances, and the position have moves. With no move, it explains the best. The
   position is added to the history. */
bool explain(const Agent *agent, const Position *position, History *history, const Move *move,
             const Control *control, Explanation *explanation, Error *error);
