/* Legal move generation, from check and pin masks. No move is made to see whether it is legal.

   The unit is a lift: a top part of a tower, with the squares where it may land. Only a whole tower
   can be pinned, since a split leaves its square occupied. But a split shows an heir, and if that
   attacks the volkhv, the part must land between the two. */
#pragma once

#include "variants/tavreli/position.h"

typedef struct Lift {
  Bitboard targets;
  Square from;
  int count;
} Lift;

static inline Step lift_step(const Lift *lift, Square to) {
  return (Step){(uint8_t)lift->from, (uint8_t)to, (uint8_t)lift->count};
}

/* Each piece is the bottom of one part. A part reaches at most 27 squares as a queen and 8 as a
   knight, and a volkhv's 8 steps and 2 castlings are fewer. */
enum { MAX_LIFTS = MAX_MEN, MAX_TARGETS = 27 + 8 };
_Static_assert(MAX_STEPS >= MAX_LIFTS * MAX_TARGETS, "a list of steps holds any position's");

/* What limits the moves of one side. */
typedef struct Mover {
  const Board *board;
  bool split, stack, leap;
  Colour side;
  Square king;
  Bitboard occupied, own, enemy;
  Bitboard open; /* where the rules let a part land */
  Bitboard checkers, pinned;
  Bitboard evasions; /* where landing ends a check; every square if there is none */
  Bitboard behind;   /* the rays of the sliders that check, carried on past the volkhv */
} Mover;

/* The enemy sliders that would attack the volkhv on an empty board. */
ALWAYS_INLINE Bitboard mover_snipers(const Mover *mover) {
  const SquareMasks *masks = &tavreli_masks[mover->king];
  return mover->enemy & ((masks->straight & board_straight(mover->board)) |
                         (masks->oblique & board_oblique(mover->board)));
}

ALWAYS_INLINE void find_checks_and_pins(Mover *mover) {
  const Board *board = mover->board;
  Bitboard blocks = 0;
  mover->checkers =
      mover->enemy & ((tavreli_masks[mover->king].knight & board_jumpers(board)) |
                      (pawn_attacks(mover->side, square_bit(mover->king)) & board->tops[PAWN]));
  FOR_EACH_BIT (sniper, mover_snipers(mover)) {
    Bitboard between = squares_between(mover->king, sniper), blockers = between & mover->occupied;
    if (!bits_several(blockers)) mover->pinned |= blockers & mover->own;
    if (blockers) continue;
    mover->checkers |= square_bit(sniper);
    mover->behind |= ray_through(sniper, mover->king);
    blocks = between;
  }
  if (mover->checkers)
    mover->evasions = bits_several(mover->checkers) ? 0 : mover->checkers | blocks;
}

/* The other volkhv is never attacked, so `open` need not leave it out. */
ALWAYS_INLINE Mover mover_of(const Board *board, const Options *options, Colour side) {
  Mover mover = {board,
                 options->split,
                 options->stack,
                 options->leap,
                 side,
                 .king = board_king(board, side),
                 .occupied = board_occupied(board),
                 .own = board->owned[side],
                 .enemy = board->owned[opponent(side)],
                 .evasions = EVERY_SQUARE};
  mover.open = mover.stack ? ~square_bit(mover.king) : ~mover.own;
  find_checks_and_pins(&mover);
  return mover;
}

static inline Mover position_mover(const Position *position) {
  return mover_of(board_of(position), options_of(&position->rules), position->turn.side);
}

/* Where a ratnik's step forward may end. */
ALWAYS_INLINE Bitboard push_room(const Mover *mover) { return mover->open & ~mover->enemy; }

ALWAYS_INLINE Bitboard single_steps(const Mover *mover, Bitboard pawns) {
  return pawn_pushes(mover->side, pawns) & push_room(mover);
}

