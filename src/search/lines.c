/* The root of an alpha-beta search. An iteration finds the best move, then the best of the others,
   and so on for as many lines as are wanted, so only those moves get a full window.

   Under a budget of time, helpers run the same iterations and only fill the table, as in Lazy SMP,
   and each puts off a move that another is searching, as in ABDADA. Under any other budget there is
   one thread, and so the result is repeatable. */
#include <stdlib.h>
#include <string.h>

#include "search/finding.h"
#include "stolb/base/pool.h"

enum {
  SMALLEST_TABLE = 1 << 10,
  SEARCHES_REMEMBERED = 4, /* a table that is kept has room for so many */
  PROVED_PLIES = 6,        /* a mate in three, by either side */
  FULL_PLIES = 2,          /* a depth that is asked for holds for every move and every reply */
  LINES_OF_A_RANKING = 3,
  PLIES_SPARED = 3, /* on the moves after those, unless a depth is asked for */
};

#define PROOF_TIME 0.33
/* Moves that differ by less are nearly equal, as a review does not mark them. */
#define VARIETY 0.04F

typedef struct Root Root;

typedef struct Thread {
  Search search;
  Root *root;
  Worker *worker;
  RootMove *moves; /* the lines first, and the pinned move last */
  int depth;       /* 0 while it proves */
} Thread;

struct Root {
  const Plan *plan;
  const SearchJob *job;
  Ranking *ranking;
  SearchMemory *memory;
  size_t size, free_moves; /* all the moves, and those that are not pinned */
  size_t lines;
  uint64_t nodes_foreseen;
  Finding *findings; /* by place; only the first thread has any */
  Thread *threads;
  int thread_total;
  atomic_bool finished;
  _Atomic uint64_t helpers_nodes;
  _Atomic uint64_t busy[BUSY_SLOTS];
};

static bool is_analysis(const SearchJob *job) { return job->exact || job->lines; }
static bool is_helper(const Thread *thread) { return thread != thread->root->threads; }

static void poll(Search *search) {
  Thread *thread = (Thread *)search;
  Root *root = thread->root;
  if (is_helper(thread)) {
    atomic_fetch_add_explicit(&root->helpers_nodes, search->nodes, memory_order_relaxed);
    search->nodes = 0;
    search->stopped |= atomic_load_explicit(&root->finished, memory_order_relaxed);
  } else if (thread->depth == 0) {
    search->stopped |=
        plan_share_spent(root->plan, 0) >= PROOF_TIME ||
        (root->job->budget.nodes &&
         search->nodes / (uint64_t)root->plan->searcher->proof_effort >= root->job->budget.nodes);
  } else {
    search->overdue = plan_share_spent(root->plan, search->nodes) >= 1;
    search->stopped |= thread->depth > 1 && search->overdue;
  }
  plan_poll(root->plan, search, !is_helper(thread) && thread->depth > 1);
  if (!search->failed && !worker_proceed(thread->worker, search->error))
    search->stopped = search->failed = true;
}

/* Under a depth alone, each iteration takes about as long as all those before it. */
static bool report(void *host, double ignored) {
  (void)ignored;
  const Root *root = host;
  const Thread *first = root->threads;
  double done = fmax(plan_share_spent(root->plan, first->depth ? first->search.nodes : 0),
                     ldexp(1, first->depth - root->plan->deepest - 1));
  Error stopped;
  return control_proceed(root->plan->control, done, &stopped);
}

/* Pruning can put off a quiet mate, so the short ones are first proved at full width, the shortest
   first. Their nodes are not those of the budget. */
static void prove_short_mates(Thread *thread) {
  const Root *root = thread->root;
  Search *search = &thread->search;
  for (int plies = 1; plies <= PROVED_PLIES && plies <= root->plan->deepest;
       plies += root->job->exact ? 1 : 2)
    for (size_t i = 0; i < root->size && !search->stopped; i++)
      finding_prove(&root->findings[i], root->plan->searcher, search, plies);
  search->stopped = search->failed;
  search->nodes = 0;
}

/* The most plies, up to so many and for the same winner, that a proof goes to. */
static int provable(int plies) { return plies > PROVED_PLIES ? PROVED_PLIES - plies % 2 : plies; }

/* Puts the best of so many moves at their head, and notes what was found of it. */
static bool choose(Thread *thread, RootMove *moves, size_t size, int depth) {
  const Root *root = thread->root;
  Search *search = &thread->search;
  if (search->stopped || !root->plan->searcher->choose(search, moves, size, depth)) return false;
  if (is_helper(thread)) return true;
  Finding *finding = &root->findings[is_analysis(root->job) ? moves->place : 0];
  finding->is_rated = true;
  if (finding->is_proved) return true;
  finding->move = moves->move;
  finding->value = moves->value;
  finding->line = search->line;
  /* A mate that the search has found may hide a shorter one. */
  int plies = plies_to_end(moves->value);
  if (plies && is_analysis(root->job))
    finding_prove(finding, root->plan->searcher, search, provable(plies - 2));
  return true;
}

