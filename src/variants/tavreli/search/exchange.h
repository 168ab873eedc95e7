/* Static exchange evaluation, for towers. Whoever captures last on a square owns all that was piled
   there, so the stake grows with each capture. A tower attacks with its top piece alone, and then
   with the piece that this uncovers. */
#pragma once

#include "variants/tavreli/legal.h"

typedef struct Exchange {
  const Board *board;
  bool splits;
  Square square;
  Bitboard occupied, attackers[2]; /* the mover's, and the other side's */
  Bitboard split;                  /* the squares whose top is now in `tops` */
  uint8_t tops[SQUARES];
} Exchange;

static inline int exchange_top(const Exchange *exchange, Square from) {
  return bits_have(exchange->split, from) ? exchange->tops[from] : exchange->board->top[from];
}

/* Leaves the slot on top of a square that a part has left. */
ALWAYS_INLINE void exchange_uncover(Exchange *exchange, Colour mover, Square from, int slot) {
  const Board *board = exchange->board;
  Bitboard bit = square_bit(from);
  exchange->attackers[0] &= ~bit;
  exchange->attackers[1] &= ~bit;
  if (slot != NO_SLOT) {
    Man heir = man_on_top(board->men[slot], from);
    exchange->split |= bit;
    exchange->tops[from] = (uint8_t)slot;
    if (bits_have(man_attacks(heir, from, exchange->occupied), exchange->square))
      exchange->attackers[man_colour(heir) != mover] |= bit;
    return;
  }
  exchange->occupied ^= bit;
  Bitboard sliders =
      bits_have(tavreli_masks[from].straight, exchange->square)
          ? rook_attacks(exchange->square, exchange->occupied) & board_straight(board)
          : bishop_attacks(exchange->square, exchange->occupied) & board_oblique(board);
  sliders &= squares_beyond(exchange->square, from);
  exchange->attackers[0] |= sliders & board->owned[mover];
  exchange->attackers[1] |= sliders & board->owned[opponent(mover)];
}

/* The volkhv comes last, since it may only land where nothing can answer. */
ALWAYS_INLINE Square cheapest_attacker(const Exchange *exchange, Bitboard attackers) {
  int least = INT32_MAX;
  FOR_EACH_BIT (from, attackers) {
    Kind kind = man_kind(exchange->board->men[exchange_top(exchange, from)]);
    least = min(least, (kind == KING ? SQUARES : kind_value(kind)) * SQUARES + from);
  }
  return least % SQUARES;
}

/* Moves the least part that it may, and that frees no prisoner, and returns its value. */
ALWAYS_INLINE int exchange_capture(Exchange *exchange, Colour mover, Square from) {
  const Board *board = exchange->board;
  int slot = exchange_top(exchange, from), value = 0;
  Colour owner = man_colour(board->men[slot]);
  do {
    value += kind_value(man_kind(board->men[slot]));
    slot = board->below[slot];
  } while (slot != NO_SLOT && (!exchange->splits || man_colour(board->men[slot]) != owner));
  exchange_uncover(exchange, mover, from, slot);
  return value;
}

/* Whether a step gains at least so many ratniks' worth, if both sides go on capturing on its square
   for as long as that pays. Pins are ignored. */
static inline bool exchange_gains(const Mover *side, Step step, int least) {
  const Board *board = side->board;
  Colour mover = side->side;
  int covered = board->stakes[step.to], carried = board_part_stake(board, step.from, step.count),
      heir = board_slot_under(board, step.from, step.count);
  int balance = (bits_have(board->owned[mover], step.to) ? 0 : covered) - least;
  if (man_colour(board->men[heir]) == opponent(mover))
    balance -= board->stakes[step.from] - carried;
  int pile = covered + carried;
  if (balance < 0 || balance >= pile || bits_have(board->tops[KING], step.from))
    return balance >= 0;

  Exchange exchange;
  exchange.board = board;
  exchange.splits = side->split;
  exchange.square = step.to;
  exchange.occupied = board_occupied(board);
  exchange.split = 0;
  exchange.attackers[0] = board_attackers(board, mover, step.to, exchange.occupied);
  exchange.attackers[1] = board_attackers(board, opponent(mover), step.to, exchange.occupied);
  exchange_uncover(&exchange, mover, step.from, heir);
  /* The side to capture is the one that the balance leaves short. */
  for (bool theirs = true;; theirs = !theirs) {
    if (!exchange.attackers[theirs]) return theirs;
    balance += theirs ? -pile : pile;
    if ((balance >= 0) == theirs) return theirs;
    Square from = cheapest_attacker(&exchange, exchange.attackers[theirs]);
    pile += exchange_capture(&exchange, mover, from);
    if (bits_have(board->tops[KING], from)) return exchange.attackers[!theirs] ? theirs : !theirs;
  }
}
