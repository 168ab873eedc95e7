/* The root of a search that values each move by itself. The moves are dealt to lanes. Each lane has
   a searcher's state of its own, and the threads take whole lanes, so no result depends on how many
   threads there are. */
#include <stdlib.h>
#include <string.h>

#include "search/root.h"
#include "stolb/base/pool.h"
#include "stolb/variants/move_filters.h"

enum { MOST_LANES = 16 };

/* The value of a move that an iteration did not reach: below every chance, above a forced loss. */
#define UNTRIED (-1.0)

typedef struct Root Root;

typedef struct Lane {
  Search search;
  Root *root;
  Worker *worker;
  size_t finished; /* how many of its moves this iteration has valued */
} Lane;

struct Root {
  const Plan *plan;
  bool exact; /* every move is rated */
  Lane *lanes;
  size_t lane_total;
  Ranking moves; /* those that lead to different positions, as the last iteration left them */
  size_t kept;   /* how many of them the filter has kept */
  Rating *trial; /* the same in this iteration */
  int depth;
};

/* The first iteration always finishes. */
static void poll(Search *search) {
  Lane *lane = (Lane *)search;
  plan_poll(lane->root->plan, search, lane->root->depth > 1);
  search->overdue = plan_share_spent(lane->root->plan, search->nodes) >= 1;
  search->stopped |= lane->root->depth > 1 && search->overdue;
  if (!worker_proceed(lane->worker, search->error)) search->stopped = search->failed = true;
}

/* Under a depth alone, the last iteration is nearly all the work. */
static bool report(void *host, double lanes_done) {
  const Root *root = host;
  bool alone = root->lane_total == 1;
  double done = plan_share_spent(root->plan, alone ? root->lanes->search.nodes : 0);
  if (done == 0 && root->depth == root->plan->deepest)
    done = alone ? (double)root->lanes->finished / (double)root->kept : lanes_done;
  Error stopped;
  return control_proceed(root->plan->control, done, &stopped);
}

static void rate_moves(Lane *lane, size_t first) {
  const Root *root = lane->root;
  Search *search = &lane->search;
  search->met_horizon = false;
  lane->finished = 0;
  plan_poll(root->plan, search, root->depth > 1);
  for (size_t i = first; i < root->kept; i += root->lane_total) {
    Rating *rating = &root->trial[i];
    *rating = (Rating){.move = root->moves.items[i].move};
    rating->value = root->plan->searcher->value(search, rating->move, root->depth);
    if (search->stopped) return;
    memcpy(rating->chances, search->chances, sizeof rating->chances);
    lane->finished++;
  }
}

static bool run_lanes(Worker *worker, void *job, Error *error) {
  const Root *root = job;
  for (uint64_t task; worker_claim(worker, &task);) {
    Lane *lane = &root->lanes[task];
    lane->worker = worker;
    lane->search.error = error;
    if (!lane->search.state && !root->plan->searcher->open(&lane->search, error)) return false;
    rate_moves(lane, task);
    if (lane->search.failed) return false;
  }
  return true;
}

/* Whether a deeper search would add nothing: the best move wins by force, within the depth if the
   search can tell when; or, if all values are wanted, every move ends the game within it. */
static bool is_settled(const Ranking *ranking, bool exact) {
  if (!exact)
    return ranking->items[0].value >= 1 && plies_to_end(ranking->items[0].value) <= ranking->depth;
  FOR_EACH (rating, ranking) {
    int plies = plies_to_end(rating->value);
    if (plies == 0 || plies > ranking->depth) return false;
  }
  return true;
}

/* The move filter at the root: how many of the best moves go deeper. If those all lose by force,
   the others get their chance. */
static size_t filter(const Ranking *ranking) {
  MoveFilter limits = move_filter(ranking->depth);
  const Rating *ratings = ranking->items;
  if (ratings[0].value < 0) return ranking->size;
  size_t kept = 1;
  while (kept < ranking->size && kept < (size_t)limits.most &&
         (kept < 2 || ratings[kept].value > ratings[0].value - limits.margin))
    kept++;
  return kept;
}

