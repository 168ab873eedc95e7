/* Which steps the search leaves out, and which it searches less deep. */
#pragma once

#include "variants/tavreli/search/node.h"
#include "variants/tavreli/search/picker.h"

/* Delta pruning, and pruning by static exchange. */
static inline bool is_pruned_in_quiescence(const Picker *picker, const Node *node, Step step) {
  int gain = DELTA_BASE + DELTA_MARGIN * picker->mover.board->stakes[step.to];
  return picker->stage == STAGE_BAD_CAPTURES || node->frame->static_score + gain <= node->alpha ||
         (picker->stage == STAGE_QUIETS && !picker_exchange_gains(picker, step, 0));
}

/* In 16ths. */
static inline int binary_log(int number) {
  int whole = 31 - __builtin_clz((unsigned)number);
  return 16 * whole + (number << 4 >> whole) - 16;
}

static inline int base_reduction(int depth, int number) {
  return REDUCTION_BASE + REDUCTION_GROWTH * binary_log(depth) * binary_log(number) / 256;
}

/* What the node knows of a step before it is made. */
typedef struct Candidate {
  Step step;
  int number; /* from 1 */
  bool captures, may_check;
  int history;
  int depth, reduced; /* of its search */
} Candidate;

/* Late move pruning and futility pruning leave only the forcing steps. */
static inline bool quiets_are_futile(const Node *node, int number) {
  int late = LATE_MOVES + LATE_MOVES_GROWTH * node->depth * node->depth / 16;
  int depth = max(node->depth - base_reduction(node->depth, number) / 256, 0);
  return number > late << node->improving ||
         (depth <= FUTILITY_DEPTH &&
          node->frame->static_score + FUTILITY_BASE + FUTILITY_MARGIN * depth <= node->alpha);
}

/* History pruning, and pruning by static exchange. */
static inline bool is_pruned(const Picker *picker, const Node *node, const Candidate *candidate) {
  if (picker->stage == STAGE_GOOD_CAPTURES) return false;
  if (candidate->captures || candidate->may_check)
    return !picker_exchange_gains(picker, candidate->step, -CAPTURE_EXCHANGE * node->depth / 16);
  return picker->wanted != WANT_ALL || candidate->history < -HISTORY_PRUNING * node->depth ||
         !picker_exchange_gains(picker, candidate->step, -QUIET_EXCHANGE * node->depth / 16);
}

/* Late move reductions, in plies. */
static inline int reduction(const Picker *picker, const Node *node, const Candidate *candidate) {
  if (node->depth < 2 || candidate->number <= 1 + node->principal) return 0;
  int parts = base_reduction(node->depth, candidate->number) -
              REDUCTION_PRINCIPAL * node->principal + REDUCTION_CUT_NODE * node->expects_cut +
              REDUCTION_WORSENING * !node->improving - REDUCTION_CHECK * candidate->may_check -
              REDUCTION_CAPTURE * candidate->captures - REDUCTION_KILLER * picker->is_killer -
              candidate->history / REDUCTION_HISTORY;
  return parts / 256;
}
