/* Bitboards, for games of at most 8x8. A board sits in the a1 corner: square = 8 * rank + file. */
#pragma once

#include "stolb/variants/shape.h"

enum { MAX_SIDE = TILE_SIDE, NO_SQUARE = SQUARES };

#define FILE_A UINT64_C(0x0101010101010101)
#define FILE_B (FILE_A << 1)
#define FILE_G (FILE_A << 6)
#define FILE_H (FILE_A << 7)
#define EVERY_SQUARE (~UINT64_C(0))

static inline int square_at(int file, int rank) { return MAX_SIDE * rank + file; }
static inline int square_file(Square square) { return square % MAX_SIDE; }
static inline int square_rank(Square square) { return square / MAX_SIDE; }

static inline Bitboard bitboard_area(int files, int ranks) {
  return (square_bit(files) - 1) * FILE_A >> MAX_SIDE * (MAX_SIDE - ranks);
}

/* A displacement, with the squares it can arrive on without wrapping round the grid. */
typedef struct Direction {
  int shift;
  Bitboard arrivals;
} Direction;

/* Straight directions in seat order, so that DIRECTIONS[colour] is forward. Then the diagonal ones:
   DIRECTIONS[4 + colour] is forward and to the right. */
enum { STRAIGHT = 0, DIAGONAL = 4, DIRECTION_COUNT = 8 };
static const Direction DIRECTIONS[DIRECTION_COUNT] = {
    {8, EVERY_SQUARE}, {1, ~FILE_A},  {-8, EVERY_SQUARE}, {-1, ~FILE_H},
    {9, ~FILE_A},      {-7, ~FILE_A}, {-9, ~FILE_H},      {7, ~FILE_H},
};
static const Direction JUMPS[DIRECTION_COUNT] = {
    {17, ~FILE_A},  {10, ~(FILE_A | FILE_B)},  {-6, ~(FILE_A | FILE_B)}, {-15, ~FILE_A},
    {-17, ~FILE_H}, {-10, ~(FILE_G | FILE_H)}, {6, ~(FILE_G | FILE_H)},  {15, ~FILE_H},
};

/* Loops over directions are unrolled so that every shift is a constant. */
ALWAYS_INLINE Bitboard bitboard_shift(Bitboard set, int shift) {
  return shift > 0 ? set << shift : set >> -shift;
}

ALWAYS_INLINE Bitboard bitboard_step(Bitboard set, Direction direction) {
  return bitboard_shift(set, direction.shift) & direction.arrivals;
}

/* One step in each of the directions whose bits are set in `chosen`. */
ALWAYS_INLINE Bitboard bitboard_steps(Bitboard set, const Direction *directions, unsigned chosen) {
  Bitboard reached = 0;
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++)
    if (bits_have(chosen, i)) reached |= bitboard_step(set, directions[i]);
  return reached;
}

enum { STRAIGHT_WAYS = 0x0F, DIAGONAL_WAYS = 0xF0, ALL_WAYS = 0xFF };

/* Slides along the four directions from `first`, up to and including the first obstacle. */
ALWAYS_INLINE Bitboard bitboard_slides(Bitboard set, Bitboard empty, int first) {
  Bitboard reached = 0;
  UNROLL
  for (int i = first; i < first + 4; i++) {
    int shift = DIRECTIONS[i].shift;
    Bitboard free = empty & DIRECTIONS[i].arrivals;
    Bitboard ray = set | (free & bitboard_shift(set, shift));
    free &= bitboard_shift(free, shift);
    ray |= free & bitboard_shift(ray, 2 * shift);
    free &= bitboard_shift(free, 2 * shift);
    ray |= free & bitboard_shift(ray, 4 * shift);
    reached |= bitboard_step(ray, DIRECTIONS[i]);
  }
  return reached;
}
