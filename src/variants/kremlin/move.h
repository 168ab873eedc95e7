/* Generating the moves of Kremlin checkers, and counting them. */
#pragma once

#include "variants/kremlin/position.h"

enum { STRAIGHT_SLIDERS = 1U << QUEEN | 1U << ROOK, DIAGONAL_SLIDERS = 1U << QUEEN | 1U << BISHOP };

/* Which of DIRECTIONS the pawn of a colour takes: straight ones step, diagonal ones capture. */
static inline unsigned pawn_directions_of(const Rules *rules, Colour colour) {
  if (options_of(rules)->pawn_any) return ALL_WAYS;
  return 1U << colour | 1U << (DIAGONAL + colour) | 1U << (DIAGONAL + (colour + 3) % COLOURS);
}

static inline int smallest_part(const Position *position, Square from) {
  return options_of(&position->rules)->split ? 1 : board_of(position)->height[from];
}

/* Where the towers on `from`, all of one colour, can land with each of the faces, and with any.
   It takes no account of capture=must. */
Bitboard kremlin_reach(const Position *position, Colour colour, Bitboard from, FaceSet faces,
                       Bitboard reach[FACES]);
/* Where the colour could capture, were an enemy there, with each face of the die, and with any. */
Bitboard kremlin_attacks(const Position *position, Colour colour, Bitboard attacks[FACES]);

/* The faces of the position's roll with which the side can capture. */
FaceSet kremlin_capturing_faces(const Position *position);

/* The faces that have only their captures. Such a face has a step, so capture=must changes neither
   which faces have one, nor the passes. */
static inline FaceSet kremlin_forced_faces(const Position *position) {
  return options_of(&position->rules)->must_capture ? kremlin_capturing_faces(position) : 0;
}

/* Where one of the side's towers may land with each of the faces, and with any. `forced` is from
   kremlin_forced_faces, which is the same for all the towers. */
Bitboard kremlin_targets(const Position *position, Square from, FaceSet faces, FaceSet forced,
                         Bitboard targets[FACES]);

static inline FaceSet faces_reaching(const Bitboard reach[FACES], Square square) {
  FaceSet faces = 0;
  UNROLL
  for (Face face = 0; face < FACES; face++)
    faces |= (FaceSet)bits_have(reach[face], square) << face;
  return faces;
}

/* Those of the faces with which the side has a step. */
FaceSet kremlin_able_faces(const Position *position, FaceSet faces);

/* These are as in Variant. */
int kremlin_steps(const Position *position, Step steps[MAX_STEPS]);
bool kremlin_moves(const Position *position, MoveList *moves, Error *error);
bool kremlin_allows(const Position *position, Move move);
