/* Telling which steps give check, before they are made. */
#pragma once

#include "variants/tavreli/legal.h"

typedef struct Checks {
  Bitboard squares[NO_KIND + 1]; /* from which each kind attacks the other side's volkhv */
  Bitboard discoverers;          /* towers that alone stand between it and a slider */
} Checks;

ALWAYS_INLINE Checks checks_of(const Mover *mover) {
  const Board *board = mover->board;
  Square king = board_king(board, opponent(mover->side));
  const SquareMasks *masks = &tavreli_masks[king];
  Bitboard straight = rook_attacks(king, mover->occupied),
           oblique = bishop_attacks(king, mover->occupied);
  Checks checks = {{[QUEEN] = straight | oblique,
                    [ROOK] = straight,
                    [BISHOP] = oblique,
                    [KNIGHT] = masks->knight,
                    [PAWN] = pawn_attacks(opponent(mover->side), square_bit(king)),
                    [HELGI] = straight | oblique | masks->knight}};
  FOR_EACH_BIT (slider, mover->own & ((masks->straight & board_straight(board)) |
                                      (masks->oblique & board_oblique(board)))) {
    Bitboard between = squares_between(king, slider) & mover->occupied;
    if (!bits_several(between)) checks.discoverers |= between;
  }
  return checks;
}

/* The targets that may give check. Castling, turning over and en passant always may. */
ALWAYS_INLINE Bitboard checking_targets(const Mover *mover, const Checks *checks,
                                        const Lift *lift) {
  const Board *board = mover->board;
  Man heir = board_heir(board, lift->from, lift->count);
  Bitboard uncovers = heir == NO_MAN                    ? checks->discoverers
                      : man_colour(heir) == mover->side ? checks->squares[man_kind(heir)]
                                                        : 0;
  if (bits_have(uncovers, lift->from)) return lift->targets;
  Kind kind = man_kind(board_top(board, lift->from));
  Bitboard special = kind == PAWN   ? rank_for(mover->side, 8) | board_passed_set(board)
                     : kind == KING ? ~tavreli_masks[lift->from].king
                                    : 0;
  return lift->targets & (checks->squares[kind] | special);
}
