/* The root moves are dealt to lanes. Each lane has a searcher's state of its own, and the threads
   take whole lanes, so no result depends on how many threads there are. */
#include "stolb/search/search.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/base/array.h"
#include "stolb/base/pool.h"
#include "stolb/variants/move.h"

enum { NODES_BETWEEN_POLLS = 256, MOST_LANES = 16 };

/* The value of a move that an iteration did not reach: below every chance, above a forced loss. */
#define UNTRIED (-1.0)

typedef struct Root Root;

typedef struct Lane {
  Search search;
  Root *root;
  Worker *worker;
  size_t finished;   /* how many of its moves this iteration has valued */
  size_t best;       /* the place of the best of those */
  ExpectedLine line; /* from that one */
} Lane;

struct Root {
  const SearchJob *job;
  const Searcher *searcher;
  const Control *control;
  Lane *lanes;
  size_t lane_total;
  Ranking moves; /* those that lead to different positions, as the last iteration left them */
  size_t kept;   /* how many of them the filter has kept */
  Rating *trial; /* the same in this iteration */
  int depth, deepest;
  double started;
};

static double share_spent(const Root *root, uint64_t nodes) {
  Budget budget = root->job->budget;
  return fmax(budget.nodes ? (double)nodes / (double)budget.nodes : 0,
              budget.seconds > 0 ? (clock_seconds() - root->started) / budget.seconds : 0);
}

static void plan_poll(Lane *lane) {
  Search *search = &lane->search;
  uint64_t interval = search->evaluation.evaluate ? 1 : NODES_BETWEEN_POLLS,
           most = lane->root->job->budget.nodes;
  search->next_poll = (search->nodes / interval + 1) * interval;
  if (lane->root->depth > 1 && most && most < search->next_poll) search->next_poll = most;
}

/* The first iteration always finishes. */
static void poll(Search *search) {
  Lane *lane = (Lane *)search;
  plan_poll(lane);
  search->overdue = share_spent(lane->root, search->nodes) >= 1;
  search->stopped |= lane->root->depth > 1 && search->overdue;
  if (!worker_proceed(lane->worker, search->error)) search->stopped = search->failed = true;
}

/* Under a depth alone, the last iteration is nearly all the work. */
static bool report(void *host, double lanes_done) {
  const Root *root = host;
  bool alone = root->lane_total == 1;
  double done = share_spent(root, alone ? root->lanes->search.nodes : 0);
  if (done == 0 && root->depth == root->deepest)
    done = alone ? (double)root->lanes->finished / (double)root->kept : lanes_done;
  Error stopped;
  return control_proceed(root->control, done, &stopped);
}

static void rate_moves(Lane *lane, size_t first) {
  const Root *root = lane->root;
  Search *search = &lane->search;
  double best = -INFINITY;
  search->met_horizon = false;
  lane->finished = 0;
  plan_poll(lane);
  for (size_t i = first; i < root->kept; i += root->lane_total) {
    Rating *rating = &root->trial[i];
    *rating = (Rating){.move = root->moves.items[i].move};
    rating->value = root->searcher->value(search, rating->move, root->depth,
                                          root->job->exact ? -INFINITY : best);
    if (search->stopped) return;
    memcpy(rating->chances, search->chances, sizeof rating->chances);
    lane->finished++;
    if (rating->value <= best) continue;
    best = rating->value;
    lane->best = i;
    lane->line = search->line;
  }
}