/* The moves that took the most nodes to refute are the likeliest to be best next time. */
static void sort_by_nodes(RootMove *moves, size_t size) {
  for (size_t i = 1; i < size; i++) {
    RootMove move = moves[i];
    size_t place = i;
    for (; place > 0 && moves[place - 1].nodes < move.nodes; place--)
      moves[place] = moves[place - 1];
    moves[place] = move;
  }
}

/* A move that looks better than the last line is searched as deep as that. */
static void rate_the_rest(Thread *thread) {
  const Root *root = thread->root;
  int depth = thread->depth, spared = root->lines ? PLIES_SPARED : 0;
  for (RootMove *move = thread->moves + root->lines; move < thread->moves + root->free_moves;
       move++) {
    if (!is_helper(thread) && root->findings[move->place].is_proved) continue;
    choose(thread, move, 1, max(depth - spared, 1));
    if (spared && move->value > thread->moves[root->lines - 1].value)
      choose(thread, move, 1, depth);
  }
}

/* Returns whether there is something to publish. A move to play may come of half an iteration. */
static bool iterate(Thread *thread) {
  const Root *root = thread->root;
  RootMove *moves = thread->moves;
  bool chosen = false;
  thread->search.met_horizon = false;
  plan_poll(root->plan, &thread->search, thread->depth > 1);
  if (root->job->pinned) choose(thread, moves + root->free_moves, 1, thread->depth);
  for (size_t line = 0; line < root->lines; line++)
    chosen = choose(thread, moves + line, root->free_moves - line, thread->depth);
  /* Unless the pinned move is tried for a mate as short as the best, it might seem to miss that. */
  if (root->job->pinned && chosen && !is_helper(thread) && moves->value > 1)
    finding_prove(&root->findings[moves[root->free_moves].place], root->plan->searcher,
                  &thread->search, provable(plies_to_end(moves->value)));
  sort_by_nodes(moves + root->lines, root->free_moves - root->lines);
  if (root->job->exact) rate_the_rest(thread);
  return !thread->search.stopped || (chosen && !is_analysis(root->job) && !thread->search.failed);
}

/* Returns whether every wanted line ends within the depth, so that no deeper search can help. */
static bool publish(const Thread *thread) {
  const Root *root = thread->root;
  const SearchJob *job = root->job;
  Ranking *ranking = root->ranking;
  bool is_settled = true;
  ranking->size = 0;
  for (size_t i = 0; i < (is_analysis(job) ? root->size : 1); i++) {
    Finding *finding = &root->findings[job->lines && !job->exact ? thread->moves[i].place : i];
    if (!finding->is_rated && !finding->is_proved) continue;
    int plies = plies_to_end(finding->value);
    is_settled &= plies && plies <= thread->depth;
    finding->is_rated = false;
    ranking_add_finding(ranking, finding, job);
  }
  if (!job->exact) ranking_sort(ranking);
  ranking->depth = thread->depth;
  ranking->nodes = thread->search.nodes + atomic_load(&root->helpers_nodes);
  if (job->watcher.show) job->watcher.show(job->watcher.host, ranking);
  return is_settled;
}

/* A new huge page may take milliseconds to get, and the nodes between two polls would touch them
   all. So each is touched first, with a write that changes nothing. */
static void touch_table(Thread *thread) {
  Search *search = &thread->search;
  const size_t stride = HUGE_PAGE / sizeof(TranspositionSlot);
  for (size_t i = stride; i < search->table.size && !search->failed; i += stride) {
    atomic_fetch_or_explicit(&search->table.slots[i].data, 0, memory_order_relaxed);
    search->failed = !worker_proceed(thread->worker, search->error);
  }
}

static bool run_thread(Worker *worker, void *job, Error *error) {
  Root *root = job;
  uint64_t task = 0;
  if (!worker_is_caller(worker) && !worker_claim(worker, &task)) return true;
  Thread *thread = &root->threads[worker_is_caller(worker) ? 0 : task + 1];
  Search *search = &thread->search;
  thread->worker = worker;
  search->error = error;
  search->failed = !root->plan->searcher->open(search, error);
  root->memory->states[thread - root->threads] = search->state;
  if (!search->failed && !is_helper(thread) && is_analysis(root->job)) prove_short_mates(thread);
  touch_table(thread);
  for (thread->depth = 1; !search->failed && thread->depth <= root->plan->deepest;
       thread->depth++) {
    if (!iterate(thread)) break;
    if (!is_helper(thread) && (publish(thread) || !search->met_horizon || search->stopped)) break;
  }
  if (!is_helper(thread)) atomic_store(&root->finished, true);
  return !search->failed;
}

