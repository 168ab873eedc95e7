/* Generating and making moves. */
#pragma once

#include <stddef.h>

#include "stolb/position.h"

/* What happens on the board. Several faces may make one step. A pass has count 0. */
typedef struct Step {
  uint8_t from, to, count;
  uint8_t faces;
} Step;

/* Each checker is the bottom of one part that can move, to at most 27 squares as a queen and 8 as a
   knight. The spare place is for a pass. */
enum { MAX_STEPS = MAX_CHECKERS * (27 + 8) + 1 };

typedef struct Move {
  Step step; /* with one face, or none for a pass */
  Roll roll; /* the faces still to play before the move, whether or not they were thrown already */
} Move;

typedef struct MoveList {
  Move *items;
  size_t size, capacity;
} MoveList;

static inline bool step_is_pass(Step step) { return step.count == 0; }
static inline int move_face(Move move) { return bits_first(move.step.faces); }

static inline bool step_same_way(Step a, Step b) {
  return a.from == b.from && a.to == b.to && a.count == b.count;
}

static inline bool move_equal(Move a, Move b) {
  return step_same_way(a.step, b.step) && a.step.faces == b.step.faces && a.roll == b.roll;
}

static inline Move move_make(Step step, int face, Roll roll) {
  step.faces = (uint8_t)(1U << face);
  return (Move){step, roll};
}

static inline Move move_pass(Roll roll) { return (Move){.roll = roll}; }

/* Where the towers on `from`, all of one colour, can land with each of the faces, and with any. */
Bitboard position_reach(const Position *position, int colour, Bitboard from, FaceSet faces,
                        Bitboard reach[FACES]);
/* Where the colour could capture, were an enemy there, with each face of the die, and with any. */
Bitboard position_attacks(const Position *position, int colour, Bitboard attacks[FACES]);

static inline FaceSet faces_reaching(const Bitboard reach[FACES], int square) {
  FaceSet faces = 0;
  UNROLL
  for (int face = 0; face < FACES; face++) faces |= (FaceSet)bits_have(reach[face], square) << face;
  return faces;
}

/* Those of the faces with which the side has a step. */
FaceSet position_able_faces(const Position *position, FaceSet faces);
/* Lists the side's distinct steps with these faces, and returns how many. The game must be on. */
int position_steps(const Position *position, FaceSet faces, Step steps[MAX_STEPS]);
bool position_allows(const Position *position, Move move);

/* The faces still to play after a move. */
static inline Roll move_leaves(Move move, const Rules *rules) {
  if (!rules->play_all || step_is_pass(move.step)) return 0;
  return (Roll)(move.roll - roll_of(move_face(move)));
}

/* Equal for two moves of a position if they lead to the same one. */
static inline uint64_t move_effect(Move move, const Rules *rules) {
  Step step = move.step;
  return (uint64_t)move_leaves(move, rules) << 24 | (uint64_t)step.from << 16 |
         (uint64_t)step.to << 8 | step.count;
}

/* Makes a step after which `left` is still to play. Returns what position_retreat needs. */
static inline Turn position_advance(Position *position, Step step, Roll left) {
  Turn before = position->turn;
  if (!step_is_pass(step)) board_carry(&position->board, step.from, step.to, step.count);
  if (left && position_ending(position) == ENDING_NONE) {
    position->turn.roll = left;
  } else {
    position->turn = (Turn){.counter = before.counter + (before.counter < MAX_TURNS),
                            .side = (uint8_t)position_next_side(position, before.side)};
  }
  return before;
}

static inline void position_retreat(Position *position, Step step, Turn before) {
  if (!step_is_pass(step)) board_carry(&position->board, step.to, step.from, step.count);
  position->turn = before;
}

static inline Turn position_play(Position *position, Move move) {
  return position_advance(position, move.step, move_leaves(move, &position->rules));
}

/* What a step does, judged before it is made. */
static inline bool step_captures(Step step, const Position *position) {
  const Board *board = &position->board;
  return !step_is_pass(step) &&
         bits_have(board_occupied(board) & ~board->owned[position->turn.side], step.to);
}

static inline bool step_splits(Step step, const Position *position) {
  return !step_is_pass(step) && step.count < position->board.height[step.from];
}

static inline bool step_releases(Step step, const Position *position) {
  return step_splits(step, position) &&
         tower_colour(board_tower(&position->board, step.from), step.count) != position->turn.side;
}
