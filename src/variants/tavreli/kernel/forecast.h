/* Counting the replies to a move without making it.

   A forecast counts the replies on a board as it stands, as after a null move, and notes how a part
   that lands on each square would change that number. A landing may cut a slider's ray, stop a
   ratnik or offer it a capture, pin a tower, and attack squares that the volkhv could use. Those
   changes add up. A landing that may do more is loud, and is really made: it captures or checks, or
   ends a pin or an attack on the volkhv's squares.

   Throughout, the Mover is the side that replies, and its enemy the side that lands. */
#pragma once

#include "variants/tavreli/kernel/leaves.h"

typedef struct Forecast {
  Mover mover;
  int replies;
  Bitboard loud;            /* for any part that lands or leaves */
  Bitboard watched;         /* where only emptying the square may do more */
  Bitboard checks[NO_KIND]; /* where a kind checks, which is loud too */
  Bitboard pins[NO_KIND];   /* where it pins */
  Bitboard views[NO_KIND];  /* where it attacks the volkhv's zone */
  Bitboard changing;        /* the empty squares that have a `change` */
  int change[SQUARES];
  Bitboard crossed, castled; /* the squares of the castlings that have room */
  int king_lift_count;
  Lift king_lifts[MAX_LIFTS];
} Forecast;

ALWAYS_INLINE void fill_by_kind(Bitboard sets[NO_KIND], Bitboard straight, Bitboard oblique,
                                Bitboard jumps) {
  sets[ROOK] = straight;
  sets[BISHOP] = oblique;
  sets[KNIGHT] = jumps;
  sets[QUEEN] = straight | oblique;
  sets[HELGI] = straight | oblique | jumps;
}

/* Pins are X-rays from the volkhv, through one of its own side's towers. */
ALWAYS_INLINE void note_checks_and_pins(Forecast *forecast, const Mover *mover) {
  Square king = mover->king;
  Bitboard straight = rook_attacks(king, mover->occupied),
           oblique = bishop_attacks(king, mover->occupied);
  Bitboard others = mover->occupied & ~((straight | oblique) & mover->own);
  fill_by_kind(forecast->checks, straight, oblique, tavreli_masks[king].knight);
  fill_by_kind(forecast->pins, rook_attacks(king, others) ^ straight,
               bishop_attacks(king, others) ^ oblique, 0);
  forecast->checks[PAWN] = pawn_attacks(mover->side, square_bit(king));
  forecast->checks[KING] = forecast->pins[KING] = forecast->pins[PAWN] = 0;
}

/* The lines of sliders that pin, and the towers whose leaving may uncover a check or a pin. */
ALWAYS_INLINE void note_snipers(Forecast *forecast, const Mover *mover) {
  FOR_EACH_BIT (sniper, mover_snipers(mover)) {
    Bitboard between = squares_between(mover->king, sniper), blockers = between & mover->occupied;
    if (bits_count(blockers) <= 2) forecast->watched |= blockers;
    if (bits_count(blockers) == 1 && (blockers & mover->own))
      forecast->loud |= between | square_bit(sniper);
  }
}

/* Notes the lines of prisoners that would check if uncovered, and returns the towers with them. */
ALWAYS_INLINE Bitboard note_prisoners(Forecast *forecast, const Mover *mover) {
  const Board *board = mover->board;
  const SquareMasks *masks = &tavreli_masks[mover->king];
  Bitboard in_range = masks->straight | masks->oblique | masks->knight, holders = 0;
  FOR_EACH_BIT (square, mover->split ? mover->own & board->tall & in_range : 0)
    for (int slot = board->top[square]; slot != NO_SLOT; slot = board->below[slot]) {
      if (!bits_have(heir_attacks(board->men[slot], mover->side, square, 0), mover->king)) continue;
      forecast->loud |= squares_between(mover->king, square);
      holders |= square_bit(square);
    }
  return holders;
}

/* The zone is the squares whose safety matters to the volkhv. Whatever attacks it is loud, as are
   the open lines that it attacks along. A lone obstacle on such a line is watched. */
ALWAYS_INLINE void note_zone(Forecast *forecast, const Mover *mover, const Rays *attacks) {
  const Board *board = mover->board;
  Bitboard zone = pseudo_targets(mover, KING, mover->king) | forecast->castled,
           *views = forecast->views;
  Rays rays = rays_from(zone, zone, ~mover->occupied);
  Bitboard near = beside(zone), far = west_of(west_of(zone)) | east_of(east_of(zone));
  fill_by_kind(views, rays_straight(&rays), rays_oblique(&rays),
               near << 16 | near >> 16 | far << 8 | far >> 8);
  views[PAWN] = pawn_pushes(mover->side, near);
  views[KING] = near | (near | zone) << 8 | (near | zone) >> 8;
  Bitboard lines = rays_meeting(&rays, attacks);
  forecast->loud |= lines & ~mover->occupied;
  forecast->watched |= lines;
  UNROLL
  for (Kind kind = KING; kind <= HELGI; kind++) forecast->loud |= views[kind] & board->tops[kind];
}

