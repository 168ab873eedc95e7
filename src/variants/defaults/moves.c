/* What follows from a game's steps, and from making them. */
#include <stdlib.h>

#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static Key board_key(const Position *position, Key salt, uint64_t counter) {
  Key key =
      key_with(salt, counter << 32 | (uint64_t)position->turn.roll << 8 | position->turn.side);
  return key_with_bytes(key, position->board, variant_of(position)->board_size);
}

Key default_key(const Position *position, Key salt, bool symmetric) {
  (void)symmetric;
  bool counts = position->rules.limit || variant_of(position)->counts_turns;
  return board_key(position, salt, counts ? position->turn.counter : 0);
}

uint64_t default_repetition_key(const Position *position) {
  return board_key(position, (Key){0}, 0).high;
}

bool default_has_moves(const Position *position) {
  return position->players && !position_outcome(position).ending;
}

void default_prepare_undo(const Position *position, Undo *undo) {
  undo->turn = position->turn;
  undo->players = position->players;
  memcpy(undo->board, position->board, variant_of(position)->board_size);
}

void default_unmake(Position *position, Step step, const Undo *undo) {
  (void)step;
  position->turn = undo->turn;
  position->players = undo->players;
  memcpy(position->board, undo->board, variant_of(position)->board_size);
}

typedef struct SpeltMove {
  MoveText text;
  Move move;
} SpeltMove;

bool default_moves(const Position *position, MoveList *moves, Error *error) {
  Chance rolls[MAX_ROLLS];
  for (int i = position_rolls(position, rolls); i-- > 0;) {
    if (!array_make_room(moves, moves->size + MAX_ROLL_MOVES, error)) return false;
    moves->size += (size_t)position_roll_moves(position, rolls[i].roll, moves->items + moves->size);
  }
  SCOPED SpeltMove *spelt = allocate(moves->size * sizeof *spelt, error);
  if (!spelt) return false;
  for (size_t i = 0; i < moves->size; i++)
    spelt[i] = (SpeltMove){move_text(position, moves->items[i]), moves->items[i]};
  qsort(spelt, moves->size, sizeof *spelt, text_compare);
  for (size_t i = 0; i < moves->size; i++) moves->items[i] = spelt[i].move;
  return true;
}

bool default_allows(const Position *position, Move move) {
  if (!position_allows_roll(position, move.roll) || !position_has_moves(position)) return false;
  Move moves[MAX_ROLL_MOVES];
  for (int i = position_roll_moves(position, move.roll, moves); i-- > 0;)
    if (move_equal(moves[i], move)) return true;
  return false;
}
