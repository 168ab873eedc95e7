#include "stolb/branch.h"

int position_branches(const Position *position, Branch branches[MAX_BRANCHES]) {
  FaceSet faces = position_faces(position), able = 0;
  Step steps[MAX_STEPS];
  int step_count = position_steps(position, faces, steps);
  bool last = position_on_last_move(position);
  int blank = position_blank_dice(position);
  int rolls = last ? position_rolls_per_face(position) : 1;
  Roll blank_left = last || !blank ? 0 : (Roll)((blank - 1) * roll_of(BLANK));
  int size = 0;
  for (int i = 0; i < step_count; i++) {
    Step step = steps[i];
    able |= step.faces;
    if (last || blank) {
      branches[size++] = (Branch){step, blank_left, (uint16_t)(bits_count(step.faces) * rolls)};
      continue;
    }
    FOR_EACH_BIT (face, step.faces)
      branches[size++] = (Branch){step, (Roll)(position->turn.roll - roll_of(face)), 1};
  }
  int passes = position_passes(position, bits_count(faces & ~able));
  if (passes) branches[size++] = (Branch){.weight = (uint16_t)passes};
  return size;
}

/* The squares on which a lifted part ends the game: that of the last enemy tower, the last of
   the citadel, or any, if lifting it completes another side's citadel. */
static Bitboard deciding_squares(const Position *position, int from, int count) {
  const Board *board = &position->board;
  int side = position->turn.side;
  Tower rest = tower_rest(board_tower(board, from), count);
  int heir = rest.height ? tower_owner(rest) : side;
  Bitboard prey = board_occupied(board) & ~board->owned[side];
  Bitboard deciding = heir == side && !bits_several(prey) ? prey : 0;
  if (!position->rules.citadel) return deciding;
  Bitboard lacking = board->centre & ~board->owned[side];
  if (rest.height == 0 || heir != side) lacking |= board->centre & square_bit(from);
  if (!bits_several(lacking)) deciding |= lacking;
  if (heir != side && (board->centre & ~board->owned[heir]) == square_bit(from))
    deciding |= ~board->centre;
  return deciding;
}

uint64_t position_count_endings(const Position *position) {
  const Board *board = &position->board;
  int endings = 0;
  FOR_EACH_BIT (from, board->owned[position->turn.side]) {
    Bitboard reach[FACES];
    position_reach(position, position->turn.side, square_bit(from), position_faces(position),
                   reach);
    for (int count = position->rules.split ? 1 : board->height[from]; count <= board->height[from];
         count++)
      FOR_EACH_BIT (to, deciding_squares(position, from, count))
        endings += bits_count(faces_reaching(reach, to));
  }
  return (uint64_t)endings * (uint64_t)position_rolls_per_face(position);
}
