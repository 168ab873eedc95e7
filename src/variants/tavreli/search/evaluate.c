/* The hand-written evaluation: a weighted sum of terms, each counted for both sides.
   Nothing leaves the board, so material is where a piece is: on top, inside its own side's tower,
   from where a split brings it out, or a prisoner. Most games end in an early mate by a tower that
   splits, so the volkhv's safety weighs more than in chess. */
#include "variants/tavreli/search/evaluate.h"

#include <math.h>
#include <stdlib.h>

#include "variants/tavreli/position.h"

enum {
  TOP_VALUE,
  BURIED_VALUE,
  PRISONER_VALUE,
  MOBILITY,
  RATNIK_ADVANCE,
  CENTRE,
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
    {"top_value", 100},     /* of its tops */
    {"buried_value", 85},   /* of its other pieces in its own towers */
    {"prisoner_value", 12}, /* of its pieces in the other side's */
    {"mobility", 3},        /* squares that its pieces attack */
    {"ratnik_advance", 1},  /* squares of ranks gone, by the value of the second piece */
    {"centre", 8},          /* central squares that it attacks or holds */
    {"strong_tower", 14},   /* parts that can move as a knyaz or a helgi, beyond the first */
    {"at_risk", -6},        /* the stake in towers that are attacked */
    {"king_pressure", 9},   /* attacks on the squares round the other volkhv */
    {"king_danger", 2},     /* the same, squared */
    {"safe_checks", 25},    /* squares from which it could check unattacked */
    {"king_boxed", 6},      /* squares that the other volkhv cannot step to */
    {"king_advance", -18},  /* ranks that its volkhv has gone, while the other side is strong */
    {"king_near", 8},       /* closeness of the volkhvs, while the other side is weak */
    {"tempo", 15},
};

/* A lead of this many hundredths of a ratnik makes the odds e to 1. */
enum { SCORE_SCALE = 500, WEAK_FORCE = 10, MOST_PRESSURE = 12 };

#define CENTRE_SQUARES UINT64_C(0x0000001818000000)

typedef struct SideInfo {
  int terms[TERMS];
  Bitboard attacks, check_squares;
} SideInfo;

static int tower_value(const Board *board, Square square, int count, Colour colour) {
  int value = 0;
  for (int slot = board->top[square]; count-- > 0; slot = board->below[slot])
    if (man_colour(board->men[slot]) == colour) value += kind_value(man_kind(board->men[slot]));
  return value;
}

int tavreli_stake(const Board *board, Square square, int count) {
  return tower_value(board, square, count, WHITE) + tower_value(board, square, count, BLACK);
}

static void add_contents(const Board *board, Colour colour, SideInfo *own, SideInfo *other) {
  FOR_EACH_BIT (square, board->owned[colour] & board->tall) {
    for (int slot = board->below[board->top[square]]; slot != NO_SLOT; slot = board->below[slot]) {
      Man man = board->men[slot];
      *(man_colour(man) == colour ? &own->terms[BURIED_VALUE] : &other->terms[PRISONER_VALUE]) +=
          kind_value(man_kind(man));
    }
    if (bits_have(board->tops[QUEEN] | board->tops[HELGI], square))
      own->terms[STRONG_TOWER] += board->height[square] > 4 ? 3 : board->height[square] - 1;
  }
}

static void add_ratniks(const Board *board, Colour colour, Bitboard zone, SideInfo *own) {
  Bitboard ratniks = board_pieces(board, colour, PAWN);
  own->attacks |= pawn_attacks(colour, ratniks);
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
    own->attacks |= attacks;
    own->check_squares |= attacks & checks;
    own->terms[TOP_VALUE] += kind_value(kind);
    own->terms[MOBILITY] += bits_count(attacks);
    own->terms[KING_PRESSURE] += bits_count(attacks & tavreli_masks[enemy_king].king)
                                 << bits_have(board->tall, square);
  }
}

static void add_side(const Board *board, Colour colour, SideInfo *own, SideInfo *other) {
  Square enemy_king = board_king(board, opponent(colour));
  add_contents(board, colour, own, other);
  add_ratniks(board, colour, tavreli_masks[enemy_king].king, own);
  UNROLL
  for (Kind kind = QUEEN; kind <= HELGI; kind++)
    if (kind != PAWN) add_pieces(board, colour, kind, enemy_king, own);
  own->terms[CENTRE] = bits_count((own->attacks | board->owned[colour]) & CENTRE_SQUARES);
  own->attacks |= tavreli_masks[board_king(board, colour)].king;
}

static int distance(Square a, Square b) {
  return abs(square_file(a) - square_file(b)) + abs(square_rank(a) - square_rank(b));
}

/* The terms that need both sides' attacks. */
static void add_threats(const Board *board, Colour colour, SideInfo *own, const SideInfo *other) {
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
  add_side(board, side, &sides[0], &sides[1]);
  add_side(board, opponent(side), &sides[1], &sides[0]);
  add_threats(board, side, &sides[0], &sides[1]);
  add_threats(board, opponent(side), &sides[1], &sides[0]);
  sides[0].terms[TEMPO] = 1;
}

static int clamped(int score) {
  return score > MAX_EVALUATION    ? MAX_EVALUATION
         : score < -MAX_EVALUATION ? -MAX_EVALUATION
                                   : score;
}

int tavreli_static_score(const Position *position) {
  SideInfo sides[2];
  count_terms(position, sides);
  int score = 0;
  for (int term = 0; term < TERMS; term++)
    score += WEIGHTS[term].weight * (sides[0].terms[term] - sides[1].terms[term]);
  return clamped(score);
}

double tavreli_chance_of(int score) { return 1 / (1 + exp(-(double)score / SCORE_SCALE)); }

int tavreli_score_of(double chance) {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? -MAX_EVALUATION : MAX_EVALUATION;
  return clamped((int)lround(SCORE_SCALE * log(chance / (1 - chance))));
}

void tavreli_evaluate(const Position *position, double chances[COLOURS]) {
  Colour side = position->turn.side;
  ColourSet winners = tavreli_outcome(position).winners;
  chances[RED] = chances[GREEN] = 0;
  chances[side] = winners ? (double)bits_have(winners, side) / bits_count(winners)
                  : board_of(position)->illegal ? 0.5
                                                : tavreli_chance_of(tavreli_static_score(position));
  chances[opponent(side)] = 1 - chances[side];
}

void tavreli_features(const Position *position, Features *features) {
  SideInfo sides[2];
  count_terms(position, sides);
  features->size = TERMS;
  for (int term = 0; term < TERMS; term++) {
    features->names[term] = WEIGHTS[term].name;
    features->of[position->turn.side][term] = sides[0].terms[term];
    features->of[opponent(position->turn.side)][term] = sides[1].terms[term];
  }
}
