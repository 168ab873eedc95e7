/* A man is one piece of Tavreli, in a byte: what it moves as, what its underside shows, and its
   colour. Only a ratnik has an underside, and turning it over swaps the two. */
#pragma once

#include <assert.h>

#include "stolb/variants/colour.h"
#include "stolb/variants/dice.h"
#include "variants/bitboard.h"

/* What a man moves as: KING to PAWN, or the helgi, which is a queen and a knight in one. */
enum { HELGI = PAWN + 1, NO_KIND };
typedef int Kind;

#define KIND_LETTERS FACE_LETTERS "H"

typedef uint8_t Man;

/* What an empty square shows. Its kind and colour are spare indexes, which saves many tests. */
enum { NO_COLOUR = RED, NO_MAN = NO_COLOUR << 6 | NO_KIND << 3 | NO_KIND };

enum { BOTH_SIDES = 1U << WHITE | 1U << BLACK };

static inline Colour opponent(Colour colour) { return colour ^ WHITE ^ BLACK; }
static inline int forward(Colour colour) { return colour == WHITE ? MAX_SIDE : -MAX_SIDE; }

/* A rank as the colour sees it, from 1 for its own to 8 for the far one. */
static inline Bitboard rank_for(Colour colour, int number) {
  return UINT64_C(0xFF) << MAX_SIDE * (colour == WHITE ? number - 1 : MAX_SIDE - number);
}

static inline Square king_home(Colour colour) { return square_at(4, colour == WHITE ? 0 : 7); }

static inline Man man_of(Colour colour, Kind kind, Kind underside) {
  return (Man)(colour << 6 | underside << 3 | kind);
}

static inline Kind man_kind(Man man) { return man & 7; }
static inline Kind man_underside(Man man) { return man >> 3 & 7; }
static inline Colour man_colour(Man man) { return man >> 6; }
static inline bool man_is_turned(Man man) { return man_underside(man) == PAWN; }

static inline bool man_is(Man man, Colour colour, Kind kind) {
  return man_colour(man) == colour && man_kind(man) == kind;
}

static inline Man man_flipped(Man man) {
  return man_of(man_colour(man), man_underside(man), man_kind(man));
}

/* A ratnik on top on its far rank turns over, however it got there. */
static inline Man man_on_top(Man man, Square square) {
  bool turns = man_kind(man) == PAWN && bits_have(rank_for(man_colour(man), 8), square);
  return turns ? man_flipped(man) : man;
}

/* It turns back when anything lands on it. */
static inline Man man_covered(Man man) { return man_is_turned(man) ? man_flipped(man) : man; }

/* The ratnik that starts on a square's file. */
static inline Man ratnik_of(Colour colour, Square square) {
  static const uint8_t UNDERSIDES[] = {ROOK, KNIGHT, BISHOP, QUEEN, HELGI, BISHOP, KNIGHT, ROOK};
  return man_of(colour, PAWN, UNDERSIDES[square_file(square)]);
}

/* For the score. */
static inline int kind_value(Kind kind) {
  static const uint8_t VALUES[NO_KIND + 1] = {
      [QUEEN] = 9, [ROOK] = 5, [BISHOP] = 3, [KNIGHT] = 3, [PAWN] = 1, [HELGI] = 12};
  return VALUES[kind];
}

static inline const char *kind_name(Kind kind) {
  static const char *const NAMES[] = {"volkhv",  "knyaz",  "ratoborets", "luchnik",
                                      "vsadnik", "ratnik", "helgi"};
  assert(kind < NO_KIND);
  return NAMES[kind];
}
