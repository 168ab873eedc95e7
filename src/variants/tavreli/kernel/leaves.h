/* Bulk counting: how many moves a position has, without listing them. */
#pragma once

#include "variants/tavreli/kernel/axes.h"
#include "variants/tavreli/legal.h"

ALWAYS_INLINE int count_lifts(const Lift *lift, const Lift *end) {
  int moves = 0;
  for (; lift < end; lift++) moves += bits_count(lift->targets);
  return moves;
}

/* The towers that move in one way only, with no pin. */
ALWAYS_INLINE Bitboard plain_towers(const Mover *mover) {
  return mover->own & ~mover->pinned & ~(mover->split ? mover->board->tall : 0);
}

/* Plain ratniks are counted set-wise. */
ALWAYS_INLINE int count_pawns(const Mover *mover, Bitboard pawns) {
  Bitboard ahead = pawn_pushes(mover->side, pawns), victims = mover->enemy & mover->evasions;
  return bits_count(single_steps(mover, pawns) & mover->evasions) +
         bits_count(double_steps(mover, pawns) & mover->evasions) +
         bits_count(west_of(ahead) & victims) + bits_count(east_of(ahead) & victims);
}

ALWAYS_INLINE int count_plain(const Mover *mover, Bitboard towers) {
  const Board *board = mover->board;
  Bitboard allowed = mover->open & mover->evasions;
  int moves = count_pawns(mover, towers & board->tops[PAWN]);
  FOR_EACH_BIT (from, towers & board_jumpers(board))
    moves += bits_count(tavreli_masks[from].knight & allowed);
  FOR_EACH_BIT (from, towers & board_straight(board))
    moves += bits_count(rook_attacks(from, mover->occupied) & allowed);
  FOR_EACH_BIT (from, towers & board_oblique(board))
    moves += bits_count(bishop_attacks(from, mover->occupied) & allowed);
  return moves;
}

ALWAYS_INLINE Rays enemy_rays(const Mover *mover) {
  return rays_from(mover->enemy & board_straight(mover->board),
                   mover->enemy & board_oblique(mover->board), ~mover->occupied);
}

/* A volkhv with nowhere to step cannot castle either, and then the attacks are not needed. */
ALWAYS_INLINE Lift *king_lifts(const Mover *mover, Lift *lifts) {
  if (!pseudo_targets(mover, KING, mover->king)) return lifts;
  Rays rays = enemy_rays(mover);
  return list_king_lifts(mover, enemy_steps(mover) | rays_squares(&rays), lifts);
}

ALWAYS_INLINE int count_moves(const Board *board, const Options *options, Colour side) {
  Mover mover = mover_of(board, options, side);
  Bitboard plain = plain_towers(&mover), others = mover.own & ~plain & ~board->tops[KING];
  Lift lifts[MAX_LIFTS], *end = king_lifts(&mover, lifts);
  if (others) end = list_lifts_of(&mover, others, end);
  return count_plain(&mover, plain) + count_lifts(lifts, end) +
         en_passant_count(board, mover.split, side);
}