static bool run_lanes(Worker *worker, void *job, Error *error) {
  const Root *root = job;
  for (uint64_t task; worker_claim(worker, &task);) {
    Lane *lane = &root->lanes[task];
    lane->worker = worker;
    lane->search.error = error;
    if (!lane->search.state && !root->searcher->open(&lane->search, error)) return false;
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
  for (size_t i = 0; i < ranking->size; i++) {
    int plies = plies_to_end(ranking->items[i].value);
    if (plies == 0 || plies > ranking->depth) return false;
  }
  return true;
}

/* The move filter at the root: how many of the best moves go deeper. If those all lose by force,
   the others get their chance. */
static size_t filter(const Ranking *ranking) {
  static const struct {
    size_t most;
    double margin;
  } FILTERS[] = {{10, 0.1}, {5, 0.04}, {3, 0.03}};
  int row = ranking->depth < LENGTH(FILTERS) ? ranking->depth - 1 : LENGTH(FILTERS) - 1;
  const Rating *ratings = ranking->items;
  if (ratings[0].value < 0) return ranking->size;
  size_t kept = 1;
  while (kept < ranking->size && kept < FILTERS[row].most &&
         (kept < 2 || ratings[kept].value > ratings[0].value - FILTERS[row].margin))
    kept++;
  return kept;
}

/* Takes over what the iteration found, and returns whether another could find more. */
static bool conclude(Root *root) {
  Ranking *moves = &root->moves;
  bool exact = root->job->exact, met_horizon = false;
  size_t finished = 0;
  for (size_t i = 0; i < root->lane_total; i++) {
    finished += root->lanes[i].finished;
    met_horizon |= root->lanes[i].search.met_horizon;
    root->lanes[i].finished = 0;
  }
  /* When only the best move is wanted, part of an iteration helps: the last best came first. */
  if (finished < root->kept && (exact || finished == 0)) return false;
  const Lane *best = root->lanes;
  for (const Lane *lane = best + 1; lane < root->lanes + root->lane_total; lane++) {
    double lead = root->trial[lane->best].value - root->trial[best->best].value;
    if (lead > 0 || (lead == 0 && lane->best < best->best)) best = lane;
  }
  memcpy(moves->items, root->trial, finished * sizeof(Rating));
  for (Rating *rating = moves->items + finished; rating < moves->items + moves->size; rating++)
    rating->value = root->searcher->filters && rating->value >= UNTRIED ? UNTRIED : -INFINITY;
  moves->depth = root->depth;
  moves->line = best->line;
  if (exact) return met_horizon && !is_settled(moves, exact);
  ranking_sort(moves);
  bool whole = finished == root->kept,
       hopeless = moves->items[0].value < 0 && finished < moves->size;
  if (root->searcher->filters) root->kept = filter(moves);
  /* A loss that the filter left no way out of is looked at again, with every move. */
  root->depth -= hopeless;
  return whole && (met_horizon || hopeless) && !is_settled(moves, exact);
}

static bool deepen(Root *root, Error *error) {
  Control control = {.kernel = root->control->kernel, .proceed = report, .host = root, .share = 1};
  for (root->depth = 1; root->depth <= root->deepest; root->depth++) {
    bool is_shared = root->depth > 1 && !root->job->evaluation.evaluate;
    control.threads = is_shared ? root->control->threads : 1;
    bool ran = pool_run(&control, root->lane_total, run_lanes, root, error);
    if (!conclude(root) || !ran) return ran;
  }
  return true;
}

static uint64_t foresee_nodes(Budget budget, int depth) {
  const double nodes_a_second = 2e6, branching = 8;
  double nodes = pow(branching, depth < 8 ? depth + 2 : 10);
  if (budget.nodes) nodes = fmin(nodes, (double)budget.nodes);
  if (budget.seconds > 0) nodes = fmin(nodes, budget.seconds * nodes_a_second);
  return (uint64_t)fmin(nodes, 1e9);
}

/* Lanes share no bounds and no count of nodes, and the classic search stays as it was released. */
static bool open_lanes(Root *root) {
  const SearchJob *job = root->job;
  bool splits = job->exact && !job->classic && !job->budget.nodes && root->deepest > 1;
  assert(root->moves.size > 0);
  root->kept = root->moves.size;
  root->lane_total = !splits ? 1 : root->kept < MOST_LANES ? root->kept : MOST_LANES;
  root->lanes = malloc(root->lane_total * sizeof(Lane));
  uint64_t nodes = foresee_nodes(job->budget, root->deepest) / root->lane_total;
  for (size_t i = 0; root->lanes && i < root->lane_total; i++)
    root->lanes[i] = (Lane){{*job->position, job->team, job->evaluation, root->control->kernel,
                             job->history, job->exact, root->deepest, nodes, .poll = poll},
                            root};
  return root->lanes;
}

/* Lists the first move to each position, and gives every rating the place of its own. */
static bool list_distinct(Root *root, Ranking *ranking) {
  const Rules *rules = &root->job->position->rules;
  size_t mask = ((size_t)4 << (63 - __builtin_clzll(ranking->size))) - 1;
  Rating *moves = root->moves.items = malloc(2 * ranking->size * sizeof(Rating));
  uint32_t *slots = moves ? calloc(mask + 1, sizeof *slots) : NULL; /* places, from 1 */
  if (!slots) return false;
  root->trial = moves + ranking->size;
  for (Rating *rating = ranking->items; rating < ranking->items + ranking->size; rating++) {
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

/* A search that knows only the team's chance leaves the evaluation to divide it, and the rest. */
static void divide_value(const SearchJob *job, Rating *rating) {
  double shares[COLOURS] = {1, 1, 1, 1}, totals[2] = {0};
  ColourSet players = job->position->players;
  if (bits_count(players) > 2) {
    Position after = *job->position;
    position_play(&after, rating->move);
    variant_of(&after)->evaluate(&after, shares);
  }
  const double least = 1e-12;
  FOR_EACH_BIT (colour, players) totals[bits_have(job->team, colour)] += shares[colour] + least;
  FOR_EACH_BIT (colour, players) {
    bool ours = bits_have(job->team, colour);
    rating->chances[colour] =
        (ours ? rating->value : 1 - rating->value) * (shares[colour] + least) / totals[ours];
  }
}

static void hand_over(const Root *root, Ranking *ranking) {
  const Ranking *moves = &root->moves;
  bool exact = root->job->exact;
  for (Rating *rating = moves->items; rating < moves->items + (exact ? moves->size : 1); rating++) {
    rating->plies = plies_to_end(rating->value);
    if (rating->plies) rating->value = rating->value > 0;
    if (!root->searcher->gives_chances && (exact || !root->job->classic))
      divide_value(root->job, rating);
  }
  for (Rating *rating = ranking->items; exact && rating < ranking->items + ranking->size;
       rating++) {
    Move move = rating->move;
    *rating = moves->items[rating->place];
    rating->move = move;
  }
  if (!exact) ranking->items[0] = moves->items[0];
  if (!exact) ranking->size = 1;
  ranking->line = moves->line;
}

bool search_rank(const SearchJob *job, const Control *control, Ranking *ranking, Error *error) {
  assert(ranking->size > 0);
  const Variant *variant = variant_of(job->position);
  Budget budget = job->budget;
  Root root = {job, job->classic ? variant->classic : variant->searcher, control,
               .started = budget.seconds > 0 ? clock_seconds() : 0};
  root.deepest = budget.depth                         ? budget.depth
                 : budget.nodes || budget.seconds > 0 ? MAX_DEPTH
                                                      : root.searcher->default_depth;
  bool searched = list_distinct(&root, ranking) && open_lanes(&root) ? deepen(&root, error)
                                                                     : fail_memory(error);
  ranking->depth = root.moves.depth;
  ranking->nodes = 0;
  ranking->interrupted = !searched && error->kind == ERROR_INTERRUPTED && ranking->depth > 0;
  if (ranking->depth > 0) hand_over(&root, ranking);
  for (size_t i = 0; root.lanes && i < root.lane_total; i++) {
    ranking->nodes += root.lanes[i].search.nodes;
    free(root.lanes[i].search.state);
  }
  free(root.lanes);
  free(root.moves.items);
  return searched || ranking->interrupted;
}
