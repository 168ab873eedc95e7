/* Move ordering. A cutoff often comes early, so the steps are listed in stages: the table's step,
   captures that win their exchange, killers, quiet steps by their history, and bad captures. */
#pragma once

#include <limits.h>

#include "variants/tavreli/search/checks.h"
#include "variants/tavreli/search/exchange.h"
#include "variants/tavreli/search/state.h"
#include "variants/tavreli/search/tuning.h"

typedef enum Stage {
  STAGE_TABLE,
  STAGE_LIST_CAPTURES,
  STAGE_GOOD_CAPTURES,
  STAGE_FIRST_KILLER,
  STAGE_SECOND_KILLER,
  STAGE_LIST_QUIETS,
  STAGE_QUIETS,
  STAGE_BAD_CAPTURES,
} Stage;

/* The steps that are still wanted. The search narrows this as it goes. */
typedef enum Wanted { WANT_ALL, WANT_FORCING, WANT_GOOD_CAPTURES } Wanted;

/* A listed step's order, above the bits of its place in the list. */
enum { PLACES = 2048, ORDER_LANES = 8, MOST_CAPTURES = 8 + 8 };

typedef struct Picker {
  SearchState *state;
  const Frame *frame;
  Mover mover;
  Checks checks;
  Bitboard attacked; /* by the other side */
  Stage stage;
  Wanted wanted;
  Step table_step;
  bool is_killer; /* said of the step that was given last */
  /* A step leaves its lift's targets when it is listed or given. */
  Lift lifts[MAX_LIFTS], *lifts_end;
  int size, left; /* of this stage's steps */
  Step steps[MAX_LIFTS * MAX_TARGETS];
  int orders[MAX_LIFTS * MAX_TARGETS + ORDER_LANES]; /* by place; INT_MIN once it is given */
  int bad_capture_total, next_bad_capture;
  Step bad_captures[MAX_LIFTS * MOST_CAPTURES];
} Picker;

/* Returns whether there is any legal step. */
ALWAYS_INLINE bool picker_open(Picker *picker, const Search *search, int ply, Step table_step,
                               Wanted wanted) {
  picker->state = state_of(search);
  picker->frame = frame_at(search, ply);
  Mover mover = picker->mover = position_mover(&search->position);
  picker->attacked = enemy_attacks(&mover);
  picker->lifts_end =
      list_king_lifts(&mover, picker->attacked, list_lifts_of(&mover, mover.own, picker->lifts));
  add_en_passant(&mover, picker->lifts, picker->lifts_end);
  if (wanted != WANT_GOOD_CAPTURES) picker->checks = checks_of(&mover);
  picker->stage = STAGE_TABLE;
  picker->wanted = wanted;
  picker->table_step = table_step;
  picker->size = picker->left = picker->bad_capture_total = picker->next_bad_capture = 0;
  for (const Lift *lift = picker->lifts; lift < picker->lifts_end; lift++)
    if (lift->targets) return true;
  return false;
}

static inline bool picker_captures(const Picker *picker, Step step) {
  return bits_have(picker->mover.enemy, step.to);
}

static inline bool picker_may_check(const Picker *picker, Step step) {
  return checking_targets(&picker->mover, &picker->checks,
                          &(Lift){square_bit(step.to), step.from, step.count});
}

static inline bool picker_exchange_gains(const Picker *picker, Step step, int least) {
  const Board *board = picker->mover.board;
  Bitboard squares = square_bit(step.from) | square_bit(step.to);
  return (least <= 0 && step.count == board->height[step.from] && !(squares & picker->attacked)) ||
         exchange_gains(&picker->mover, step, least);
}

static inline int16_t *capture_history(const Picker *picker, Step step) {
  const Board *board = picker->mover.board;
  return &picker->state
              ->captures[picker->mover.side != WHITE][part_kind(board, step.from, step.count)]
              .of[man_kind(board_top(board, step.from))][step.to];
}

