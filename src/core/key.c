/* Hashing positions. */
#include <string.h>

#include "stolb/array.h"
#include "stolb/position.h"
#include "stolb/rng.h"

/* For a given word this permutes the 128-bit state, so no input is forgotten on the way. */
static inline Key absorb(Key key, uint64_t word) {
  uint64_t low = bits_mix(key.low ^ word);
  return (Key){bits_mix(key.high + word) + low, low};
}

Key key_with(Key salt, uint64_t number) { return absorb(salt, number); }

Key position_salt(const Position *position) {
  uint64_t words[sizeof(Rules) / sizeof(uint64_t)];
  memcpy(words, &position->rules, sizeof words);
  Key key = {UINT64_C(0x243F6A8885A308D3), UINT64_C(0x13198A2E03707344)};
  for (int i = 0; i < LENGTH(words); i++) key = absorb(key, words[i]);
  return absorb(absorb(key, position->board.open), board_area(&position->board));
}

/* Reflects the board's files. */
static inline Bitboard reflect(const Board *board, Bitboard set) {
  set = (set >> 1 & FILE_A * 0x55) | (set & FILE_A * 0x55) << 1;
  set = (set >> 2 & FILE_A * 0x33) | (set & FILE_A * 0x33) << 2;
  set = (set >> 4 & FILE_A * 0x0F) | (set & FILE_A * 0x0F) << 4;
  return set >> (MAX_SIDE - board->files);
}

ALWAYS_INLINE Key key_of(const Position *position, Key salt, bool reflected) {
  const Board *board = &position->board;
  Turn turn = position->turn;
  uint64_t counter = position->rules.limit ? turn.counter : 0;
  Key key = absorb(salt, counter << 32 | (uint64_t)turn.roll << 8 | turn.side);
  const Bitboard sets[] = {board_occupied(board), board->owned[RED] | board->owned[GREEN],
                           board->owned[BLACK] | board->owned[GREEN]};
  for (int i = 0; i < LENGTH(sets); i++)
    key = absorb(key, reflected ? reflect(board, sets[i]) : sets[i]);
  FOR_EACH_BIT (square, reflected ? reflect(board, board->tall) : board->tall) {
    enum { CHECKERS_IN_FIRST_WORD = 24 };
    Tower tower = board_tower(
        board, reflected ? square_at(board->files - 1 - square_file(square), square_rank(square))
                         : square);
    key = absorb(key, (uint64_t)tower.stack << 16 | (uint64_t)tower.height << 8 | (uint64_t)square);
    if (tower.height > CHECKERS_IN_FIRST_WORD)
      key = absorb(absorb(key, (uint64_t)tower.stack), (uint64_t)(tower.stack >> 64));
  }
  return key;
}

Key position_key(const Position *position, Key salt) { return key_of(position, salt, false); }

/* Red's and green's pawns would change direction in the mirror, and so would uneven walls. */
Key position_game_key(const Position *position, Key salt) {
  const Board *board = &position->board;
  Bitboard occupied = board_occupied(board);
  bool symmetric = !(position->players & (1U << RED | 1U << GREEN)) &&
                   reflect(board, board->open) == board->open;
  return symmetric && reflect(board, occupied) < occupied ? key_of(position, salt, true)
                                                          : key_of(position, salt, false);
}
