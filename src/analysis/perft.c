/* Cutting a count into tasks for threads and shards.

   The tree is cut at the first depth that has enough branches, and the subtrees there are numbered
   in the order of the walk. Every worker walks the top of the tree itself, and descends into the
   subtrees whose numbers it claims, so no list of tasks is ever stored. */
#include "stolb/perft.h"

#include <stdlib.h>

#include "analysis/walker.h"

/* Changing these, or the order of branches, changes what a shard holds: raise SHARD_FORMAT. */
enum { FEWEST_SUBTREES = 2048, SUBTREES_PER_SHARD = 256 };
/* Up to here a count takes less time than starting threads. */
enum { SMALL_DEPTH = 3 };

typedef struct Cut {
  CountJob job;
  const Kernel *kernel;
  int kinds;
  int depth;
  Totals totals;
} Cut;

typedef struct Claimer {
  Walker walker;
  const Cut *cut;
  uint64_t passed, claimed; /* subtree numbers; UINT64_MAX is claimed when none is left */
  Totals totals;
} Claimer;

typedef struct Survey {
  Position position;
  uint64_t subtrees;
  const Control *control;
  Error *error;
} Survey;

static bool count_subtrees(Survey *survey, int depth, Branch *branches) {
  Position *position = &survey->position;
  if (depth <= KERNEL_DEPTH)
    survey->subtrees += kernel_count_branches(survey->control->kernel, position, depth);
  if (depth <= KERNEL_DEPTH || !position_has_moves(position)) return true;
  int size = position_branches(position, branches);
  for (int i = 0; i < size; i++) {
    Turn before = position_advance(position, branches[i].step, branches[i].left);
    if (!count_subtrees(survey, depth - 1, branches + size)) return false;
    position_retreat(position, branches[i].step, before);
  }
  return control_proceed(survey->control, 0, survey->error);
}

/* Sets the cut's depth, and the number of subtrees there. */
static bool choose_cut(Cut *cut, Survey *survey, Branch *branches) {
  bool sharded = cut->job.shard.count > 1;
  int deepest = cut->job.depth - (sharded ? 1 : 2);
  uint64_t wanted = FEWEST_SUBTREES + (uint64_t)SUBTREES_PER_SHARD * cut->job.shard.count;
  for (survey->subtrees = 1;
       cut->depth < deepest && survey->subtrees > 0 && survey->subtrees < wanted;) {
    survey->subtrees = 0;
    if (!count_subtrees(survey, ++cut->depth, branches)) return false;
  }
  return true;
}

static void claim(Claimer *claimer) {
  uint64_t task;
  bool claimed = worker_claim(claimer->walker.worker, &task);
  claimer->claimed = claimed ? shard_item(claimer->cut->job.shard, task) : UINT64_MAX;
}

/* A weight of 0 stands for one past 2^128, which is an error only if it has something to weigh. */
static bool count_subtree(Claimer *claimer, Count weight) {
  Walker *walker = &claimer->walker;
  Totals unweighed = {0};
  int depth = claimer->cut->job.depth - claimer->cut->depth;
  if (!walker_count(walker, depth, weight ? weight : 1, weight ? &claimer->totals : &unweighed))
    return false;
  if (unweighed.of[NODES]) return fail_overflow(walker->error);
  claim(claimer);
  return walker_proceed(walker);
}

static bool walk_top(Claimer *claimer, int moves_to_cut, Count weight) {
  Walker *walker = &claimer->walker;
  if (moves_to_cut == 0) return count_subtree(claimer, weight);
  if (!position_has_moves(&walker->position)) return true;
  if (!walker_proceed(walker)) return false;
  /* Most of the tree is for other shards, and needs only to be counted. */
  if (moves_to_cut <= KERNEL_DEPTH && claimer->claimed > claimer->passed) {
    uint64_t here = kernel_count_branches(walker->kernel, &walker->position, moves_to_cut);
    if (claimer->passed + here <= claimer->claimed) {
      claimer->passed += here;
      return true;
    }
  }
  Branch *branches = walker->branches;
  int size = position_branches(&walker->position, branches);
  walker->branches += size;
  for (int i = 0; i < size && claimer->claimed != UINT64_MAX; i++) {
    if (moves_to_cut == 1 && claimer->passed++ != claimer->claimed) continue;
    Count below = 0;
    if (!count_add(&below, weight, branches[i].weight)) below = 0;
    Turn before = position_advance(&walker->position, branches[i].step, branches[i].left);
    if (!walk_top(claimer, moves_to_cut - 1, below)) return false;
    position_retreat(&walker->position, branches[i].step, before);
  }
  walker->branches = branches;
  return true;
}

static bool count_claimed(Worker *worker, void *job, Error *error) {
  Cut *cut = job;
  size_t room = (size_t)cut->job.depth * MAX_BRANCHES;
  Branch *branches = malloc(room * sizeof *branches);
  Key *keys = cut->job.table ? malloc(room * sizeof *keys) : NULL;
  Claimer claimer = {.cut = cut,
                     .walker = {.position = *cut->job.position,
                                .worker = worker,
                                .kernel = cut->kernel,
                                .table = cut->job.table,
                                .salt = position_salt(cut->job.position),
                                .kinds = cut->kinds,
                                .branches = branches,
                                .keys = keys,
                                .error = error}};
  claim(&claimer);
  bool counted = (branches && (keys || !cut->job.table)) || fail_memory(error);
  counted = counted && (claimer.claimed == UINT64_MAX || walk_top(&claimer, cut->depth, 1));
  free(branches);
  free(keys);
  worker_lock(worker);
  for (int kind = 0; counted && kind < KINDS; kind++)
    counted = count_add(&cut->totals.of[kind], claimer.totals.of[kind], 1) || fail_overflow(error);
  worker_unlock(worker);
  return counted;
}

static bool count_tree(CountJob job, int kinds, const Control *control, Totals *totals,
                       Error *error) {
  Cut cut = {.job = job, .kernel = control->kernel, .kinds = kinds};
  Branch *branches = malloc((size_t)job.depth * MAX_BRANCHES * sizeof *branches);
  if (!branches) return fail_memory(error);
  Survey survey = {.position = *job.position, .control = control, .error = error};
  bool chosen = choose_cut(&cut, &survey, branches);
  free(branches);
  if (!chosen) return false;
  Control sized = *control;
  if (job.depth <= SMALL_DEPTH) sized.threads = 1;
  if (!pool_run(&sized, shard_size(job.shard, survey.subtrees), count_claimed, &cut, error))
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