/* The histories of one part's quiet steps, each by the square that it lands on. */
typedef struct QuietHistories {
  int16_t *butterfly, *by_part[2], *continuations[2];
} QuietHistories;

ALWAYS_INLINE QuietHistories quiet_histories(const Picker *picker, Square from, int count) {
  const Board *board = picker->mover.board;
  bool black = picker->mover.side != WHITE;
  Kind kind = man_kind(board_top(board, from));
  StepHistory *parts = picker->state->parts[black][part_kind(board, from, count)];
  return (QuietHistories){
      picker->state->butterfly[black][from],
      {parts[0].of[kind], parts[1].of[kind]},
      {picker->frame[-1].continuations[0].of[kind], picker->frame[-2].continuations[1].of[kind]}};
}

ALWAYS_INLINE int history_sum(const Picker *picker, const QuietHistories *histories, Square to) {
  return histories->butterfly[to] + histories->by_part[bits_have(picker->attacked, to)][to] +
         histories->continuations[0][to] + histories->continuations[1][to];
}

static inline int picker_history(const Picker *picker, Step step) {
  if (picker_captures(picker, step)) return *capture_history(picker, step);
  QuietHistories histories = quiet_histories(picker, step.from, step.count);
  return history_sum(picker, &histories, step.to);
}

static inline void picker_reward(const Picker *picker, Step step, int bonus) {
  if (picker_captures(picker, step)) {
    history_adjust(capture_history(picker, step), bonus);
    return;
  }
  QuietHistories histories = quiet_histories(picker, step.from, step.count);
  history_adjust(&histories.butterfly[step.to], bonus);
  history_adjust(&histories.by_part[bits_have(picker->attacked, step.to)][step.to], bonus);
  history_adjust(&histories.continuations[0][step.to], bonus);
  history_adjust(&histories.continuations[1][step.to], bonus);
}

/* Takes a remembered step out of its lift, if it is legal here and has not been given. */
static inline bool picker_take(Picker *picker, Step step) {
  if (picker->mover.board->height[step.from] < step.count || step_is_pass(step)) return false;
  for (Lift *lift = picker->lifts; lift < picker->lifts_end; lift++)
    if (lift->from == step.from && lift->count == step.count) {
      bool is_there = bits_have(lift->targets, step.to);
      lift->targets &= ~square_bit(step.to);
      return is_there;
    }
  return false;
}

ALWAYS_INLINE void picker_list(Picker *picker, Step step, int order) {
  picker->steps[picker->size] = step;
  picker->orders[picker->size] = order * PLACES + picker->size;
  picker->size++;
}

/* Most valuable victim, least valuable attacker. */
static inline void picker_list_captures(Picker *picker) {
  const Board *board = picker->mover.board;
  for (Lift *lift = picker->lifts; lift < picker->lifts_end; lift++) {
    Bitboard targets = lift->targets & picker->mover.enemy;
    if (!targets || (picker->wanted == WANT_GOOD_CAPTURES && !picker->mover.checkers &&
                     part_kind(board, lift->from, lift->count) == MIDDLE_SPLIT))
      continue;
    lift->targets ^= targets;
    int carried = board_part_stake(board, lift->from, lift->count);
    FOR_EACH_BIT (to, targets) {
      Step step = lift_step(lift, to);
      int taken = board->stakes[to];
      picker_list(picker, step, 2048 * taken - 128 * carried + *capture_history(picker, step) / 4);
    }
  }
}

