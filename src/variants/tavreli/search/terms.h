/* The hand-written evaluation: a weighted sum of terms, each counted for both sides.
   Nothing leaves the board, so material is where a piece is: on top, inside its own side's tower,
   from where a split brings it out, or a prisoner. Most games end in an early mate by a tower that
   splits, so the volkhv's safety weighs more than in chess. The weights are rounded from a fit to a
   net's judgement. Nets correct this sum, so changing it changes their format. */
#pragma once

#include <stdlib.h>

#include "variants/tavreli/position.h"
#include "variants/tavreli/search/evaluate.h"

enum {
  TOP_VALUE,
  BURIED_VALUE,
  MOBILITY,
  RATNIK_ADVANCE,
  STRONG_TOWER,
  AT_RISK,
  KING_PRESSURE,
  KING_DANGER,
  SAFE_CHECKS,
  KING_BOXED,
  KING_ADVANCE,
  KING_NEAR,
  TEMPO,
  TERMS
};

static const struct {
  const char *name;
  int weight;
} WEIGHTS[TERMS] = {
    {"top_value", 55},     /* of its tops */
    {"buried_value", 65},  /* of its other pieces in its own towers */
    {"mobility", 9},       /* squares that its pieces attack */
    {"ratnik_advance", 1}, /* squares of ranks gone, by the value of the second piece */
    {"strong_tower", 90},  /* parts that can move as a knyaz or a helgi, beyond the first */
    {"at_risk", -8},       /* the stake in towers that are attacked */
    {"king_pressure", 4},  /* attacks on the squares round the other volkhv */
    {"king_danger", 2},    /* the same, squared */
    {"safe_checks", 68},   /* squares from which it could check unattacked */
    {"king_boxed", 11},    /* squares that the other volkhv cannot step to */
    {"king_advance", -36}, /* ranks that its volkhv has gone, while the other side is strong */
    {"king_near", 4},      /* closeness of the volkhvs, while the other side is weak */
    {"tempo", 40},
};

enum { WEAK_FORCE = 10, MOST_PRESSURE = 12 };

typedef struct SideInfo {
  int terms[TERMS];
  Bitboard attacks, check_squares;
  Bitboard attacks_of[NO_KIND], checks_of[NO_KIND]; /* the same by kind, for the net */
} SideInfo;

static inline int tower_value(const Board *board, Square square, int count, Colour colour) {
  int value = 0;
  for (int slot = board->top[square]; count-- > 0; slot = board->below[slot])
    if (man_colour(board->men[slot]) == colour) value += kind_value(man_kind(board->men[slot]));
  return value;
}

/* What the owner of a tower's top `count` pieces loses, and the other side gains, if they are
   taken. */
static inline int tavreli_stake(const Board *board, Square square, int count) {
  return tower_value(board, square, count, WHITE) + tower_value(board, square, count, BLACK);
}

ALWAYS_INLINE void add_contents(const Board *board, Colour colour, SideInfo *own) {
  FOR_EACH_BIT (square, board->owned[colour] & board->tall) {
    for (int slot = board->below[board->top[square]]; slot != NO_SLOT; slot = board->below[slot])
      if (man_colour(board->men[slot]) == colour)
        own->terms[BURIED_VALUE] += kind_value(man_kind(board->men[slot]));
    if (bits_have(board->tops[QUEEN] | board->tops[HELGI], square))
      own->terms[STRONG_TOWER] += board->height[square] > 4 ? 3 : board->height[square] - 1;
  }
}

ALWAYS_INLINE void add_ratniks(const Board *board, Colour colour, Bitboard zone, SideInfo *own) {
  Bitboard ratniks = board_pieces(board, colour, PAWN);
  own->attacks |= own->attacks_of[PAWN] = pawn_attacks(colour, ratniks);
  own->terms[TOP_VALUE] += bits_count(ratniks);
  own->terms[KING_PRESSURE] += bits_count(own->attacks & zone);
  FOR_EACH_BIT (square, ratniks & ~rank_for(colour, 1) & ~rank_for(colour, 2)) {
    int gone = (colour == WHITE ? square_rank(square) : 7 - square_rank(square)) - 1;
    own->terms[RATNIK_ADVANCE] +=
        gone * gone * (2 + kind_value(man_underside(board_top(board, square)))) / 3;
  }
}

