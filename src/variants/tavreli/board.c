/* Whole towers and whole boards. */
#include "variants/tavreli/board.h"

void tavreli_board_clear(Board *board) {
  memset(board, 0, sizeof *board);
  memset(board->top, NO_SLOT, sizeof board->top);
  board->tops[NO_KIND] = board->owned[NO_COLOUR] = EVERY_SQUARE;
  board->men[NO_SLOT] = NO_MAN;
  board->passed = NO_SQUARE;
}

Tower tavreli_board_tower(const Board *board, Square square) {
  Tower tower = {.height = board->height[square], .unmoved = bits_have(board->unmoved, square)};
  int level = tower.height;
  for (int slot = board->top[square]; slot != NO_SLOT; slot = board->below[slot])
    tower.men[--level] = board->men[slot];
  return tower;
}

void tavreli_board_put(Board *board, Square square, const Tower *tower) {
  Man old = board_top(board, square);
  for (int slot = board->top[square]; slot != NO_SLOT; slot = board->below[slot])
    board->used_slots ^= UINT64_C(1) << slot;
  board->top[square] = NO_SLOT;
  assert(board_men(board) + tower->height <= SLOTS);
  for (int level = 0; level < tower->height; level++) {
    int slot = bits_first(~board->used_slots);
    board->used_slots |= UINT64_C(1) << slot;
    board->men[slot] = tower->men[level];
    board->below[slot] = board->top[square];
    board->top[square] = (uint8_t)slot;
  }
  board_summarise(board, square);
  board->unmoved = (board->unmoved & ~square_bit(square)) | (Bitboard)tower->unmoved << square;
  board_show(board, square, old, board_top(board, square));
  board_set_height(board, square, tower->height);
}

PackedBoard tavreli_board_pack(const Board *board) {
  assert(board_men(board) <= MAX_MEN);
  PackedBoard packed = {board_occupied(board), board->unmoved, .passed = board->passed};
  int size = 0;
  FOR_EACH_BIT (square, packed.occupied)
    for (int slot = board->top[square]; slot != NO_SLOT; slot = board->below[slot]) {
      packed.bottoms |= (uint32_t)(board->below[slot] == NO_SLOT) << size;
      packed.men[size++] = board->men[slot];
    }
  return packed;
}

void tavreli_board_unpack(Board *board, const PackedBoard *packed) {
  tavreli_board_clear(board);
  int next = 0;
  FOR_EACH_BIT (square, packed->occupied) {
    Tower tower = {.height = bits_first(packed->bottoms >> next) + 1,
                   .unmoved = bits_have(packed->unmoved, square)};
    for (int level = tower.height; level-- > 0;) tower.men[level] = packed->men[next++];
    tavreli_board_put(board, square, &tower);
  }
  board->passed = (uint8_t)packed->passed;
}

static bool corner_may_castle(const Board *board, Square corner) {
  Colour colour = square_rank(corner) == 0 ? WHITE : BLACK;
  Square home = king_home(colour);
  return board->height[home] == 1 && man_is(board_top(board, home), colour, KING) &&
         board->height[corner] > 0 &&
         board_heir(board, corner, board->height[corner] - 1) == man_of(colour, ROOK, NO_KIND);
}

Bitboard tavreli_board_castling_corners(const Board *board) {
  Bitboard corners = 0;
  FOR_EACH_BIT (corner, CORNERS) corners |= (Bitboard)corner_may_castle(board, corner) << corner;
  return corners;
}