ALWAYS_INLINE Bitboard double_steps(const Mover *mover, Bitboard pawns) {
  Bitboard fresh = pawns & mover->board->unmoved & ~mover->board->tall;
  Bitboard crossed =
      pawn_pushes(mover->side, fresh) & ~(mover->leap ? mover->enemy : mover->occupied);
  return single_steps(mover, crossed);
}

/* Where a tower lands if its volkhv is no concern. Castling and en passant are left out. */
ALWAYS_INLINE Bitboard pseudo_targets(const Mover *mover, Kind kind, Square from) {
  Bitboard attacks = kind_attacks(kind, mover->side, from, mover->occupied);
  if (kind != PAWN) return attacks & mover->open;
  return (attacks & mover->enemy) | single_steps(mover, square_bit(from)) |
         double_steps(mover, square_bit(from));
}

/* What an heir attacks once it is uncovered, if it is the other side's. */
ALWAYS_INLINE Bitboard heir_attacks(Man heir, Colour side, Square square, Bitboard occupied) {
  if (man_colour(heir) != opponent(side)) return 0;
  return man_attacks(man_on_top(heir, square), square, occupied);
}

/* Where a split may land, given the heir that it leaves. */
ALWAYS_INLINE Bitboard split_mask(const Mover *mover, Square from, Man heir) {
  bool checks = bits_have(heir_attacks(heir, mover->side, from, mover->occupied), mover->king);
  return checks ? squares_between(mover->king, from) : EVERY_SQUARE;
}

/* Where a whole tower may land. A ray, not a line, since a ratnik may leap its volkhv. */
ALWAYS_INLINE Bitboard pin_mask(const Mover *mover, Square from) {
  return bits_have(mover->pinned, from) ? ray_through(mover->king, from) : EVERY_SQUARE;
}

/* En passant changes three squares and may show two heirs, so the attack is looked for afresh. */
static inline bool en_passant_is_legal(const Board *board, Colour side, Square from, int count) {
  assert(board->passed != NO_SQUARE);
  Square king = board_king(board, side), victim = board->passed - forward(side);
  Man heir = board_heir(board, from, count), victims_heir = board_heir(board, victim, 1);
  Bitboard vacated =
      (heir == NO_MAN ? square_bit(from) : 0) | (victims_heir == NO_MAN ? square_bit(victim) : 0);
  Bitboard occupied = (board_occupied(board) ^ vacated) | board_passed_set(board);
  Bitboard uncovered =
      heir_attacks(heir, side, from, occupied) | heir_attacks(victims_heir, side, victim, occupied);
  return !bits_have(uncovered, king) &&
         !(board_attackers(board, opponent(side), king, occupied) & ~square_bit(victim));
}

/* The side's ratniks that attack the passed square. */
ALWAYS_INLINE Bitboard en_passant_takers(const Board *board, Colour side) {
  return board_pieces(board, side, PAWN) & pawn_attacks(opponent(side), board_passed_set(board));
}

static inline int en_passant_count(const Board *board, bool split, Colour side) {
  int moves = 0;
  FOR_EACH_BIT (from, en_passant_takers(board, side))
    for (int count = split ? 1 : board->height[from]; count <= board->height[from]; count++)
      moves += en_passant_is_legal(board, side, from, count);
  return moves;
}

/* The squares that the other side attacks without sliding. */
ALWAYS_INLINE Bitboard enemy_steps(const Mover *mover) {
  const Board *board = mover->board;
  Bitboard attacks = pawn_attacks(opponent(mover->side), mover->enemy & board->tops[PAWN]);
  FOR_EACH_BIT (from, mover->enemy & board->tops[KING]) attacks |= tavreli_masks[from].king;
  FOR_EACH_BIT (from, mover->enemy & board_jumpers(board)) attacks |= tavreli_masks[from].knight;
  return attacks;
}

/* All the squares that the other side attacks. */
ALWAYS_INLINE Bitboard enemy_attacks(const Mover *mover) {
  Bitboard attacks = enemy_steps(mover);
  FOR_EACH_BIT (from, mover->enemy & board_straight(mover->board))
    attacks |= rook_attacks(from, mover->occupied);
  FOR_EACH_BIT (from, mover->enemy & board_oblique(mover->board))
    attacks |= bishop_attacks(from, mover->occupied);
  return attacks;
}

