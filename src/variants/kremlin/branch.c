/* Listing branches, and counting them and the endings without a list. */
#include "variants/kremlin/branch.h"
#include "variants/kremlin/move.h"

enum { SLIDERS = 1U << ROOK | 1U << BISHOP, STEPPERS = 1U << KING | 1U << PAWN };

int kremlin_branches(const Position *position, Branch *branches) {
  assert(kremlin_has_moves(position));
  FaceSet faces = kremlin_faces(position), able = 0;
  Step steps[MAX_STEPS];
  int step_count = kremlin_steps(position, steps);
  bool last = position_on_last_move(position);
  int blank = position_blank_dice(position);
  int rolls = last ? position_rolls_per_face(position) : 1;
  Roll roll = blank ? (Roll)(blank * roll_of(BLANK)) : position->turn.roll;
  int size = 0;
  for (int i = 0; i < step_count; i++) {
    Step step = steps[i];
    able |= step.faces;
    int ways = bits_several(step.faces) ? bits_count(step.faces) : 1;
    if (last || blank)
      branches[size++] = (Branch){{step, roll}, (uint16_t)(ways * rolls)};
    else
      FOR_EACH_BIT (face, step.faces)
        branches[size++] = (Branch){move_with_face(step, face, roll), 1};
  }
  int passes = able == faces ? 0 : position_passes(position, bits_count(faces & ~able));
  if (passes) branches[size++] = (Branch){.weight = (uint16_t)passes};
  return size;
}

/* A subset of the faces that makes all their steps, and no step twice; empty if there is none. */
static FaceSet disjoint_faces(FaceSet faces) {
  if (bits_have(faces, QUEEN)) faces &= ~(SLIDERS | STEPPERS);
  if ((faces & SLIDERS) == SLIDERS) faces &= ~STEPPERS;
  if (bits_have(faces, KING)) faces &= ~(1U << PAWN);
  return (faces & SLIDERS) && (faces & STEPPERS) ? 0 : faces;
}

/* Counts the moves under one die with these faces, so that every weight is 1. Where the turn goes
   on, two blank dice keep the same side on move. */
static uint64_t count_with_faces(const Counter *counter, Position *position, FaceSet faces,
                                 int depth) {
  Dice dice = position->rules.dice;
  Turn turn = position->turn;
  position->turn.roll =
      depth == 1 || position_on_last_move(position) ? 0 : (Roll)(2 * roll_of(BLANK));
  position->rules.dice.count = 1;
  for (Face face = 0; face < FACES; face++)
    position->rules.dice.sides[face] = bits_have(faces, face);
  uint64_t moves = counter->count(position, depth);
  position->rules.dice = dice;
  position->turn = turn;
  return moves;
}

/* Under a die whose faces share no step, and where nobody passes, each branch is one move; and
   moves are what a kernel counts. */
uint64_t kremlin_count_branches(Position *position, int depth, const Counter *counter) {
  FaceSet faces = kremlin_faces(position), stuck = faces & ~kremlin_able_faces(position, faces);
  /* Under capture=must no face stands for another: a queen may be forced while a rook is free. */
  bool faces_differ = options_of(&position->rules)->must_capture && bits_several(faces);
  FaceSet disjoint = position_blank_dice(position) && !faces_differ ? disjoint_faces(faces) : 0;
  if (depth == 1 && disjoint && !(stuck & disjoint))
    return count_with_faces(counter, position, disjoint, 1) + (stuck != 0);
  if (depth == 2 && disjoint && !stuck && counter->tally(position, 2).of[PASSES] == 0)
    return count_with_faces(counter, position, disjoint, 2);
  Branch branches[MAX_BRANCHES];
  int size = kremlin_branches(position, branches);
  uint64_t below = 0;
  for (int i = 0; depth == 2 && i < size; i++) {
    Turn before = kremlin_make(position, branches[i].move.step,
                               kremlin_roll_after(branches[i].move, &position->rules));
    below += kremlin_has_moves(position) ? kremlin_count_branches(position, 1, counter) : 0;
    kremlin_unmake(position, branches[i].move.step, before);
  }
  return depth == 2 ? below : (uint64_t)size;
}

/* The squares on which a lifted part ends the game: that of the last enemy tower, the last of
   the citadel, or any, if lifting it completes another side's citadel. */
static Bitboard deciding_squares(const Position *position, Square from, int count) {
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  Tower rest = tower_rest(board_tower(board, from), count);
  Colour heir = rest.height ? tower_owner(rest) : side;
  Bitboard enemy = board_occupied(board) & ~board->owned[side];
  Bitboard deciding = heir == side && !bits_several(enemy) ? enemy : 0;
  if (!options_of(&position->rules)->citadel) return deciding;
  Bitboard lacking = board->centre & ~board->owned[side];
  if (rest.height == 0 || heir != side) lacking |= board->centre & square_bit(from);
  if (!bits_several(lacking)) deciding |= lacking;
  if (heir != side && (board->centre & ~board->owned[heir]) == square_bit(from))
    deciding |= ~board->centre;
  return deciding;
}

int kremlin_count_endings(const Position *position) {
  const Board *board = board_of(position);
  FaceSet forced = kremlin_forced_faces(position);
  int endings = 0;
  FOR_EACH_BIT (from, board->owned[position->turn.side]) {
    Bitboard reach[FACES];
    kremlin_targets(position, from, kremlin_faces(position), forced, reach);
    for (int count = smallest_part(position, from); count <= board->height[from]; count++)
      FOR_EACH_BIT (to, deciding_squares(position, from, count))
        endings += bits_count(faces_reaching(reach, to));
  }
  return endings;
}
