#include "variants/kremlin/move.h"

/* The squares that the towers bear on, whatever stands there; for the pawn, its captures only. With
   `slide` off, sliders take one step: enough to tell whether they have any. */
ALWAYS_INLINE void find_attacks(const Position *position, Colour colour, Bitboard from,
                                FaceSet faces, bool slide, Bitboard attacks[FACES]) {
  Bitboard empty = board_of(position)->open & ~board_occupied(board_of(position));
  Bitboard straight = bitboard_steps(from, DIRECTIONS, STRAIGHT_WAYS);
  Bitboard diagonal = bitboard_steps(from, DIRECTIONS, DIAGONAL_WAYS);
  attacks[KING] = straight | diagonal;
  if (slide && (faces & STRAIGHT_SLIDERS)) straight = bitboard_slides(from, empty, STRAIGHT);
  if (slide && (faces & DIAGONAL_SLIDERS)) diagonal = bitboard_slides(from, empty, DIAGONAL);
  attacks[QUEEN] = straight | diagonal;
  attacks[ROOK] = straight;
  attacks[BISHOP] = diagonal;
  attacks[KNIGHT] = bits_have(faces, KNIGHT) ? bitboard_steps(from, JUMPS, ALL_WAYS) : 0;
  attacks[PAWN] = bits_have(faces, PAWN)
                      ? bitboard_steps(from, DIRECTIONS,
                                       pawn_directions_of(&position->rules, colour) & DIAGONAL_WAYS)
                      : 0;
  UNROLL
  for (Face face = 0; face < KNIGHT; face++)
    attacks[face] = bits_have(faces, face) ? attacks[face] : 0;
}

ALWAYS_INLINE void find_reach(const Position *position, Colour colour, Bitboard from, FaceSet faces,
                              bool slide, Bitboard reach[FACES]) {
  const Board *board = board_of(position);
  Bitboard enemy = board_occupied(board) & ~board->owned[colour];
  Bitboard quiet =
      board->open & ~(options_of(&position->rules)->stack ? enemy : board_occupied(board));
  find_attacks(position, colour, from, faces, slide, reach);
  UNROLL
  for (Face face = 0; face < PAWN; face++) reach[face] &= quiet | enemy;
  if (!bits_have(faces, PAWN)) return;
  Bitboard ahead = bitboard_steps(from, DIRECTIONS,
                                  pawn_directions_of(&position->rules, colour) & STRAIGHT_WAYS);
  reach[PAWN] = (reach[PAWN] & enemy) | (ahead & quiet);
}

static Bitboard union_of(const Bitboard sets[FACES]) {
  return sets[KING] | sets[QUEEN] | sets[ROOK] | sets[BISHOP] | sets[KNIGHT] | sets[PAWN];
}

ALWAYS_INLINE FaceSet faces_meeting(const Bitboard sets[FACES], Bitboard squares) {
  FaceSet faces = 0;
  UNROLL
  for (Face face = 0; face < FACES; face++) faces |= (FaceSet)((sets[face] & squares) != 0) << face;
  return faces;
}

Bitboard kremlin_attacks(const Position *position, Colour colour, Bitboard attacks[FACES]) {
  find_attacks(position, colour, board_of(position)->owned[colour],
               dice_faces(&position->rules.dice), true, attacks);
  return union_of(attacks);
}

Bitboard kremlin_reach(const Position *position, Colour colour, Bitboard from, FaceSet faces,
                       Bitboard reach[FACES]) {
  find_reach(position, colour, from, faces, true, reach);
  return union_of(reach);
}

FaceSet kremlin_capturing_faces(const Position *position) {
  Colour side = position->turn.side;
  Bitboard own = board_of(position)->owned[side], enemy = board_occupied(board_of(position)) & ~own;
  Bitboard attacks[FACES];
  find_attacks(position, side, own, kremlin_faces(position), true, attacks);
  return faces_meeting(attacks, enemy);
}

Bitboard kremlin_targets(const Position *position, Square from, FaceSet faces, FaceSet forced,
                         Bitboard targets[FACES]) {
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  find_reach(position, side, square_bit(from), faces, true, targets);
  FOR_EACH_BIT (face, forced) targets[face] &= board_occupied(board) & ~board->owned[side];
  return union_of(targets);
}

FaceSet kremlin_able_faces(const Position *position, FaceSet faces) {
  Colour side = position->turn.side;
  Bitboard reach[FACES];
  find_reach(position, side, board_of(position)->owned[side], faces, false, reach);
  return faces_meeting(reach, EVERY_SQUARE);
}

int kremlin_steps(const Position *position, Step steps[MAX_STEPS]) {
  FaceSet faces = kremlin_faces(position), forced = kremlin_forced_faces(position);
  const Board *board = board_of(position);
  int size = 0;
  FOR_EACH_BIT (from, board->owned[position->turn.side]) {
    Bitboard reach[FACES];
    Bitboard targets = kremlin_targets(position, from, faces, forced, reach);
    int height = board->height[from], smallest = smallest_part(position, from);
    FOR_EACH_BIT (to, targets) {
      FaceSet makers = bits_several(faces) ? faces_reaching(reach, to) : faces;
      for (int count = height; count >= smallest; count--)
        steps[size++] = (Step){(uint8_t)from, (uint8_t)to, (uint8_t)count, (uint8_t)makers};
    }
  }
  assert(size < MAX_STEPS);
  return size;
}

bool kremlin_allows(const Position *position, Move move) {
  if (!position_allows_roll(position, move.roll) || !kremlin_has_moves(position)) return false;
  FaceSet faces = roll_faces(move.roll);
  Step step = move.step;
  if (step_is_pass(step)) return !kremlin_able_faces(position, faces);
  if (!bits_have(board_of(position)->owned[position->turn.side], step.from)) return false;
  if (step.count > board_of(position)->height[step.from] ||
      step.count < smallest_part(position, step.from))
    return false;
  Bitboard reach[FACES];
  kremlin_targets(position, step.from, step.faces & faces, kremlin_forced_faces(position), reach);
  return bits_have(reach[move_face(move)], step.to);
}
