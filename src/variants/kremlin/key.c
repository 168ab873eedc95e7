/* Hashing positions. */
#include "variants/kremlin/position.h"

/* Reflects the board's files. */
static inline Bitboard reflect(const Board *board, Bitboard set) {
  set = (set >> 1 & FILE_A * 0x55) | (set & FILE_A * 0x55) << 1;
  set = (set >> 2 & FILE_A * 0x33) | (set & FILE_A * 0x33) << 2;
  set = (set >> 4 & FILE_A * 0x0F) | (set & FILE_A * 0x0F) << 4;
  return set >> (MAX_SIDE - board->files);
}

ALWAYS_INLINE Key key_of(const Position *position, Key salt, bool reflected) {
  const Board *board = board_of(position);
  Turn turn = position->turn;
  uint64_t counter = position->rules.limit ? turn.counter : 0;
  Key key = key_with(salt, counter << 32 | (uint64_t)turn.roll << 8 | turn.side);
  const Bitboard sets[] = {board_occupied(board), board->owned[BLACK] | board->owned[GREEN],
                           board->owned[RED] | board->owned[GREEN]};
  UNROLL
  for (int i = 0; i < LENGTH(sets); i++)
    if (i < 2 || sets[i]) key = key_with(key, reflected ? reflect(board, sets[i]) : sets[i]);
  FOR_EACH_BIT (square, reflected ? reflect(board, board->tall) : board->tall) {
    enum { CHECKERS_IN_FIRST_WORD = 24 };
    Tower tower = board_tower(
        board, reflected ? square_at(board->files - 1 - square_file(square), square_rank(square))
                         : square);
    key =
        key_with(key, (uint64_t)tower.stack << 16 | (uint64_t)tower.height << 8 | (uint64_t)square);
    if (tower.height > CHECKERS_IN_FIRST_WORD)
      key = key_with(key_with(key, (uint64_t)tower.stack), (uint64_t)(tower.stack >> 64));
  }
  return key;
}

/* Red's and green's pawns would change direction in the mirror, and so would uneven walls. */
Key kremlin_key(const Position *position, Key salt, bool symmetric) {
  const Board *board = board_of(position);
  Bitboard occupied = board_occupied(board);
  symmetric = symmetric && !(position->players & (1U << RED | 1U << GREEN)) &&
              reflect(board, board->open) == board->open;
  Bitboard reflected = reflect(board, occupied);
  if (!symmetric || reflected > occupied) return key_of(position, salt, false);
  Key mirrored = key_of(position, salt, true);
  if (reflected < occupied) return mirrored;
  Key plain = key_of(position, salt, false);
  return plain.low < mirrored.low ? plain : mirrored;
}
