/* Reading a forecast: the replies to the landings of a part. */
#pragma once

#include "variants/tavreli/kernel/forecast.h"

/* Whether the forecast still holds once this part has left. An heir of the lander's own counts as
   if it had just landed on its square. */
ALWAYS_INLINE bool forecast_survives(const Forecast *forecast, const Board *board, Colour lander,
                                     const Lift *lift) {
  Square from = lift->from;
  if (lift->count == board->height[from])
    return !bits_have(forecast->loud | forecast->watched, from);
  Man heir = board_heir(board, from, lift->count);
  Kind kind = man_kind(heir);
  Bitboard felt =
      forecast->loud | forecast->checks[kind] | forecast->pins[kind] | forecast->views[kind];
  return man_colour(heir) == lander && !bits_have(felt, from);
}

/* Castling, turning over and en passant are loud too, as is a double step that may allow it. */
ALWAYS_INLINE Bitboard loud_landings(const Forecast *forecast, Colour lander, Kind kind) {
  const Board *board = forecast->mover.board;
  Bitboard loud = forecast->loud | forecast->checks[kind], home = rank_for(lander, 1);
  if (kind == KING && (board->unmoved & home))
    return loud | beside(beside(square_bit(king_home(lander))));
  if (kind != PAWN) return loud;
  Bitboard takers = board_pieces(board, opponent(lander), PAWN);
  return loud | rank_for(lander, 8) | board_passed_set(board) |
         (rank_for(lander, 4) & beside(takers));
}

/* How many of the volkhv's moves a new attack forbids. */
ALWAYS_INLINE int king_moves_lost(const Forecast *forecast, Bitboard attacks) {
  Bitboard forbidden = attacks | (beside(attacks & forecast->crossed) & forecast->castled);
  int lost = 0;
  for (int i = 0; i < forecast->king_lift_count; i++)
    lost += bits_count(forecast->king_lifts[i].targets & forbidden);
  return lost;
}

/* The pinned tower loses its whole moves off the ray. The landing changes only those on it. */
static inline int pinned_moves_lost(const Mover *mover, Square pinner) {
  Square pinned = bits_first(squares_between(mover->king, pinner) & mover->own);
  Bitboard targets = pseudo_targets(mover, man_kind(board_top(mover->board, pinned)), pinned);
  return bits_count(targets & ~ray_through(mover->king, pinner));
}

/* The replies to all these landings, none of them loud. The board must be as it was forecast. */
ALWAYS_INLINE int forecast_sum(const Forecast *forecast, Colour lander, Kind kind,
                               Bitboard landings) {
  int replies = forecast->replies * bits_count(landings);
  FOR_EACH_BIT (to, landings & forecast->changing) replies += forecast->change[to];
  FOR_EACH_BIT (to, landings & forecast->pins[kind])
    replies -= pinned_moves_lost(&forecast->mover, to);
  FOR_EACH_BIT (to, landings & forecast->views[kind])
    replies -= king_moves_lost(forecast, kind_attacks(kind, lander, to, forecast->mover.occupied));
  return replies;
}
