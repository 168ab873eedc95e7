/* How squares stand to each other, as tables for the counting kernels. */
#pragma once

#include "variants/bitboard.h"

/* A relation decides which faces make a step. The first eight are one square in each direction. */
enum { FAR_STRAIGHT = DIRECTION_COUNT, FAR_DIAGONAL, KNIGHT_JUMP, UNRELATED };
enum { NO_DIRECTION = DIRECTION_COUNT };

/* For each file, three maps of a board with twice the ranks, as seen from its middle rank. A square
   with no direction has distance 0. */
enum { RELATION = 0, DIRECTION = 2 * SQUARES, DISTANCE = 4 * SQUARES, MAPS_SIZE = 6 * SQUARES };
extern const uint8_t kremlin_maps[MAX_SIDE * MAPS_SIZE];

/* The real board's part of them, as in maps[DISTANCE + square]. */
static inline const uint8_t *maps_from(Square square) {
  unsigned file = (unsigned)square % MAX_SIDE;
  return kremlin_maps + file * MAPS_SIZE + (~(unsigned)square & (SQUARES - MAX_SIDE));
}

extern const Bitboard kremlin_diagonals[SQUARES][2];
/* By place and line: the set bits in a row above that place, and in the third byte those below. */
extern const uint32_t kremlin_runs[MAX_SIDE][256];

/* A file of the set as a byte, with a bit for each rank. */
ALWAYS_INLINE unsigned file_bits(Bitboard set, unsigned file) {
  return (unsigned)((set >> file & FILE_A) * UINT64_C(0x0102040810204080) >> 56);
}

/* A byte for each of DIRECTIONS: how many squares in a row are in the set, from the next one on. */
ALWAYS_INLINE uint64_t runs_from(Square square, Bitboard set) {
  unsigned file = (unsigned)square % MAX_SIDE, rank = (unsigned)square / MAX_SIDE;
  const uint32_t *by_file = kremlin_runs[file];
  uint32_t straight =
      kremlin_runs[rank][file_bits(set, file)] | by_file[set >> MAX_SIDE * rank & 0xFF] << 8;
  uint32_t diagonal = by_file[(set & kremlin_diagonals[square][0]) * FILE_A >> 56] |
                      by_file[(set & kremlin_diagonals[square][1]) * FILE_A >> 56] << 8;
  return straight | (uint64_t)diagonal << 32;
}