void search_forget(SearchMemory *memory) {
  for (int i = 0; i < memory->state_total; i++) free(memory->states[i]);
  free(memory->states);
  free(memory->table.slots);
  *memory = (SearchMemory){0};
}

/* The rules and the net that a table holds for. One row of weights tells two nets apart. */
static Key owner_of(const SearchJob *job) {
  Key key = position_salt(job->position);
  for (int i = 0; job->evaluation.net && i < NET_WIDTH; i++)
    key.low = bits_mix(key.low + (uint64_t)job->evaluation.net->outputs[0].of[i]);
  return key;
}

/* It starts afresh if it was made for other rules, another net or a smaller search. */
static bool open_memory(Root *root, Error *error) {
  SearchMemory *memory = root->memory;
  bool is_kept = memory == root->job->memory;
  Key owner = is_kept ? owner_of(root->job) : (Key){0};
  uint64_t nodes =
      root->nodes_foreseen * (uint64_t)root->thread_total * (is_kept ? SEARCHES_REMEMBERED : 1);
  size_t size = SMALLEST_TABLE, megabytes = root->job->table_megabytes;
  size_t most =
      ((megabytes ? megabytes : TABLE_MEGABYTES_BY_DEFAULT) << 20) / sizeof(TranspositionSlot);
  while (2 * size <= most && size < nodes / 2) size *= 2;
  memory->table.age++;
  if (memory->owner.low == owner.low && memory->table.size >= size &&
      memory->state_total >= root->thread_total)
    return true;
  search_forget(memory);
  memory->table.slots = calloc(size, sizeof(TranspositionSlot));
  memory->states = calloc((size_t)root->thread_total, sizeof *memory->states);
  if (!memory->table.slots || !memory->states) return fail_memory(error);
  prefer_huge_pages(memory->table.slots, size * sizeof(TranspositionSlot));
  memory->owner = owner;
  memory->table.size = size;
  memory->state_total = root->thread_total;
  return true;
}

static void list_moves(const Root *root, RootMove *moves) {
  const SearchJob *job = root->job;
  Rng rng = {job->variety};
  for (uint32_t place = 0, next = 0; place < root->size; place++) {
    Move move = root->ranking->items[place].move;
    bool is_pinned = job->pinned && move_equal(move, *job->pinned);
    moves[is_pinned ? root->free_moves : next++] =
        (RootMove){move, place, job->variety ? VARIETY * (float)rng_unit(&rng) : 0};
    if (is_analysis(job)) root->findings[place].move = move;
  }
}

static bool open_threads(Root *root, Error *error) {
  size_t findings = is_analysis(root->job) ? root->size : 1, threads = (size_t)root->thread_total;
  root->findings = calloc(findings, sizeof(Finding));
  root->threads = malloc(threads * (sizeof(Thread) + root->size * sizeof(RootMove)));
  if (!root->findings || !root->threads) return fail_memory(error);
  for (size_t i = 0; i < threads; i++) {
    Thread *thread = &root->threads[i];
    *thread = (Thread){search_from(root->job, root->plan->control->kernel), root,
                       .moves = (RootMove *)(root->threads + threads) + i * root->size};
    thread->search.table = root->memory->table;
    thread->search.table.busy = threads > 1 ? root->busy : NULL;
    thread->search.state = root->memory->states[i];
    thread->search.poll = poll;
    thread->search.full_plies = root->plan->deepest < MAX_DEPTH ? FULL_PLIES : 0;
    list_moves(root, thread->moves);
  }
  return ranking_make_room_for_lines(root->ranking, findings, error);
}

bool lines_rank(const Plan *plan, Ranking *ranking, Error *error) {
  const SearchJob *job = plan->job;
  bool by_host = job->evaluation.evaluate;
  SearchMemory own = {0};
  Root root = {plan,          job,
               ranking,       job->memory && !by_host ? job->memory : &own,
               ranking->size, ranking->size - (job->pinned != NULL)};
  root.lines = !job->exact                 ? job->lines + !job->lines
               : plan->deepest < MAX_DEPTH ? 0
                                           : LINES_OF_A_RANKING;
  if (root.lines > root.free_moves) root.lines = root.free_moves;
  root.nodes_foreseen = plan_nodes(plan, ldexp(job->exact ? 2000 : 200, plan->deepest));
  root.thread_total = job->budget.seconds > 0 && !by_host ? plan->control->threads : 1;
  Control control = {root.thread_total, plan->control->kernel, report, &root, .share = 1};
  bool searched = open_memory(&root, error) && open_threads(&root, error);
  if (searched) {
    searched = pool_run(&control, (uint64_t)root.thread_total, run_thread, &root, error);
    ranking->nodes = root.threads->search.nodes + root.helpers_nodes;
  }
  search_forget(&own);
  free(root.threads);
  free(root.findings);
  return searched;
}
