/* The squares that a piece attacks. Files and diagonals use hyperbola quintessence, and ranks a
   look-up, so the tables are small enough for the preprocessor to compute. */
#pragma once

#include "variants/tavreli/man.h"

/* Each set leaves out the square itself. */
typedef struct SquareMasks {
  _Alignas(64) Bitboard file;
  Bitboard rank, diagonal, antidiagonal;
  Bitboard straight, oblique; /* the first two together, and the second two */
  Bitboard knight, king;
} SquareMasks;

extern const SquareMasks tavreli_masks[SQUARES];
/* By the occupancy of a rank's six inner squares, and the slider's file. */
extern const uint8_t tavreli_rank_attacks[64][MAX_SIDE];

/* Subtraction finds the first blocker above the square, and on the mirrored board the one below. */
ALWAYS_INLINE Bitboard line_attacks(Square square, Bitboard occupied, Bitboard line) {
  Bitboard blockers = occupied & line;
  Bitboard up = blockers - square_bit(square);
  Bitboard down = __builtin_bswap64(blockers) - square_bit(square ^ 56);
  return (up ^ __builtin_bswap64(down)) & line;
}

ALWAYS_INLINE Bitboard rook_attacks(Square square, Bitboard occupied) {
  int start = square & 56;
  Bitboard rank = tavreli_rank_attacks[occupied >> start >> 1 & 63][square & 7];
  return rank << start | line_attacks(square, occupied, tavreli_masks[square].file);
}

ALWAYS_INLINE Bitboard bishop_attacks(Square square, Bitboard occupied) {
  return line_attacks(square, occupied, tavreli_masks[square].diagonal) |
         line_attacks(square, occupied, tavreli_masks[square].antidiagonal);
}

ALWAYS_INLINE Bitboard pawn_pushes(Colour colour, Bitboard pawns) {
  return bitboard_shift(pawns, forward(colour));
}

ALWAYS_INLINE Bitboard west_of(Bitboard set) { return set >> 1 & ~FILE_H; }
ALWAYS_INLINE Bitboard east_of(Bitboard set) { return set << 1 & ~FILE_A; }
ALWAYS_INLINE Bitboard beside(Bitboard set) { return west_of(set) | east_of(set); }

ALWAYS_INLINE Bitboard pawn_attacks(Colour colour, Bitboard pawns) {
  return beside(pawn_pushes(colour, pawns));
}

ALWAYS_INLINE Bitboard kind_attacks(Kind kind, Colour colour, Square square, Bitboard occupied) {
  switch (kind) {
  case KING: return tavreli_masks[square].king;
  case QUEEN: return rook_attacks(square, occupied) | bishop_attacks(square, occupied);
  case ROOK: return rook_attacks(square, occupied);
  case BISHOP: return bishop_attacks(square, occupied);
  case KNIGHT: return tavreli_masks[square].knight;
  case PAWN: return pawn_attacks(colour, square_bit(square));
  case HELGI:
    return rook_attacks(square, occupied) | bishop_attacks(square, occupied) |
           tavreli_masks[square].knight;
  default: return 0;
  }
}

static inline Bitboard man_attacks(Man man, Square square, Bitboard occupied) {
  return kind_attacks(man_kind(man), man_colour(man), square, occupied);
}

/* The squares from `from`, which is left out, through `through` to the edge of the board. Empty if
   the two share no line. */
ALWAYS_INLINE Bitboard ray_through(Square from, Square through) {
  const SquareMasks *a = &tavreli_masks[from], *b = &tavreli_masks[through];
  Bitboard line = (a->file & b->file) | (a->rank & b->rank) | (a->diagonal & b->diagonal) |
                  (a->antidiagonal & b->antidiagonal) |
                  ((a->straight | a->oblique) & square_bit(through));
  Bitboard above = EVERY_SQUARE << from;
  return line & (through > from ? above : ~above);
}

/* Neither end is included. */
ALWAYS_INLINE Bitboard squares_between(Square a, Square b) {
  return ray_through(a, b) & ((EVERY_SQUARE << a) ^ (EVERY_SQUARE << b)) & ~square_bit(b);
}

/* The rest of the ray, past `through`. */
ALWAYS_INLINE Bitboard squares_beyond(Square from, Square through) {
  return ray_through(from, through) &
         (through > from ? ~UINT64_C(1) << through : square_bit(through) - 1);
}
