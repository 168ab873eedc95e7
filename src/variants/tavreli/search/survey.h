/* What each side attacks, which both the net and the hand-written evaluation start from. */
#pragma once

#include "variants/tavreli/position.h"

enum { MOST_PRESSURE = 12 };

typedef struct Survey {
  Square enemy_king;
  Bitboard attacks;
  Bitboard twice; /* a tower attacks twice, since its top can go while the rest stays to back it */
  Bitboard attacks_of[NO_KIND];
  Bitboard checks_of[NO_KIND], checks; /* the squares among those from which it would check */
  int mobility;                        /* squares that its pieces attack, ratniks aside */
  int pressure;                        /* attacks on the squares round the other volkhv */
} Survey;

ALWAYS_INLINE void survey_pieces(Survey *survey, const Board *board, Colour colour, Kind kind) {
  Bitboard occupied = board_occupied(board), all = 0;
  FOR_EACH_BIT (square, board_pieces(board, colour, kind)) {
    Bitboard attacks = kind_attacks(kind, colour, square, occupied);
    bool is_tall = bits_have(board->tall, square);
    all |= attacks;
    survey->twice |= attacks & (survey->attacks | -(Bitboard)is_tall);
    survey->attacks |= attacks;
    survey->mobility += bits_count(attacks);
    survey->pressure += bits_count(attacks & tavreli_masks[survey->enemy_king].king) << is_tall;
  }
  survey->attacks_of[kind] = all;
  survey->checks |= survey->checks_of[kind] =
      all & kind_attacks(kind, colour, survey->enemy_king, occupied);
}

ALWAYS_INLINE void survey_side(Survey *survey, const Board *board, Colour colour) {
  Bitboard ratniks = pawn_attacks(colour, board_pieces(board, colour, PAWN)),
           king = tavreli_masks[board_king(board, colour)].king;
  survey->enemy_king = board_king(board, opponent(colour));
  survey->attacks = ratniks | king;
  survey->twice = ratniks & king;
  survey->attacks_of[PAWN] = ratniks;
  survey->checks = survey->checks_of[PAWN] = 0;
  survey->mobility = 0;
  survey->pressure = bits_count(ratniks & tavreli_masks[survey->enemy_king].king);
  UNROLL
  for (Kind kind = QUEEN; kind <= HELGI; kind++)
    if (kind != PAWN) survey_pieces(survey, board, colour, kind);
  if (survey->pressure > MOST_PRESSURE) survey->pressure = MOST_PRESSURE;
}

/* The side to move, and then the other. */
ALWAYS_INLINE void survey_sides(Survey sides[2], const Position *position) {
  survey_side(&sides[0], board_of(position), position->turn.side);
  survey_side(&sides[1], board_of(position), opponent(position->turn.side));
}

/* The squares that the other volkhv cannot step to, those off the board too. */
static inline int survey_boxed(const Survey *survey) {
  return 8 - bits_count(tavreli_masks[survey->enemy_king].king & ~survey->attacks);
}
