/* The board of Tavreli. Each piece has a slot, and a tower is a linked list of slots from its top
   down, so moving a part relinks one slot. Bitboards describe the tops.

   The bitboards always agree with the lists. Only the bottom piece of a tower can be unmoved,
   since nothing gets under a piece. */
#pragma once

#include <assert.h>

#include "stolb/variants/values.h"
#include "variants/tavreli/attacks.h"

/* A position has at most MAX_MEN pieces. The other slots are for an edit that is under way. */
enum { MAX_MEN = 32, SLOTS = 64, NO_SLOT = SLOTS };

typedef struct Board {
  Bitboard tops[NO_KIND + 1]; /* by what the top moves as */
  Bitboard owned[COLOURS];    /* by the top's colour; NO_COLOUR owns the empty squares */
  Bitboard tall;              /* towers of two or more */
  Bitboard unmoved;           /* ratniks that never left home, and corners with a castling right */
  uint64_t hash;              /* of the towers alone; see tavreli_hash */
  uint64_t used_slots;
  uint8_t passed; /* NO_SQUARE, unless en passant is legal */
  bool illegal;   /* tavreli_check fails, so nothing may look for moves or volkhvs */
  uint8_t height[SQUARES], top[SQUARES];
  uint8_t below[SLOTS + 1];
  Man men[SLOTS + 1];       /* NO_SLOT holds NO_MAN */
  uint16_t stakes[SQUARES]; /* the value of all of a tower's pieces, which its owner may lose */
  uint64_t hashes[SQUARES]; /* their XOR is `hash`, as in Zobrist hashing; 0 for an empty square */
} Board;

/* A tower by value. */
typedef struct Tower {
  int height;
  bool unmoved;   /* said of the bottom piece */
  Man men[SLOTS]; /* bottom first */
} Tower;

/* Unused bytes are zero, so that equal boards have equal bytes. */
typedef struct PackedBoard {
  Bitboard occupied, unmoved;
  uint32_t bottoms, passed; /* which of `men` end a tower */
  Man men[MAX_MEN];         /* square by square, each from the top down */
} PackedBoard;

#define CORNERS UINT64_C(0x8100000000000081)

void tavreli_board_clear(Board *board);
Tower tavreli_board_tower(const Board *board, Square square);
/* Replaces a square's tower. The new one must fit the slots that are then free. */
void tavreli_board_put(Board *board, Square square, const Tower *tower);
PackedBoard tavreli_board_pack(const Board *board);
void tavreli_board_unpack(Board *board, const PackedBoard *packed);
/* The corners for which the pieces stand as a castling right needs. */
Bitboard tavreli_board_castling_corners(const Board *board);

static inline int board_men(const Board *board) { return bits_count(board->used_slots); }
static inline Bitboard board_occupied(const Board *board) { return ~board->owned[NO_COLOUR]; }
static inline Man board_top(const Board *board, Square square) {
  return board->men[board->top[square]];
}

/* The passed square as a set, which may be empty. */
static inline Bitboard board_passed_set(const Board *board) {
  return board->passed == NO_SQUARE ? 0 : square_bit(board->passed);
}

/* The slot under a tower's top `count` pieces. */
static inline int board_slot_under(const Board *board, Square square, int count) {
  int slot = board->top[square];
  while (count-- > 0) slot = board->below[slot];
  return slot;
}

/* The heir is what a square shows once its top `count` pieces have left; NO_MAN if that is all. */
static inline Man board_heir(const Board *board, Square square, int count) {
  return man_on_top(board->men[board_slot_under(board, square, count)], square);
}

static inline Bitboard board_pieces(const Board *board, Colour colour, Kind kind) {
  return board->owned[colour] & board->tops[kind];
}

static inline Square board_king(const Board *board, Colour colour) {
  assert(board_pieces(board, colour, KING));
  return bits_first(board_pieces(board, colour, KING));
}

/* The tops of both colours that can move as a rook, as a bishop, and as a knight. */
static inline Bitboard board_straight(const Board *board) {
  return board->tops[ROOK] | board->tops[QUEEN] | board->tops[HELGI];
}

static inline Bitboard board_oblique(const Board *board) {
  return board->tops[BISHOP] | board->tops[QUEEN] | board->tops[HELGI];
}

static inline Bitboard board_jumpers(const Board *board) {
  return board->tops[KNIGHT] | board->tops[HELGI];
}

