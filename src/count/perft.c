/* Cutting a count into tasks for threads and shards.

   The tree is cut at the first depth that has enough branches, and the subtrees there are numbered
   in the order of the walk. Every worker walks the top of the tree itself, and descends into the
   subtrees whose numbers it claims, so no list of tasks is ever stored. */
#include "stolb/count/perft.h"

#include "count/walker.h"

/* Changing these, or the order of branches, changes what a shard holds, and needs a new format. */
enum { FEWEST_SUBTREES = 2048, SUBTREES_PER_SHARD = 256 };
/* Up to here a count takes less time than starting threads. */
enum { SMALL_DEPTH = 3 };
enum { DEEPEST_BRANCH_COUNT = 2 };

typedef struct Cut {
  CountJob job;
  const Control *control;
  const Counter *counter;
  int kinds, depth;
  uint64_t subtrees; /* at that depth */
  Totals totals;
} Cut;

typedef struct CountThread {
  Walker walker;
  const Cut *cut;
  uint64_t passed, claimed; /* subtree numbers; UINT64_MAX is claimed when none is left */
  Totals totals;
} CountThread;

static uint64_t count_branches(Position *position, int depth, const Counter *counter) {
  const Variant *variant = variant_of(position);
  return variant->count_branches ? variant->count_branches(position, depth, counter)
                                 : counter->count(position, depth);
}

static bool count_subtrees(Cut *cut, Position *position, int depth, Branch *branches,
                           Error *error) {
  if (!position_has_moves(position)) return true;
  if (depth <= DEEPEST_BRANCH_COUNT) {
    cut->subtrees += count_branches(position, depth, cut->counter);
    return true;
  }
  int size = variant_of(position)->branches(position, branches);
  for (int i = 0; i < size; i++) {
    Undo undo;
    position_make(position, branches[i].move, &undo);
    if (!count_subtrees(cut, position, depth - 1, branches + size, error)) return false;
    position_unmake(position, branches[i].move.step, &undo);
  }
  return control_proceed(cut->control, 0, error);
}

/* Room for the branches of each position on a line of the job's depth. */
static size_t stack_size(CountJob job) {
  return (size_t)job.depth * position_most_branches(job.position);
}

/* Sets the cut's depth, and the number of subtrees there. */
static bool choose_cut(Cut *cut, Error *error) {
  Position position = *cut->job.position;
  SCOPED LIST(Branch) branches = {0};
  if (!array_make_room(&branches, stack_size(cut->job), error)) return false;
  bool sharded = cut->job.shard.count > 1;
  int deepest = cut->job.depth - (sharded ? 1 : variant_of(&position)->bulk_depth);
  uint64_t wanted = FEWEST_SUBTREES + (uint64_t)SUBTREES_PER_SHARD * cut->job.shard.count;
  for (cut->subtrees = 1; cut->depth < deepest && cut->subtrees > 0 && cut->subtrees < wanted;) {
    cut->subtrees = 0;
    if (!count_subtrees(cut, &position, ++cut->depth, branches.items, error)) return false;
  }
  return true;
}

static void claim(CountThread *thread) {
  uint64_t task;
  bool claimed = worker_claim(thread->walker.worker, &task);
  thread->claimed = claimed ? shard_item(thread->cut->job.shard, task) : UINT64_MAX;
}

/* A weight of 0 has overflowed, which is an error only if the subtree has leaves. */
static bool count_subtree(CountThread *thread, Count weight) {
  Walker *walker = &thread->walker;
  Totals unweighed = {0};
  int depth = thread->cut->job.depth - thread->cut->depth;
  if (!walker_count(walker, depth, weight ? weight : 1, weight ? &thread->totals : &unweighed))
    return false;
  if (unweighed.of[NODES]) return fail_overflow(walker->error);
  claim(thread);
  return walker_proceed(walker);
}

static bool walk_top(CountThread *thread, int moves_to_cut, Count weight) {
  Walker *walker = &thread->walker;
  if (moves_to_cut == 0) return count_subtree(thread, weight);
  if (!position_has_moves(&walker->position)) return true;
  if (!walker_proceed(walker)) return false;
  /* Most of the tree is for other shards, and needs only to be counted. */
  if (moves_to_cut <= DEEPEST_BRANCH_COUNT && thread->claimed > thread->passed) {
    uint64_t here = count_branches(&walker->position, moves_to_cut, walker->counter);
    if (thread->passed + here <= thread->claimed) {
      thread->passed += here;
      return true;
    }
  }
  Branch *branches = walker->branches;
  int size = variant_of(&walker->position)->branches(&walker->position, branches);
  walker->branches += size;
  for (int i = 0; i < size && thread->claimed != UINT64_MAX; i++) {
    if (moves_to_cut == 1 && thread->passed++ != thread->claimed) continue;
    Count below = 0;
    if (!count_add(&below, weight, branches[i].weight)) below = 0;
    Undo undo;
    position_make(&walker->position, branches[i].move, &undo);
    if (!walk_top(thread, moves_to_cut - 1, below)) return false;
    position_unmake(&walker->position, branches[i].move.step, &undo);
  }
  walker->branches = branches;
  return true;
}

static bool count_claimed(Worker *worker, void *job, Error *error) {
  Cut *cut = job;
  SCOPED LIST(Branch) branches = {0};
  SCOPED LIST(Key) keys = {0};
  if (!array_make_room(&branches, stack_size(cut->job), error) ||
      !array_make_room(&keys, cut->job.table ? stack_size(cut->job) : 0, error))
    return false;
  CountThread thread = {.cut = cut,
                        .walker = {.position = *cut->job.position,
                                   .worker = worker,
                                   .counter = cut->counter,
                                   .table = cut->job.table,
                                   .salt = position_salt(cut->job.position),
                                   .kinds = cut->kinds,
                                   .branches = branches.items,
                                   .keys = keys.items,
                                   .error = error}};
  claim(&thread);
  bool counted = thread.claimed == UINT64_MAX || walk_top(&thread, cut->depth, 1);
  worker_lock(worker);
  for (int kind = 0; counted && kind < KINDS; kind++)
    counted = count_add(&cut->totals.of[kind], thread.totals.of[kind], 1) || fail_overflow(error);
  worker_unlock(worker);
  return counted;
}

static bool count_tree(CountJob job, int kinds, const Control *control, Totals *totals,
                       Error *error) {
  Cut cut = {job, control, variant_of(job.position)->counters[control->kernel], kinds};
  Control sized = *control;
  if (job.depth <= SMALL_DEPTH) sized.threads = 1;
  if (!position_check(job.position, error) || !choose_cut(&cut, error) ||
      !pool_run(&sized, shard_size(job.shard, cut.subtrees), count_claimed, &cut, error))
    return false;
  *totals = cut.totals;
  return true;
}

bool perft(CountJob job, const Control *control, Count *nodes, Error *error) {
  Totals totals = {.of[NODES] = job.shard.index == 0};
  if (job.depth > 0 && !count_tree(job, 1, control, &totals, error)) return false;
  *nodes = totals.of[NODES];
  return true;
}

bool perft_by_kind(CountJob job, const Control *control, Totals *totals, Error *error) {
  job.table = NULL;
  return count_tree(job, KINDS, control, totals, error);
}