/* Castling needs its squares empty: on the queen's side, one more than the volkhv uses. */
ALWAYS_INLINE void note_castling(Forecast *forecast, const Mover *mover) {
  Bitboard rooks = CORNERS & mover->board->unmoved & rank_for(mover->side, 1);
  Bitboard paths = (rooks & FILE_A) * 0x0E | ((rooks & FILE_H) >> 2) * 0x03;
  forecast->castled = castling_room(mover);
  forecast->crossed = beside(forecast->castled) & beside(square_bit(mover->king));
  forecast->loud |= paths;
}

/* Only the squares in `changing` have a value, so nothing needs clearing. */
ALWAYS_INLINE void add_change(Forecast *forecast, Square to, int change) {
  forecast->change[to] = change + (bits_have(forecast->changing, to) ? forecast->change[to] : 0);
  forecast->changing |= square_bit(to);
}

/* A landing takes from a slider the targets beyond it. */
ALWAYS_INLINE void note_slider(Forecast *forecast, const Lift *lift, Bitboard wanted) {
  forecast->watched |= lift->targets;
  FOR_EACH_BIT (to, lift->targets & wanted)
    add_change(forecast, to, -bits_count(lift->targets & squares_beyond(lift->from, to)));
}

/* A landing on each of the squares gives a move to each part of the ratnik's tower `offset` squares
   back, or with a sign of -1 takes one. */
ALWAYS_INLINE void note_pawn_change(Forecast *forecast, const Mover *mover, Bitboard squares,
                                    int offset, int sign) {
  FOR_EACH_BIT (to, squares)
    add_change(forecast, to, sign * (mover->split ? mover->board->height[to - offset] : 1));
}

/* The squares whose towers decide where ratniks can go. */
ALWAYS_INLINE Bitboard pawn_concerns(const Mover *mover, Bitboard pawns) {
  Bitboard ahead = pawn_pushes(mover->side, pawns);
  return ahead | beside(ahead) |
         pawn_pushes(mover->side, pawn_pushes(mover->side, pawns & mover->board->unmoved));
}

ALWAYS_INLINE void note_pawns(Forecast *forecast, const Mover *mover, Bitboard pawns,
                              Bitboard wanted) {
  int step = forward(mover->side);
  Bitboard ahead = pawn_pushes(mover->side, pawns), doubles = double_steps(mover, pawns);
  forecast->watched |= pawn_concerns(mover, pawns);
  note_pawn_change(forecast, mover, west_of(ahead) & wanted, step - 1, +1);
  note_pawn_change(forecast, mover, east_of(ahead) & wanted, step + 1, +1);
  note_pawn_change(forecast, mover, ahead & wanted, step, -1);
  note_pawn_change(forecast, mover, bitboard_shift(doubles, -step) & wanted, step, -1);
  note_pawn_change(forecast, mover, doubles & wanted, 2 * step, -1);
}

/* Counts and notes the volkhv's moves. */
ALWAYS_INLINE void forecast_king(Forecast *forecast, const Mover *mover) {
  Rays attacks = enemy_rays(mover);
  Lift *end =
      list_king_lifts(mover, enemy_steps(mover) | rays_squares(&attacks), forecast->king_lifts);
  forecast->king_lift_count = (int)(end - forecast->king_lifts);
  forecast->replies = count_lifts(forecast->king_lifts, end);
  note_castling(forecast, mover);
  note_zone(forecast, mover, &attacks);
}

/* The same for the other towers. A pinned slider's lifts are already cut to its pin. */
ALWAYS_INLINE void forecast_towers(Forecast *forecast, const Mover *mover, Bitboard wanted) {
  Bitboard sliders = board_straight(mover->board) | board_oblique(mover->board);
  Bitboard plain = plain_towers(mover) & ~sliders;
  Lift lifts[MAX_LIFTS], *end = list_lifts_of(mover, mover->own & ~plain, lifts);
  forecast->replies += count_plain(mover, plain) + count_lifts(lifts, end);
  for (const Lift *lift = lifts; lift < end; lift++)
    if (bits_have(sliders, lift->from)) note_slider(forecast, lift, wanted);
  note_pawns(forecast, mover, mover->own & mover->board->tops[PAWN], wanted);
}

/* Only the landings on `wanted` may be asked about later. En passant is never among the replies. */
ALWAYS_INLINE void forecast_replies(Forecast *forecast, const Board *board, const Options *options,
                                    Colour side, Bitboard wanted) {
  Mover mover = mover_of(board, options, side);
  forecast->mover = mover;
  forecast->loud = mover.checkers ? EVERY_SQUARE : mover.own;
  forecast->watched = forecast->changing = 0;
  note_checks_and_pins(forecast, &mover);
  note_snipers(forecast, &mover);
  Bitboard bound = mover.pinned | note_prisoners(forecast, &mover);
  if (bound) forecast->loud |= pawn_concerns(&mover, bound & board->tops[PAWN]);
  forecast_king(forecast, &mover);
  forecast_towers(forecast, &mover, wanted & ~mover.occupied & ~forecast->loud);
}
