/* What each side attacks, which both the net and the hand-written evaluation start from. */
#pragma once

#include "variants/tavreli/position.h"

enum { MOST_PRESSURE = 12 };

typedef struct AttackInfo {
  Square enemy_king;
  Bitboard attacks;
  Bitboard twice; /* a tower attacks twice, since its top can go while the rest stays to back it */
  Bitboard attacks_of[NO_KIND];
  Bitboard checks_of[NO_KIND], checks; /* the squares among those from which it would check */
  int mobility;                        /* squares that its pieces attack, ratniks aside */
  int pressure;                        /* attacks on the squares round the other volkhv */
} AttackInfo;

ALWAYS_INLINE void add_attacks_of(AttackInfo *info, const Board *board, Colour colour, Kind kind) {
  Bitboard occupied = board_occupied(board), all = 0;
  FOR_EACH_BIT (square, board_pieces(board, colour, kind)) {
    Bitboard attacks = kind_attacks(kind, colour, square, occupied);
    bool is_tall = bits_have(board->tall, square);
    all |= attacks;
    info->twice |= attacks & (info->attacks | -(Bitboard)is_tall);
    info->attacks |= attacks;
    info->mobility += bits_count(attacks);
    info->pressure += bits_count(attacks & tavreli_masks[info->enemy_king].king) << is_tall;
  }
  info->attacks_of[kind] = all;
  info->checks |= info->checks_of[kind] =
      all & kind_attacks(kind, colour, info->enemy_king, occupied);
}

ALWAYS_INLINE void find_side_attacks(AttackInfo *info, const Board *board, Colour colour) {
  Bitboard ratniks = pawn_attacks(colour, board_pieces(board, colour, PAWN)),
           king = tavreli_masks[board_king(board, colour)].king;
  info->enemy_king = board_king(board, opponent(colour));
  info->attacks = ratniks | king;
  info->twice = ratniks & king;
  info->attacks_of[PAWN] = ratniks;
  info->checks = info->checks_of[PAWN] = 0;
  info->mobility = 0;
  info->pressure = bits_count(ratniks & tavreli_masks[info->enemy_king].king);
  UNROLL
  for (Kind kind = QUEEN; kind <= HELGI; kind++)
    if (kind != PAWN) add_attacks_of(info, board, colour, kind);
  if (info->pressure > MOST_PRESSURE) info->pressure = MOST_PRESSURE;
}

/* The side to move, and then the other. */
ALWAYS_INLINE void find_attacks(AttackInfo sides[2], const Position *position) {
  find_side_attacks(&sides[0], board_of(position), position->turn.side);
  find_side_attacks(&sides[1], board_of(position), opponent(position->turn.side));
}

/* The squares that the other volkhv cannot step to, those off the board too. */
static inline int flights_denied(const AttackInfo *info) {
  return 8 - bits_count(tavreli_masks[info->enemy_king].king & ~info->attacks);
}
