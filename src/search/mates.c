/* Every key of a forced mate. The threads take whole moves, and share a table of what is proved. */
#include <stdlib.h>

#include "search/finding.h"
#include "stolb/base/array.h"
#include "stolb/base/pool.h"

enum { TABLE_MEGABYTES = 256, NODES_BETWEEN_POLLS = 4096 };

typedef struct Problem {
  SearchJob job;
  Kernel kernel;
  int plies;
  Table *proofs;
  Finding *findings;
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
  MoveList list = {0};
  if (!position_moves(position, &list, error)) return free(list.items), false;
  size_t size = list.size;
  assert(size > 0);
  Problem problem = {{position, history, 1U << position->turn.side},
                     control->kernel,
                     2 * moves - 1,
                     table_new(TABLE_MEGABYTES, error),
                     calloc(size, sizeof(Finding))};
  bool proved = problem.proofs && (problem.findings || fail_memory(error)) &&
                array_reserve(&ranking->items, &ranking->capacity, size, sizeof(Rating), error) &&
                ranking_make_room_for_lines(ranking, size, error);
  for (size_t i = 0; proved && i < size; i++) problem.findings[i].move = list.items[i];
  proved = proved && pool_run(control, size, prove_moves, &problem, error);
  ranking->size = 0;
  for (size_t i = 0; proved && i < size; i++)
    if (problem.findings[i].is_proved)
      ranking_add_finding(ranking, &problem.findings[i], &problem.job);
  ranking_sort(ranking);
  table_free(problem.proofs);
  free(problem.findings);
  free(list.items);
  return proved;
}
