/* The squares of any board.

   A board is made of up to four tiles of 8x8, each numbered as a bitboard is. So on a board that
   fits the first tile, as those of the built-in games do, a square is its own index in a bitboard.
 */
#pragma once

#include <string.h>

#include "stolb/base/bits.h"

typedef int Square;
typedef uint64_t Bitboard;

enum { TILE_SIDE = 8, SQUARES = 64, TILES = 4, ALL_SQUARES = TILES * SQUARES, NOWHERE = -1 };
enum { SMALLEST_SIDE = 2, LARGEST_SIDE = 12 };

static inline Square square_of(int file, int rank) {
  return (file & 7) | (rank & 7) << 3 | (file & 8) << 3 | (rank & 8) << 4;
}

static inline int file_of(Square square) { return (square & 7) | (square >> 3 & 8); }
static inline int rank_of(Square square) { return (square >> 3 & 7) | (square >> 4 & 8); }

/* Of the first tile. */
static inline Bitboard square_bit(Square square) { return UINT64_C(1) << square; }

typedef struct SquareSet {
  Bitboard tiles[TILES];
} SquareSet;

static inline bool set_has(const SquareSet *set, Square square) {
  return bits_have(set->tiles[square / SQUARES], square % SQUARES);
}

static inline void set_add(SquareSet *set, Square square) {
  set->tiles[square / SQUARES] |= square_bit(square % SQUARES);
}

static inline bool set_equal(SquareSet a, SquareSet b) { return memcmp(&a, &b, sizeof a) == 0; }

static inline int set_size(SquareSet set) {
  int size = 0;
  for (int tile = 0; tile < TILES; tile++) size += bits_count(set.tiles[tile]);
  return size;
}

/* Removes the lowest square and returns it; NOWHERE if there is none. */
static inline Square set_take(SquareSet *set) {
  for (int tile = 0; tile < TILES; tile++) {
    Bitboard bits = set->tiles[tile];
    set->tiles[tile] &= bits - 1;
    if (bits) return SQUARES * tile + bits_first(bits);
  }
  return NOWHERE;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `square` is a name being declared.
#define FOR_EACH_SQUARE(square, set)                                                               \
  for (SquareSet square##_set = (set), *square##_left = &square##_set; square##_left;              \
       square##_left = NULL)                                                                       \
    for (Square square; (square = set_take(square##_left)) != NOWHERE;)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct Shape {
  int files, ranks;
  SquareSet open; /* on the board, and not a wall */
  SquareSet occupied;
  bool has_citadel; /* the four central squares are marked, since holding them all wins */
} Shape;

/* The squares of the board, walls too. */
SquareSet shape_area(Shape shape);

/* Whatever stands on them. */
static inline bool shape_equal(Shape a, Shape b) {
  return a.files == b.files && a.ranks == b.ranks && set_equal(a.open, b.open);
}
