/* What holds for the moves of every variant. */
#pragma once

#include <assert.h>

#include "stolb/variants/position.h"

enum { MAX_ROLL_MOVES = MAX_DICE * MAX_STEPS };

static inline bool step_is_pass(Step step) { return step.count == 0; }

static inline bool step_equal_but_for_faces(Step a, Step b) {
  return a.from == b.from && a.to == b.to && a.count == b.count;
}

static inline bool move_equal(Move a, Move b) {
  return step_equal_but_for_faces(a.step, b.step) && a.step.faces == b.step.faces &&
         a.roll == b.roll;
}

/* The move must have a face. */
static inline Face move_face(Move move) { return bits_first(move.step.faces); }

static inline Move move_with_face(Step step, Face face, Roll roll) {
  step.faces = (uint8_t)(1U << face);
  return (Move){step, roll};
}

static inline Move move_pass(Roll roll) { return (Move){.roll = roll}; }

/* The faces still to play after a move. */
static inline Roll roll_after_move(Move move, const Rules *rules) {
  if (!rules->dice.play_all || step_is_pass(move.step)) return 0;
  return (Roll)(move.roll - roll_of(move_face(move)));
}

/* If it is equal for two moves of a position, they lead to the same one. */
static inline uint64_t move_child_key(Move move, const Rules *rules) {
  Step step = move.step;
  uint64_t dice = rules->variant->shares_steps ? roll_after_move(move, rules)
                                               : (uint64_t)move.roll << 8 | step.faces;
  return dice << 24 | (uint64_t)step.from << 16 | (uint64_t)step.to << 8 | step.count;
}

static inline bool move_same_child(Move a, Move b, const Rules *rules) {
  return move_child_key(a, rules) == move_child_key(b, rules);
}

/* Whether the move is the first of its turn. */
static inline bool move_starts_turn(Move move, const Rules *rules) {
  return roll_size(move.roll) == rules->dice.count;
}

static inline StepFacts move_facts(const Position *position, Move move) {
  return variant_of(position)->facts(position, move);
}

/* Lists the steps of one of the position's rolls, and counts them. The game is on. */
static inline int position_steps(const Position *position, Roll roll, Step steps[MAX_STEPS]) {
  if (roll == position->turn.roll) return variant_of(position)->steps(position, steps);
  Position thrown = *position;
  thrown.turn.roll = roll;
  return variant_of(position)->steps(&thrown, steps);
}

/* Lists the moves of that roll in the order of their steps, and counts them. There are at most
   MAX_ROLL_MOVES, and without dice MAX_STEPS. */
int position_roll_moves(const Position *position, Roll roll, Move *moves);

static inline void position_make(Position *position, Move move, Undo *undo) {
  variant_of(position)->make(position, move, undo);
}

static inline void position_unmake(Position *position, Step step, const Undo *undo) {
  variant_of(position)->unmake(position, step, undo);
}

static inline void position_play(Position *position, Move move) {
  assert(variant_of(position)->alarm || variant_of(position)->allows(position, move));
  Undo undo;
  position_make(position, move, &undo);
}

/* Lists the legal moves in the byte order of their texts. The caller frees `moves->items`. */
static inline bool position_moves(const Position *position, MoveList *moves, Error *error) {
  moves->size = 0;
  return (!position_has_moves(position) || variant_of(position)->moves(position, moves, error)) &&
         (moves->size ? position_is_sound : position_check)(position, error);
}
