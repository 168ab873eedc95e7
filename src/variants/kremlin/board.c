#include "variants/kremlin/board.h"

void board_init(Board *board, int files, int ranks) {
  *board = (Board){.open = bitboard_area(files, ranks), .files = files, .ranks = ranks};
  if (files % 2 == 0 && ranks % 2 == 0)
    board->centre = UINT64_C(0x0303) << square_at(files / 2 - 1, ranks / 2 - 1);
}

int board_checkers(const Board *board) {
  int checkers = 0;
  for (Square square = 0; square < SQUARES; square++) checkers += board->height[square];
  return checkers;
}

ColourSet board_players(const Board *board) {
  ColourSet players = 0;
  FOR_EACH_BIT (square, board_occupied(board)) {
    Tower tower = board_tower(board, square);
    for (int depth = 0; depth < tower.height; depth++) players |= 1U << tower_colour(tower, depth);
  }
  return players;
}

/* All the towers are piled into one, the first square's on top. */
PackedBoard board_pack(const Board *board) {
  PackedBoard packed = {.open = board->open,
                        .occupied = board_occupied(board),
                        .files = (uint32_t)board->files,
                        .ranks = (uint32_t)board->ranks};
  Tower pile = {0};
  FOR_EACH_BIT (square, packed.occupied) {
    pile = tower_cover(board_tower(board, square), pile);
    packed.bottoms |= UINT64_C(1) << (pile.height - 1);
  }
  packed.checkers[0] = (uint64_t)pile.stack;
  packed.checkers[1] = (uint64_t)(pile.stack >> 64);
  return packed;
}

void board_unpack(Board *board, const PackedBoard *packed) {
  board_init(board, (int)packed->files, (int)packed->ranks);
  board->open = packed->open;
  Tower pile = {(Stack)packed->checkers[1] << 64 | packed->checkers[0], MAX_CHECKERS};
  uint64_t bottoms = packed->bottoms;
  FOR_EACH_BIT (square, packed->occupied) {
    int height = bits_first(bottoms) + 1;
    board_put(board, square, tower_top(pile, height));
    pile = tower_rest(pile, height);
    bottoms = bottoms >> (height - 1) >> 1;
  }
}