/* Where castling would take the volkhv if nothing were attacked. */
ALWAYS_INLINE Bitboard castling_room(const Mover *mover) {
  Bitboard rooks = CORNERS & mover->board->unmoved & ~mover->board->tall, empty = ~mover->occupied;
  Bitboard king_side = rooks >> 1 & empty & empty << 1;
  Bitboard queen_side = rooks << 2 & empty & empty << 1 & empty >> 1;
  return (king_side | queen_side) & rank_for(mover->side, 1);
}

/* The castlings that neither start on, cross nor end on an attacked square. */
ALWAYS_INLINE Bitboard castlings(const Mover *mover, Bitboard attacked) {
  Bitboard crossed = beside(square_bit(mover->king)) & ~attacked;
  return mover->checkers ? 0 : castling_room(mover) & ~attacked & beside(crossed);
}

/* The writers below fill `lifts` onwards, and return the end. Some targets may be empty. */

/* A split still blocks a slider that checks, and the whole tower does not. */
ALWAYS_INLINE Lift *list_king_lifts(const Mover *mover, Bitboard attacked, Lift *lifts) {
  const Board *board = mover->board;
  Square king = mover->king;
  Bitboard steps = pseudo_targets(mover, KING, king) & ~attacked;
  *lifts++ =
      (Lift){(steps & ~mover->behind) | castlings(mover, attacked), king, board->height[king]};
  if (!mover->split || !bits_have(board->tall, king)) return lifts;
  int count = 1;
  for (int slot = board->below[board->top[king]]; slot != NO_SLOT; slot = board->below[slot])
    *lifts++ = (Lift){steps & ~heir_attacks(board->men[slot], mover->side, king, EVERY_SQUARE),
                      king, count++};
  return lifts;
}

/* For any tower but the volkhv's. En passant is left out. */
ALWAYS_INLINE Lift *list_tower_lifts(const Mover *mover, Kind kind, Square from, Lift *lifts) {
  const Board *board = mover->board;
  Bitboard targets = pseudo_targets(mover, kind, from) & mover->evasions;
  *lifts++ = (Lift){targets & pin_mask(mover, from), from, board->height[from]};
  if (!mover->split || !bits_have(board->tall, from)) return lifts;
  int count = 1;
  for (int slot = board->below[board->top[from]]; slot != NO_SLOT; slot = board->below[slot])
    *lifts++ = (Lift){targets & split_mask(mover, from, board->men[slot]), from, count++};
  return lifts;
}

/* The same for a set of towers. A loop for each kind saves a jump for each tower. */
ALWAYS_INLINE Lift *list_lifts_of(const Mover *mover, Bitboard towers, Lift *lifts) {
  UNROLL
  for (Kind kind = QUEEN; kind <= HELGI; kind++)
    FOR_EACH_BIT (from, towers & mover->board->tops[kind])
      lifts = list_tower_lifts(mover, kind, from, lifts);
  return lifts;
}

static inline void add_en_passant(const Mover *mover, Lift *lifts, const Lift *end) {
  const Board *board = mover->board;
  Bitboard takers = en_passant_takers(board, mover->side);
  for (Lift *lift = lifts; takers && lift < end; lift++)
    if (bits_have(takers, lift->from) &&
        en_passant_is_legal(board, mover->side, lift->from, lift->count))
      lift->targets |= board_passed_set(board);
}

/* Every legal move. */
ALWAYS_INLINE Lift *list_lifts(const Mover *mover, Lift lifts[MAX_LIFTS]) {
  Lift *end = list_king_lifts(mover, enemy_attacks(mover), list_lifts_of(mover, mover->own, lifts));
  add_en_passant(mover, lifts, end);
  assert(end - lifts <= MAX_LIFTS);
  return end;
}
