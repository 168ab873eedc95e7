/* The game tree as a count sees it: moves that lead to the same subtree are one weighted branch.

   With play=one, a step's subtree depends on neither its face nor its roll. With play=all it
   depends on the faces left. But the rolls of k dice that hold a face, less that face, are exactly
   the rolls of k - 1 dice. So a count never throws the dice: it keeps them blank, and a position
   with blank dice stands for the sum of the positions with each roll of that many. */
#pragma once

#include "variants/kremlin/position.h"

/* A seventh face in a Roll, seen only inside counts. */
enum { BLANK = FACES };

/* A thrown roll with play=all gives a step one branch for each of its faces. */
enum { MAX_BRANCHES = MAX_DICE * MAX_STEPS };

/* The distinct rolls of so many dice over so many faces. */
static inline int rolls_possible(int faces, int dice) {
  static const uint8_t MULTISETS[MAX_DICE + 1][FACES + 1] = {{1, 1, 1, 1, 1, 1, 1},
                                                             {0, 1, 2, 3, 4, 5, 6},
                                                             {0, 1, 3, 6, 10, 15, 21},
                                                             {0, 1, 4, 10, 20, 35, 56}};
  return MULTISETS[dice][faces];
}

/* How many dice are blank; 0 if the roll is thrown. */
static inline int position_blank_dice(const Position *position) {
  return position->turn.roll ? roll_count(position->turn.roll, BLANK) : position->rules.dice.count;
}

/* In how many of the position's rolls one of its faces appears. */
static inline int position_rolls_per_face(const Position *position) {
  int blank = position_blank_dice(position);
  return blank ? rolls_possible(bits_count(dice_faces(&position->rules.dice)), blank - 1) : 1;
}

/* How many of the position's rolls must pass when `stuck` of its faces have no step. */
static inline int position_passes(const Position *position, int stuck) {
  int blank = position_blank_dice(position);
  return blank ? rolls_possible(stuck, blank) : stuck == bits_count(kremlin_faces(position));
}

/* As roll_after_move, but a move with blank dice uses one of those up. */
static inline Roll kremlin_roll_after(Move move, const Rules *rules) {
  return rules->dice.play_all && roll_count(move.roll, BLANK) && !step_is_pass(move.step)
             ? (Roll)(move.roll - roll_of(BLANK))
             : roll_after_move(move, rules);
}

/* How many of the position's steps end the game on the board, by capture or citadel. Each counts
   once for each of its faces. */
int kremlin_count_endings(const Position *position);

/* These are as in Variant. */
int kremlin_branches(const Position *position, Branch *branches);
uint64_t kremlin_count_branches(Position *position, int depth, const Counter *counter);
