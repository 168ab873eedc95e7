#include "stolb/move.h"

enum { STRAIGHT_SLIDERS = 1U << QUEEN | 1U << ROOK, DIAGONAL_SLIDERS = 1U << QUEEN | 1U << BISHOP };

/* The squares that the towers bear on, whatever stands there; for the pawn, its captures only. With
   `slide` off, sliders take one step: enough to tell whether they have any. */
ALWAYS_INLINE void find_attacks(const Position *position, int colour, Bitboard from, FaceSet faces,
                                bool slide, Bitboard attacks[FACES]) {
  Bitboard empty = position->board.open & ~board_occupied(&position->board);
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
                                       rules_pawn_ways(&position->rules, colour) & DIAGONAL_WAYS)
                      : 0;
  UNROLL
  for (int face = 0; face < KNIGHT; face++)
    attacks[face] = bits_have(faces, face) ? attacks[face] : 0;
}

ALWAYS_INLINE void find_reach(const Position *position, int colour, Bitboard from, FaceSet faces,
                              bool slide, Bitboard reach[FACES]) {
  const Board *board = &position->board;
  Bitboard prey = board_occupied(board) & ~board->owned[colour];
  Bitboard footing = board->open & ~(position->rules.stack ? prey : board_occupied(board));
  find_attacks(position, colour, from, faces, slide, reach);
  UNROLL
  for (int face = 0; face < PAWN; face++) reach[face] &= footing | prey;
  if (!bits_have(faces, PAWN)) return;
  Bitboard ahead =
      bitboard_steps(from, DIRECTIONS, rules_pawn_ways(&position->rules, colour) & STRAIGHT_WAYS);
  reach[PAWN] = (reach[PAWN] & prey) | (ahead & footing);
}

static Bitboard union_of(const Bitboard sets[FACES]) {
  return sets[KING] | sets[QUEEN] | sets[ROOK] | sets[BISHOP] | sets[KNIGHT] | sets[PAWN];
}

Bitboard position_attacks(const Position *position, int colour, Bitboard attacks[FACES]) {
  find_attacks(position, colour, position->board.owned[colour], rules_faces(&position->rules), true,
               attacks);
  return union_of(attacks);
}

Bitboard position_reach(const Position *position, int colour, Bitboard from, FaceSet faces,
                        Bitboard reach[FACES]) {
  find_reach(position, colour, from, faces, true, reach);
  return union_of(reach);
}

FaceSet position_able_faces(const Position *position, FaceSet faces) {
  int side = position->turn.side;
  Bitboard reach[FACES];
  find_reach(position, side, position->board.owned[side], faces, false, reach);
  FaceSet able = 0;
  UNROLL
  for (int face = 0; face < FACES; face++) able |= (FaceSet)(reach[face] != 0) << face;
  return able;
}

int position_steps(const Position *position, FaceSet faces, Step steps[MAX_STEPS]) {
  const Board *board = &position->board;
  int size = 0;
  FOR_EACH_BIT (from, board->owned[position->turn.side]) {
    Bitboard reach[FACES];
    Bitboard targets =
        position_reach(position, position->turn.side, square_bit(from), faces, reach);
    int height = board->height[from];
    int smallest = position->rules.split ? 1 : height;
    FOR_EACH_BIT (to, targets) {
      FaceSet makers = faces_reaching(reach, to);
      for (int count = height; count >= smallest; count--)
        steps[size++] = (Step){(uint8_t)from, (uint8_t)to, (uint8_t)count, (uint8_t)makers};
    }
  }
  return size;
}

bool position_allows(const Position *position, Move move) {
  const Rules *rules = &position->rules;
  FaceSet faces = roll_faces(move.roll);
  bool throwable = roll_size(move.roll) == rules->dice && !(faces & ~rules_faces(rules));
  if (position->turn.roll ? move.roll != position->turn.roll : !throwable) return false;
  if (!position_has_moves(position)) return false;
  Step step = move.step;
  if (step_is_pass(step)) return !position_able_faces(position, faces);
  if (!bits_have(position->board.owned[position->turn.side], step.from)) return false;
  int height = position->board.height[step.from];
  if (step.count > height || (step.count < height && !rules->split)) return false;
  Bitboard reach[FACES];
  position_reach(position, position->turn.side, square_bit(step.from), step.faces & faces, reach);
  return bits_have(reach[move_face(move)], step.to);
}
