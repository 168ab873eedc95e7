/* Every key of a forced mate. The threads take whole moves, and share a table of what is proved. */

#include "search/finding.h"
#include "stolb/base/pool.h"

enum { TABLE_MEGABYTES = 256, NODES_BETWEEN_POLLS = 4096 };

typedef struct Problem {
  SearchJob job;
  Kernel kernel;
  int plies;
  Finding *findings;
  Table *proofs;
} Problem;

typedef struct Prover {
  Search search;
  Worker *worker;
} Prover;

static void poll(Search *search) {
  search->next_poll += NODES_BETWEEN_POLLS;
  search->stopped = search->stopped || !worker_proceed(((Prover *)search)->worker, search->error);
}

static bool prove_moves(Worker *worker, void *job, Error *error) {
  const Problem *problem = job;
  Prover prover = {search_from(&problem->job, problem->kernel), worker};
  Search *search = &prover.search;
  search->proofs = problem->proofs;
  search->poll = poll;
  search->error = error;
  for (uint64_t task; !search->stopped && worker_claim(worker, &task);)
    finding_prove(&problem->findings[task], position_searcher(&search->position), search,
                  problem->plies);
  return !search->stopped;
}

bool search_mates(const Position *position, const History *history, int moves,
                  const Control *control, Ranking *ranking, Error *error) {
  SCOPED MoveList list = {0};
  if (!position_moves(position, &list, error)) return false;
  SCOPED Finding *findings = allocate(list.size * sizeof *findings, error);
  if (!findings || !array_make_room(ranking, list.size, error) ||
      !ranking_make_room_for_lines(ranking, list.size, error))
    return false;
  for (size_t i = 0; i < list.size; i++) findings[i].move = list.items[i];
  Problem problem = {
      {position, history, 1U << position->turn.side}, control->kernel, 2 * moves - 1, findings};
  problem.proofs = table_new(TABLE_MEGABYTES, error);
  bool proved = problem.proofs && pool_run(control, list.size, prove_moves, &problem, error);
  table_free(problem.proofs);
  ranking->size = 0;
  for (size_t i = 0; proved && i < list.size; i++)
    if (findings[i].is_proved) ranking_add_finding(ranking, &findings[i], &problem.job);
  ranking_sort(ranking);
  return proved;
}
