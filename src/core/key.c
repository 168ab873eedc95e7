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

Key position_key(const Position *position, Key salt) {
  const Board *board = &position->board;
  Turn turn = position->turn;
  uint64_t counter = position->rules.limit ? turn.counter : 0;
  Key key = absorb(salt, counter << 32 | (uint64_t)turn.roll << 8 | turn.side);
  key = absorb(key, board_occupied(board));
  key = absorb(key, board->owned[RED] | board->owned[GREEN]);
  key = absorb(key, board->owned[BLACK] | board->owned[GREEN]);
  FOR_EACH_BIT (square, board->tall) {
    enum { CHECKERS_IN_FIRST_WORD = 24 };
    Tower tower = board_tower(board, square);
    key = absorb(key, (uint64_t)tower.stack << 16 | (uint64_t)tower.height << 8 | (uint64_t)square);
    if (tower.height > CHECKERS_IN_FIRST_WORD)
      key = absorb(absorb(key, (uint64_t)tower.stack), (uint64_t)(tower.stack >> 64));
  }
  return key;
}