/* Takes over what the iteration found, and returns whether another could find more. */
static bool conclude(Root *root) {
  Ranking *moves = &root->moves;
  bool exact = root->exact, met_horizon = false;
  size_t finished = 0;
  for (size_t i = 0; i < root->lane_total; i++) {
    finished += root->lanes[i].finished;
    met_horizon |= root->lanes[i].search.met_horizon;
    root->lanes[i].finished = 0;
  }
  /* When only the best move is wanted, part of an iteration helps: the last best came first. */
  if (finished < root->kept && (exact || finished == 0)) return false;
  memcpy(moves->items, root->trial, finished * sizeof(Rating));
  for (Rating *rating = moves->items + finished; rating < moves->items + moves->size; rating++)
    rating->value = rating->value >= UNTRIED ? UNTRIED : -INFINITY;
  moves->depth = root->depth;
  if (exact) return met_horizon && !is_settled(moves, exact);
  ranking_sort(moves);
  bool whole = finished == root->kept,
       hopeless = moves->items[0].value < 0 && finished < moves->size;
  root->kept = filter(moves);
  /* A loss that the filter left no way out of is looked at again, with every move. */
  root->depth -= hopeless;
  return whole && (met_horizon || hopeless) && !is_settled(moves, exact);
}

/* Lanes share no filter and no node count, so there are several only if neither matters. */
static bool open_lanes(Root *root) {
  const SearchJob *job = root->plan->job;
  bool splits = root->exact && !job->budget.nodes && root->plan->deepest > 1;
  assert(root->moves.size > 0);
  root->kept = root->moves.size;
  root->lane_total = !splits ? 1 : root->kept < MOST_LANES ? root->kept : MOST_LANES;
  root->lanes = malloc(root->lane_total * sizeof(Lane));
  const double branching = 8;
  uint64_t nodes = plan_nodes(root->plan, pow(branching, root->plan->deepest + 2));
  for (size_t i = 0; root->lanes && i < root->lane_total; i++) {
    Search *search = &root->lanes[i].search;
    root->lanes[i] = (Lane){search_from(job, root->plan->control->kernel), root};
    search->nodes_foreseen = nodes / root->lane_total;
    search->poll = poll;
  }
  return root->lanes;
}

/* Lists the first move to each position, and gives every rating the place of its own. */
static bool list_distinct(Root *root, Ranking *ranking) {
  const Rules *rules = &root->plan->job->position->rules;
  size_t mask = ((size_t)4 << (63 - __builtin_clzll(ranking->size))) - 1;
  Rating *moves = root->moves.items = malloc(2 * ranking->size * sizeof(Rating));
  uint32_t *slots = moves ? calloc(mask + 1, sizeof *slots) : NULL; /* places, from 1 */
  if (!slots) return false;
  root->trial = moves + ranking->size;
  FOR_EACH (rating, ranking) {
    uint64_t child = move_child_key(rating->move, rules);
    size_t slot = bits_mix(child) & mask;
    while (slots[slot] && move_child_key(moves[slots[slot] - 1].move, rules) != child)
      slot = (slot + 1) & mask;
    if (!slots[slot]) {
      moves[root->moves.size++] = *rating;
      slots[slot] = (uint32_t)root->moves.size;
    }
    rating->place = slots[slot] - 1;
  }
  free(slots);
  return true;
}

static void hand_over(const Root *root, Ranking *ranking) {
  const Ranking *moves = &root->moves;
  for (Rating *rating = ranking->items; rating < ranking->items + (root->exact ? ranking->size : 1);
       rating++) {
    Rating found = moves->items[root->exact ? rating->place : 0];
    rating_settle(&found);
    if (root->exact) found.move = rating->move, found.place = rating->place;
    *rating = found;
  }
  if (!root->exact) ranking->size = 1;
  ranking->depth = moves->depth;
  ranking->nodes = 0;
  for (size_t i = 0; i < root->lane_total; i++) ranking->nodes += root->lanes[i].search.nodes;
}

static bool deepen(Root *root, Ranking *ranking, Error *error) {
  const SearchJob *job = root->plan->job;
  const Control *outer = root->plan->control;
  Control control = {.kernel = outer->kernel, .proceed = report, .host = root, .share = 1};
  for (root->depth = 1; root->depth <= root->plan->deepest; root->depth++) {
    control.threads = root->depth > 1 && !job->evaluation.evaluate ? outer->threads : 1;
    bool ran = pool_run(&control, root->lane_total, run_lanes, root, error),
         goes_on = conclude(root) && ran;
    if (root->moves.depth && (!goes_on || job->watcher.show)) hand_over(root, ranking);
    if (!goes_on) return ran;
    if (job->watcher.show) job->watcher.show(job->watcher.host, ranking);
  }
  hand_over(root, ranking);
  return true;
}

bool lanes_rank(const Plan *plan, Ranking *ranking, Error *error) {
  Root root = {plan, plan->job->exact || plan->job->lines};
  bool searched = list_distinct(&root, ranking) && open_lanes(&root) ? deepen(&root, ranking, error)
                                                                     : fail_memory(error);
  for (size_t i = 0; root.lanes && i < root.lane_total; i++) free(root.lanes[i].search.state);
  free(root.lanes);
  free(root.moves.items);
  return searched;
}
