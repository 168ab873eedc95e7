/* Counting by listing the moves. Each of them is a branch of its own. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"

int default_branches(const Position *position, Branch *branches) {
  Chance rolls[MAX_ROLLS];
  Move moves[MAX_ROLL_MOVES];
  int size = 0;
  for (int i = 0, total = position_rolls(position, rolls); i < total; i++)
    for (int j = 0, listed = position_roll_moves(position, rolls[i].roll, moves); j < listed; j++)
      branches[size++] = (Branch){moves[j], 1};
  return size;
}

static void add_last_move(Position *position, Move move, Tally *tally) {
  StepFacts facts = move_facts(position, move);
  Undo undo;
  tally->of[CAPTURES] += facts.captured != NOBODY;
  tally->of[SPLITS] += facts.count < facts.height;
  tally->of[RELEASES] += facts.freed != NOBODY;
  tally->of[PASSES] += step_is_pass(move.step);
  position_make(position, move, &undo);
  tally->of[ENDINGS] += position_outcome(position).ending != 0;
  position_unmake(position, move.step, &undo);
}

static void add_moves(Position *position, int depth, bool by_kind, Tally *tally) {
  Chance rolls[MAX_ROLLS];
  Move moves[MAX_ROLL_MOVES];
  for (int i = position_rolls(position, rolls); i-- > 0;) {
    int size = position_roll_moves(position, rolls[i].roll, moves);
    if (depth == 1) tally->of[NODES] += (uint64_t)size;
    for (int j = 0; depth == 1 && by_kind && j < size; j++)
      add_last_move(position, moves[j], tally);
    for (int j = 0; depth > 1 && j < size; j++) {
      Undo undo;
      position_make(position, moves[j], &undo);
      if (position_has_moves(position)) add_moves(position, depth - 1, by_kind, tally);
      position_unmake(position, moves[j].step, &undo);
    }
  }
}

static uint64_t count(Position *position, int depth) {
  Tally tally = {0};
  add_moves(position, depth, false, &tally);
  return tally.of[NODES];
}

static Tally count_by_kind(Position *position, int depth) {
  Tally tally = {0};
  add_moves(position, depth, true, &tally);
  return tally;
}

const Counter DEFAULT_COUNTER = {count, count_by_kind};
