/* What the ways of searching from the root have in common. */
#pragma once

#include "stolb/search/search.h"
#include "stolb/variants/move.h"

/* A job that is under way. */
typedef struct Plan {
  const SearchJob *job;
  const Searcher *searcher;
  const Control *control;
  int deepest;
  double started;
} Plan;

static inline double plan_share_spent(const Plan *plan, uint64_t nodes) {
  Budget budget = plan->job->budget;
  return fmax(budget.nodes ? (double)nodes / (double)budget.nodes : 0,
              budget.seconds > 0 ? (clock_seconds() - plan->started) / budget.seconds : 0);
}

/* The nodes that the budget allows one thread, if the depth needs so many. */
static inline uint64_t plan_nodes(const Plan *plan, double needed) {
  Budget budget = plan->job->budget;
  if (budget.nodes) needed = fmin(needed, (double)budget.nodes);
  if (budget.seconds > 0)
    needed = fmin(needed, budget.seconds * (double)variant_of(plan->job->position)->nodes_a_second);
  return (uint64_t)fmin(needed, 1e9);
}

/* A budget of nodes is kept to the node, once the search may stop. */
static inline void plan_poll(const Plan *plan, Search *search, bool may_stop) {
  uint64_t interval = search->evaluation.evaluate ? 1 : 256, most = plan->job->budget.nodes;
  search->next_poll = (search->nodes / interval + 1) * interval;
  if (may_stop && most && most < search->next_poll) search->next_poll = most;
}

/* The caller sets its `poll` and its `error`. */
static inline Search search_from(const SearchJob *job, Kernel kernel) {
  Search search = {*job->position, job->team, job->evaluation, kernel, job->history};
  for (size_t i = 0; job->history && i < job->history->size; i++) {
    uint64_t key = job->history->items[i].key;
    search.played[key % PLAYED_BITS / 64] |= UINT64_C(1) << key % 64;
  }
  return search;
}

/* For a searcher that values the root moves one by one, and for one that chooses among them. */
bool lanes_rank(const Plan *plan, Ranking *ranking, Error *error);
bool lines_rank(const Plan *plan, Ranking *ranking, Error *error);
