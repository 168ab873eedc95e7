#include "stolb/search/search.h"

#include <stdlib.h>

#include "stolb/variants/move.h"

enum { NODES_BETWEEN_POLLS = 256 };

/* The value of root moves that transpose: those that lead to the same position. */
typedef struct RootCacheEntry {
  uint64_t child;
  int depth;
  double value;
} RootCacheEntry;

typedef struct Root {
  Search search;
  const SearchJob *job;
  const Control *control;
  RootCacheEntry *table; /* open addressing, never more than half full */
  size_t slots;
  ExpectedLine line; /* from this iteration's best move */
  double started, done;
  bool budgeted; /* the first iteration always finishes */
} Root;

static void poll(Search *search) {
  const Root *root = (const Root *)search;
  Budget budget = root->job->budget;
  uint64_t interval = search->evaluation.evaluate ? 1 : NODES_BETWEEN_POLLS;
  search->next_poll = (search->nodes / interval + 1) * interval;
  if (root->budgeted && budget.nodes && budget.nodes < search->next_poll)
    search->next_poll = budget.nodes;
  double done = budget.nodes ? (double)search->nodes / (double)budget.nodes : root->done;
  if (budget.seconds > 0) done = (clock_seconds() - root->started) / budget.seconds;
  search->overdue =
      (budget.nodes && search->nodes >= budget.nodes) || (budget.seconds > 0 && done >= 1);
  search->stopped |= root->budgeted && search->overdue;
  if (!control_proceed(root->control, done, search->error)) search->stopped = search->failed = true;
}

/* The slot of the moves that lead to this child: theirs already if its depth is this one. */
static RootCacheEntry *find_cached(const Root *root, uint64_t child, int depth) {
  size_t slot = bits_mix(child) % root->slots;
  while (root->table[slot].depth == depth && root->table[slot].child != child)
    slot = (slot + 1) % root->slots;
  return &root->table[slot];
}

/* Values the moves in order, and returns how many it finished. */
static size_t rate_moves(Root *root, Rating *ratings, size_t size, int depth, bool last) {
  Search *search = &root->search;
  const Searcher *searcher = variant_of(&search->position)->searcher;
  double best = -INFINITY;
  for (size_t i = 0; i < size; i++) {
    uint64_t child = move_child_key(ratings[i].move, &search->position.rules);
    RootCacheEntry *known = find_cached(root, child, depth);
    root->done = last ? (double)i / (double)size : 0;
    if (known->depth != depth)
      *known = (RootCacheEntry){
          child, depth,
          searcher->value(search, ratings[i].move, depth, root->job->exact ? -INFINITY : best)};
    if (search->stopped) return i;
    ratings[i].value = known->value;
    if (known->value <= best) continue;
    best = known->value;
    root->line = search->line;
  }
  return size;
}

/* Whether a deeper search would add nothing: the best move wins by force, within the depth if the
   search can tell when; or, if all values are wanted, every move ends the game within it. */
static bool is_settled(const Ranking *ranking, bool exact) {
  if (!exact)
    return ranking->items[0].value >= 1 && plies_to_end(ranking->items[0].value) <= ranking->depth;
  for (size_t i = 0; i < ranking->size; i++) {
    int plies = plies_to_end(ranking->items[i].value);
    if (plies == 0 || plies > ranking->depth) return false;
  }
  return true;
}

static void deepen(Root *root, Rating *trial, Ranking *ranking) {
  Search *search = &root->search;
  Budget budget = root->job->budget;
  bool exact = root->job->exact;
  int deepest = budget.depth ? budget.depth
                : budget.nodes || budget.seconds > 0
                    ? MAX_DEPTH
                    : variant_of(&search->position)->searcher->default_depth;
  search->met_horizon = true;
  for (int depth = 1; depth <= deepest && search->met_horizon && !search->stopped; depth++) {
    search->met_horizon = false;
    for (size_t i = 0; i < ranking->size; i++) trial[i] = ranking->items[i];
    size_t finished = rate_moves(root, trial, ranking->size, depth, depth == deepest);
    /* When only the best move is wanted, part of an iteration helps: the last best came first. */
    if (finished < ranking->size && (exact || finished == 0)) return;
    for (size_t i = 0; i < ranking->size; i++)
      ranking->items[i] =
          i < finished ? trial[i] : (Rating){.move = trial[i].move, .value = -INFINITY};
    if (!exact) ranking_sort(ranking);
    ranking->depth = depth;
    ranking->line = root->line;
    root->budgeted = true;
    if (budget.nodes && budget.nodes < search->next_poll) search->next_poll = budget.nodes;
    if (is_settled(ranking, exact)) return;
  }
}

static uint64_t foresee_nodes(Budget budget) {
  const double nodes_a_second = 2e6, branching = 8;
  double nodes = pow(branching, budget.depth                         ? budget.depth + 2
                                : budget.nodes || budget.seconds > 0 ? 10
                                                                     : 6);
  if (budget.nodes) nodes = fmin(nodes, (double)budget.nodes);
  if (budget.seconds > 0) nodes = fmin(nodes, budget.seconds * nodes_a_second);
  return (uint64_t)fmin(nodes, 1e9);
}

static void turn_into_chances(Ranking *ranking) {
  for (Rating *rating = ranking->items; rating < ranking->items + ranking->size; rating++) {
    rating->plies = isfinite(rating->value) ? plies_to_end(rating->value) : 0;
    if (rating->plies) rating->value = rating->value > 0;
  }
}

bool search_rank(const SearchJob *job, const Control *control, Ranking *ranking, Error *error) {
  assert(ranking->size > 0);
  Root root = {.search = {*job->position, job->team, job->evaluation, job->history, job->exact,
                          foresee_nodes(job->budget),
                          .next_poll = job->evaluation.evaluate ? 1 : NODES_BETWEEN_POLLS,
                          .poll = poll, .error = error},
               .job = job,
               .control = control,
               .table = calloc(2 * ranking->size, sizeof(RootCacheEntry)),
               .slots = 2 * ranking->size,
               .started = job->budget.seconds > 0 ? clock_seconds() : 0};
  Search *search = &root.search;
  Rating *trial = malloc(ranking->size * sizeof *trial);
  ranking->depth = 0;
  search->failed = trial && root.table ? !variant_of(job->position)->searcher->open(search, error)
                                       : !fail_memory(error);
  if (!search->failed) deepen(&root, trial, ranking);
  turn_into_chances(ranking);
  free(trial);
  free(root.table);
  free(search->state);
  ranking->nodes = search->nodes;
  ranking->interrupted = search->failed && error->kind == ERROR_INTERRUPTED && ranking->depth > 0;
  return !search->failed || ranking->interrupted;
}
