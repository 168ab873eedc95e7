/* The options of a game, and its dice. */
#pragma once

#include "stolb/board.h"
#include "stolb/error.h"

enum { KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN, FACES };
typedef unsigned FaceSet;
#define FACE_LETTERS "KQRBNP"

enum {
  MAX_DICE = 3,
  MAX_DIE_SIDES = 20,
  MAX_ROLLS = 56, /* three of six faces, with repeats */
  MAX_TURNS = 1000000000,
  MAX_DEPTH = 100,
};

/* How many dice show each face, two bits a face. Zero is "not thrown". */
typedef uint16_t Roll;

static inline Roll roll_of(int face) { return (Roll)(1U << 2 * face); }
static inline int roll_count(Roll roll, int face) { return (roll >> 2 * face) & 3; }

static inline FaceSet roll_faces(Roll roll) {
  FaceSet faces = 0;
  UNROLL
  for (int face = 0; face < FACES; face++) faces |= (FaceSet)(roll_count(roll, face) > 0) << face;
  return faces;
}

int roll_size(Roll roll);

typedef enum Scoring { SCORE_FREE, SCORE_HELD, SCORE_TOWERS } Scoring;

/* No padding, so that equal rules have equal bytes. */
typedef struct Rules {
  PackedBoard start;
  uint32_t limit;
  uint8_t die[FACES]; /* how many sides show each face */
  uint8_t dice;
  uint8_t play_all, pawn_any, split, stack, citadel;
  uint8_t score; /* a Scoring */
  uint8_t unused[7];
} Rules;

/* A distinct roll, and in how many of the `rules_throws` equally likely throws it comes up. */
typedef struct Chance {
  Roll roll;
  int ways;
} Chance;

bool rules_equal(const Rules *a, const Rules *b);
int rules_sides(const Rules *rules);
int rules_throws(const Rules *rules);
/* Lists the rolls in the order KQRBNP, and returns how many there are. */
int rules_rolls(const Rules *rules, Chance rolls[MAX_ROLLS]);
/* Fails if the rules cannot be played on a board of this shape. */
bool rules_check_board(const Rules *rules, const Board *board, Error *error);

static inline FaceSet rules_faces(const Rules *rules) {
  FaceSet faces = 0;
  UNROLL
  for (int face = 0; face < FACES; face++) faces |= (FaceSet)(rules->die[face] > 0) << face;
  return faces;
}

/* Which of DIRECTIONS the pawn of a colour takes: straight ones step, diagonal ones capture. */
static inline unsigned rules_pawn_ways(const Rules *rules, int colour) {
  if (rules->pawn_any) return ALL_WAYS;
  return 1U << colour | 1U << (DIAGONAL + colour) | 1U << (DIAGONAL + (colour + 3) % COLOURS);
}
