/* The hand-written evaluation: a weighted sum of terms, each counted for both sides.
   Nothing leaves the board, so material is where a piece is: on top, inside its own side's tower,
   from where a split brings it out, or a prisoner. Most games end in an early mate by a tower that
   splits, so the volkhv's safety weighs more than in chess. The weights are rounded from a fit to a
   net's judgement. Nets of format 1 correct this sum, so it must stay as it is. */
#pragma once

#include <stdlib.h>

#include "variants/tavreli/search/attack_info.h"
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

enum { WEAK_FORCE = 10 };

static inline void count_material(const Board *board, Colour colour, int terms[TERMS]) {
  FOR_EACH_BIT (square, board->owned[colour]) {
    Man top = board_top(board, square);
    int gone = (colour == WHITE ? square_rank(square) : 7 - square_rank(square)) - 1;
    terms[TOP_VALUE] += kind_value(man_kind(top));
    terms[BURIED_VALUE] += board_own_value(board, square) - kind_value(man_kind(top));
    if (man_kind(top) == PAWN && gone > 0)
      terms[RATNIK_ADVANCE] += gone * gone * (2 + kind_value(man_underside(top))) / 3;
    if (man_kind(top) == QUEEN || man_kind(top) == HELGI)
      terms[STRONG_TOWER] += board->height[square] > 4 ? 3 : board->height[square] - 1;
  }
}

static inline int distance(Square a, Square b) {
  return abs(square_file(a) - square_file(b)) + abs(square_rank(a) - square_rank(b));
}

static inline void count_threats(const Board *board, Colour colour, const AttackInfo *own,
                                 const AttackInfo *other, int other_force, int terms[TERMS]) {
  Square king = other->enemy_king;
  FOR_EACH_BIT (square, board->owned[colour] & other->attacks & ~square_bit(king))
    terms[AT_RISK] += board->stakes[square] << !bits_have(own->attacks, square);
  terms[MOBILITY] = own->mobility;
  terms[KING_PRESSURE] = own->pressure;
  terms[KING_DANGER] = own->pressure * own->pressure;
  terms[SAFE_CHECKS] = bits_count(own->checks & ~other->attacks);
  terms[KING_BOXED] = flights_denied(own);
  if (other_force > WEAK_FORCE)
    terms[KING_ADVANCE] = colour == WHITE ? square_rank(king) : 7 - square_rank(king);
  else
    terms[KING_NEAR] = 14 - distance(king, own->enemy_king);
}

/* For the side to move, and then the other. The terms must be zero. */
static inline void count_terms(const Position *position, int terms[2][TERMS]) {
  const Board *board = board_of(position);
  Colour colours[2] = {position->turn.side, opponent(position->turn.side)};
  AttackInfo sides[2];
  find_attacks(sides, position);
  for (int side = 0; side < 2; side++) count_material(board, colours[side], terms[side]);
  for (int side = 0; side < 2; side++)
    count_threats(board, colours[side], &sides[side], &sides[!side],
                  terms[!side][TOP_VALUE] + terms[!side][BURIED_VALUE], terms[side]);
  terms[0][TEMPO] = 1;
}

/* The position is legal. */
static inline int static_score(const Position *position) {
  int terms[2][TERMS] = {0}, score = 0;
  count_terms(position, terms);
  for (int term = 0; term < TERMS; term++)
    score += WEIGHTS[term].weight * (terms[0][term] - terms[1][term]);
  return score_clamped(score);
}