/* The colour's towers that attack a square, when sliders stop at `occupied`. */
static inline Bitboard board_attackers(const Board *board, Colour colour, Square square,
                                       Bitboard occupied) {
  return board->owned[colour] &
         ((rook_attacks(square, occupied) & board_straight(board)) |
          (bishop_attacks(square, occupied) & board_oblique(board)) |
          (tavreli_masks[square].knight & board_jumpers(board)) |
          (tavreli_masks[square].king & board->tops[KING]) |
          (pawn_attacks(opponent(colour), square_bit(square)) & board->tops[PAWN]));
}

/* The towers that attack the colour's volkhv. */
static inline Bitboard board_checkers(const Board *board, Colour colour) {
  return board_attackers(board, opponent(colour), board_king(board, colour), board_occupied(board));
}

static inline void board_set_summary(Board *board, Square square, int stake, uint64_t hash) {
  board->hash ^= board->hashes[square] ^ hash;
  board->hashes[square] = hash;
  board->stakes[square] = (uint16_t)stake;
}

/* Brings the stake and the hash of a tower that has changed up to date. */
static inline void board_summarise(Board *board, Square square) {
  uint64_t digits = 0;
  int stake = 0;
  for (int slot = board->top[square]; slot != NO_SLOT; slot = board->below[slot]) {
    digits =
        (digits + (uint64_t)((square + 1) << 8 | board->men[slot])) * UINT64_C(0x9E3779B97F4A7C15);
    stake += kind_value(man_kind(board->men[slot]));
  }
  board_set_summary(board, square, stake, bits_mix(digits));
}

/* The value of a tower's top `count` pieces. */
static inline int board_part_stake(const Board *board, Square square, int count) {
  if (count == board->height[square]) return board->stakes[square];
  int stake = 0;
  for (int slot = board->top[square]; count-- > 0; slot = board->below[slot])
    stake += kind_value(man_kind(board->men[slot]));
  return stake;
}

/* The value of those of a tower's pieces that are its owner's. */
static inline int board_own_value(const Board *board, Square square) {
  int value = 0, owner = man_colour(board_top(board, square));
  for (int slot = board->top[square]; slot != NO_SLOT; slot = board->below[slot])
    value += (man_colour(board->men[slot]) == owner) * kind_value(man_kind(board->men[slot]));
  return value;
}

/* The rest changes towers, and leaves `passed`, the stakes and the hashes to the caller. */

/* Replaces the man that the bitboards show on a square. */
ALWAYS_INLINE void board_show(Board *board, Square square, Man old, Man new) {
  Bitboard bit = square_bit(square);
  board->tops[man_kind(old)] ^= bit;
  board->owned[man_colour(old)] ^= bit;
  board->tops[man_kind(new)] ^= bit;
  board->owned[man_colour(new)] ^= bit;
}

ALWAYS_INLINE void board_set_height(Board *board, Square square, int height) {
  board->height[square] = (uint8_t)height;
  board->tall = (board->tall & ~square_bit(square)) | (Bitboard)(height > 1) << square;
}

/* The top of a tower, off the board. */
typedef struct Part {
  int top, bottom, count;
} Part;

ALWAYS_INLINE Part board_lift(Board *board, Square from, int count) {
  assert(count > 0 && count <= board->height[from]);
  Part part = {board->top[from], board_slot_under(board, from, count - 1), count};
  int heir = board->below[part.bottom];
  Man shown = man_on_top(board->men[heir], from);
  board_show(board, from, board->men[part.top], shown);
  board_set_height(board, from, board->height[from] - count);
  board->unmoved &= ~((Bitboard)(heir == NO_SLOT) << from);
  board->men[heir] = shown;
  board->top[from] = (uint8_t)heir;
  return part;
}

ALWAYS_INLINE void board_drop(Board *board, Square to, Part part) {
  int covered = board->top[to];
  Man hidden = board->men[covered], shown = man_on_top(board->men[part.top], to);
  board_show(board, to, hidden, shown);
  board_set_height(board, to, board->height[to] + part.count);
  board->men[covered] = man_covered(hidden);
  board->men[part.top] = shown;
  board->below[part.bottom] = (uint8_t)covered;
  board->top[to] = (uint8_t)part.top;
}

ALWAYS_INLINE void board_carry(Board *board, Square from, Square to, int count) {
  board_drop(board, to, board_lift(board, from, count));
}