/* A tower attacks twice, since its top can go while the rest stays to back it. */
ALWAYS_INLINE void add_pieces(const Board *board, Colour colour, Kind kind, Square enemy_king,
                              SideInfo *own) {
  Bitboard occupied = board_occupied(board), pieces = board_pieces(board, colour, kind);
  Bitboard checks = pieces ? kind_attacks(kind, colour, enemy_king, occupied) : 0;
  FOR_EACH_BIT (square, pieces) {
    Bitboard attacks = kind_attacks(kind, colour, square, occupied);
    own->attacks_of[kind] |= attacks;
    own->terms[TOP_VALUE] += kind_value(kind);
    own->terms[MOBILITY] += bits_count(attacks);
    own->terms[KING_PRESSURE] += bits_count(attacks & tavreli_masks[enemy_king].king)
                                 << bits_have(board->tall, square);
  }
  own->attacks |= own->attacks_of[kind];
  own->check_squares |= own->checks_of[kind] = own->attacks_of[kind] & checks;
}

ALWAYS_INLINE void add_side(const Board *board, Colour colour, SideInfo *own) {
  Square enemy_king = board_king(board, opponent(colour));
  add_contents(board, colour, own);
  add_ratniks(board, colour, tavreli_masks[enemy_king].king, own);
  UNROLL
  for (Kind kind = QUEEN; kind <= HELGI; kind++)
    if (kind != PAWN) add_pieces(board, colour, kind, enemy_king, own);
  own->attacks |= tavreli_masks[board_king(board, colour)].king;
}

static inline int distance(Square a, Square b) {
  return abs(square_file(a) - square_file(b)) + abs(square_rank(a) - square_rank(b));
}

/* The terms that need both sides' attacks. */
ALWAYS_INLINE void add_threats(const Board *board, Colour colour, SideInfo *own,
                               const SideInfo *other) {
  int *terms = own->terms;
  Square king = board_king(board, colour), enemy_king = board_king(board, opponent(colour));
  FOR_EACH_BIT (square, board->owned[colour] & other->attacks & ~square_bit(king))
    terms[AT_RISK] += tavreli_stake(board, square, board->height[square])
                      << !bits_have(own->attacks, square);
  if (terms[KING_PRESSURE] > MOST_PRESSURE) terms[KING_PRESSURE] = MOST_PRESSURE;
  terms[KING_DANGER] = terms[KING_PRESSURE] * terms[KING_PRESSURE];
  terms[SAFE_CHECKS] = bits_count(own->check_squares & ~other->attacks);
  terms[KING_BOXED] = 8 - bits_count(tavreli_masks[enemy_king].king & ~own->attacks);
  if (other->terms[TOP_VALUE] + other->terms[BURIED_VALUE] > WEAK_FORCE)
    terms[KING_ADVANCE] = colour == WHITE ? square_rank(king) : 7 - square_rank(king);
  else
    terms[KING_NEAR] = 14 - distance(king, enemy_king);
}

/* For the side to move, and then the other. */
ALWAYS_INLINE void count_terms(const Position *position, SideInfo sides[2]) {
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  sides[0] = sides[1] = (SideInfo){0};
  add_side(board, side, &sides[0]);
  add_side(board, opponent(side), &sides[1]);
  add_threats(board, side, &sides[0], &sides[1]);
  add_threats(board, opponent(side), &sides[1], &sides[0]);
  sides[0].terms[TEMPO] = 1;
}

static inline int score_of_terms(const SideInfo sides[2]) {
  int score = 0;
  for (int term = 0; term < TERMS; term++)
    score += WEIGHTS[term].weight * (sides[0].terms[term] - sides[1].terms[term]);
  return score_clamped(score);
}

/* The position is legal. */
static inline int static_score(const Position *position) {
  SideInfo sides[2];
  count_terms(position, sides);
  return score_of_terms(sides);
}
