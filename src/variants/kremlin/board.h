/* The board: its shape, and the towers on it. */
#pragma once

#include <assert.h>

#include "variants/kremlin/tower.h"

/* Change its towers only through the functions below, which keep the bitboards and the squares in
 * step. */
typedef struct Board {
  Bitboard owned[COLOURS];
  Bitboard tall;   /* towers of two or more */
  Bitboard open;   /* on the board, and not a wall */
  Bitboard centre; /* the four central squares, or none if a side is odd */
  int files, ranks;
  uint8_t height[SQUARES];
  Stack stack[SQUARES];
} Board;

/* A board in 48 bytes with no padding, so that equal boards have equal bytes. */
typedef struct PackedBoard {
  Bitboard open, occupied;
  uint64_t bottoms; /* which of the checkers are bottoms of towers */
  uint64_t checkers[2];
  uint32_t files, ranks;
} PackedBoard;

void board_init(Board *board, int files, int ranks);
int board_checkers(const Board *board);
/* The colours that have a checker on the board, free or not. */
ColourSet board_players(const Board *board);
/* The board must hold at most MAX_CHECKERS. */
PackedBoard board_pack(const Board *board);
void board_unpack(Board *board, const PackedBoard *packed);

static inline Bitboard board_occupied(const Board *board) {
  return board->owned[WHITE] | board->owned[RED] | board->owned[BLACK] | board->owned[GREEN];
}

static inline Tower board_tower(const Board *board, Square square) {
  return (Tower){board->stack[square], board->height[square]};
}

static inline void board_put(Board *board, Square square, Tower tower) {
  Bitboard bit = square_bit(square);
  board->owned[tower_owner(board_tower(board, square))] &= ~bit;
  board->owned[tower_owner(tower)] |= tower.height > 0 ? bit : 0;
  board->tall = (board->tall & ~bit) | (tower.height > 1 ? bit : 0);
  board->stack[square] = tower.stack;
  board->height[square] = (uint8_t)tower.height;
}

/* Carries the top `count` checkers onto another square. Carrying them back undoes it. */
static inline void board_carry(Board *board, Square from, Square to, int count) {
  Tower lifted = board_tower(board, from);
  assert(count > 0 && count <= lifted.height && bits_have(board->open, to));
  board_put(board, from, tower_rest(lifted, count));
  board_put(board, to, tower_cover(board_tower(board, to), tower_top(lifted, count)));
}
