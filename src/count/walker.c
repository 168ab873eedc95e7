#include "count/walker.h"

/* A subtree of one move is counted faster than it is looked up. */
enum { SHALLOWEST_STORED = 2, VISITS_BETWEEN_POLLS = 16 };

bool walker_proceed(Walker *walker) {
  return ++walker->visits % VISITS_BETWEEN_POLLS != 0 ||
         worker_proceed(walker->worker, walker->error);
}

static bool add_totals(Walker *walker, Totals *sum, const Totals *term, Count weight) {
  for (int kind = 0; kind < walker->kinds; kind++)
    if (!count_add(&sum->of[kind], term->of[kind], weight)) return fail_overflow(walker->error);
  return true;
}

static bool count_branch(Walker *walker, Branch branch, int depth, Count weight, Totals *totals) {
  Undo undo;
  position_make(&walker->position, branch.move, &undo);
  bool counted = walker_count(walker, depth - 1, weight, totals);
  position_unmake(&walker->position, branch.move.step, &undo);
  return counted;
}

/* All the keys are worked out first, so that the table's cache misses overlap. */
static bool count_with_table(Walker *walker, const Branch *branches, int size, int depth,
                             Totals *totals) {
  Key *keys = walker->keys, salt = key_with(walker->salt, (uint64_t)depth - 1);
  for (int i = 0; i < size; i++) {
    Undo undo;
    position_make(&walker->position, branches[i].move, &undo);
    keys[i] = variant_of(&walker->position)->key(&walker->position, salt, true);
    table_prefetch(walker->table, keys[i]);
    position_unmake(&walker->position, branches[i].move.step, &undo);
  }
  walker->keys += size;
  for (int i = 0; i < size; i++) {
    Totals below;
    if (!table_find(walker->table, keys[i], &below.of[NODES])) {
      below.of[NODES] = 0;
      if (!count_branch(walker, branches[i], depth, 1, &below)) return false;
      table_store(walker->table, keys[i], below.of[NODES]);
    }
    if (!count_add(&totals->of[NODES], below.of[NODES], branches[i].weight))
      return fail_overflow(walker->error);
  }
  walker->keys = keys;
  return true;
}

static bool count_children(Walker *walker, int depth, Totals *totals) {
  Branch *branches = walker->branches;
  int size = variant_of(&walker->position)->branches(&walker->position, branches);
  walker->branches += size;
  bool counted = true;
  if (walker->table)
    counted = count_with_table(walker, branches, size, depth, totals);
  else
    for (int i = 0; counted && i < size; i++)
      counted = count_branch(walker, branches[i], depth, branches[i].weight, totals);
  walker->branches = branches;
  return counted;
}

bool walker_count(Walker *walker, int depth, Count weight, Totals *totals) {
  if (!position_has_moves(&walker->position)) return true;
  if (!walker_proceed(walker)) return false;
  bool in_bulk = depth <= variant_of(&walker->position)->bulk_depth &&
                 (!walker->table || depth <= SHALLOWEST_STORED);
  if (in_bulk && walker->kinds == 1) {
    uint64_t nodes = walker->counter->count(&walker->position, depth);
    return count_add(&totals->of[NODES], nodes, weight) || fail_overflow(walker->error);
  }
  Totals below = {0};
  if (in_bulk) {
    Tally tally = walker->counter->tally(&walker->position, depth);
    for (int kind = 0; kind < KINDS; kind++) below.of[kind] = tally.of[kind];
  } else if (!count_children(walker, depth, &below)) {
    return false;
  }
  return add_totals(walker, totals, &below, weight);
}