static inline void picker_list_quiets(Picker *picker) {
  const Board *board = picker->mover.board;
  for (const Lift *lift = picker->lifts; lift < picker->lifts_end; lift++) {
    if (!lift->targets) continue;
    Bitboard checks = checking_targets(&picker->mover, &picker->checks, lift),
             targets = picker->wanted == WANT_ALL ? lift->targets : checks;
    if (!targets) continue;
    QuietHistories histories = quiet_histories(picker, lift->from, lift->count);
    int at_stake = ESCAPE_ORDER * board_part_stake(board, lift->from, lift->count);
    int base = at_stake * bits_have(picker->attacked, lift->from) -
               MIDDLE_SPLIT_ORDER * (part_kind(board, lift->from, lift->count) == MIDDLE_SPLIT);
    FOR_EACH_BIT (to, targets)
      picker_list(picker, lift_step(lift, to),
                  base + history_sum(picker, &histories, to) + CHECK_ORDER * bits_have(checks, to) -
                      at_stake * bits_have(picker->attacked, to));
  }
}

ALWAYS_INLINE void picker_close_list(Picker *picker) {
  picker->left = picker->size;
  for (int i = 0; i < ORDER_LANES; i++) picker->orders[picker->size + i] = INT_MIN;
}

/* One round of a selection sort, which the compiler turns into vectors. */
ALWAYS_INLINE Step picker_pop_best(Picker *picker) {
  int lanes[ORDER_LANES], best = INT_MIN;
  for (int i = 0; i < ORDER_LANES; i++) lanes[i] = INT_MIN;
  for (const int *orders = picker->orders; orders < picker->orders + picker->size;
       orders += ORDER_LANES)
    for (int i = 0; i < ORDER_LANES; i++) lanes[i] = max(orders[i], lanes[i]);
  for (int i = 0; i < ORDER_LANES; i++) best = max(lanes[i], best);
  picker->orders[best & (PLACES - 1)] = INT_MIN;
  picker->left--;
  return picker->steps[best & (PLACES - 1)];
}

static inline bool picker_next_good_capture(Picker *picker, Step *step) {
  while (picker->left) {
    *step = picker_pop_best(picker);
    if (picker_exchange_gains(picker, *step, 0)) return true;
    picker->bad_captures[picker->bad_capture_total++] = *step;
  }
  return false;
}

/* Once only checks are wanted, their order no longer pays for a sort. */
static inline bool picker_next_quiet(Picker *picker, Step *step) {
  if (picker->wanted == WANT_ALL) return picker->left && (*step = picker_pop_best(picker), true);
  while (picker->size > 0) {
    *step = picker->steps[--picker->size];
    if (picker->orders[picker->size] != INT_MIN && picker_may_check(picker, *step)) return true;
  }
  return false;
}

static inline bool picker_next(Picker *picker, Step *step) {
  for (picker->is_killer = false;;) {
    Stage stage = picker->stage;
    if (stage > STAGE_GOOD_CAPTURES && picker->wanted == WANT_GOOD_CAPTURES) return false;
    switch (stage) {
    case STAGE_TABLE:
      picker->stage++;
      *step = picker->table_step;
      if (picker_take(picker, *step)) return true;
      continue;
    case STAGE_LIST_CAPTURES:
      picker_list_captures(picker);
      picker_close_list(picker);
      break;
    case STAGE_GOOD_CAPTURES:
      if (picker_next_good_capture(picker, step)) return true;
      break;
    case STAGE_FIRST_KILLER:
    case STAGE_SECOND_KILLER:
      picker->stage++;
      *step = picker->frame->killers[stage - STAGE_FIRST_KILLER];
      picker->is_killer = picker->wanted == WANT_ALL && picker_take(picker, *step);
      if (picker->is_killer) return true;
      continue;
    case STAGE_LIST_QUIETS:
      picker->size = 0;
      picker_list_quiets(picker);
      picker_close_list(picker);
      break;
    case STAGE_QUIETS:
      if (picker_next_quiet(picker, step)) return true;
      break;
    case STAGE_BAD_CAPTURES:
      if (picker->next_bad_capture == picker->bad_capture_total) return false;
      *step = picker->bad_captures[picker->next_bad_capture++];
      return true;
    }
    picker->stage++;
  }
}
