/* A move's luck is what the dice, and an agent's own random choice, add to each player's chance.
   Whatever the evaluation, it is 0 on average, so taking it off a result keeps the mean. */
#pragma once

#include "stolb/play/agent.h"

/* Both take the ranking that ranking_list made of a position, rated. */
/* The chances after the agent's move, on average. */
Rating luck_expected(const Ranking *ranking, const Agent *agent, const Position *position);
/* The rating that counts for the move, once it is known. */
const Rating *luck_realised(const Ranking *ranking, const Agent *agent, Move move);

/* What random and greedy will play is known as a set. Other agents are taken to play the best. */
static inline bool agent_picks_at_random(const Agent *agent) {
  return agent->kind == AGENT_RANDOM || agent->kind == AGENT_GREEDY;
}
