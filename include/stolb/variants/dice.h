/* Dice, whose faces are letters or digits. A game without dice has none of them, and so one certain
 * roll: 0. */
#pragma once

#include "stolb/base/rng.h"
#include "stolb/base/text.h"

/* The faces of a die that shows chess pieces. */
enum { KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN, FACES };
typedef int Face;
typedef unsigned FaceSet;

#define FACE_LETTERS "KQRBNP"

enum {
  MAX_DICE = 3,
  MAX_DIE_SIDES = 20,
  MAX_FACES = 8,
  MAX_ROLLS = 120, /* three of eight faces, with repeats */
};

typedef struct Dice {
  char letters[MAX_FACES + 1]; /* of the faces that the game knows; digits come first */
  uint8_t sides[MAX_FACES];    /* how many of a die's sides show each face */
  uint8_t count;
  uint8_t play_all; /* a turn plays every face of its roll, and not just one */
  uint8_t unused[5];
} Dice;

/* How many dice show each face, two bits a face. Zero is "not thrown". */
typedef uint16_t Roll;

/* A distinct roll, and in how many of the `dice_throws` equally likely throws it comes up. */
typedef struct Chance {
  Roll roll;
  int ways;
} Chance;

static inline Roll roll_of(Face face) { return (Roll)(1U << 2 * face); }
static inline int roll_count(Roll roll, Face face) { return (roll >> 2 * face) & 3; }

static inline FaceSet roll_faces(Roll roll) {
  FaceSet faces = 0;
  UNROLL
  for (Face face = 0; face < MAX_FACES; face++)
    faces |= (FaceSet)(roll_count(roll, face) > 0) << face;
  return faces;
}

static inline FaceSet dice_faces(const Dice *dice) {
  FaceSet faces = 0;
  UNROLL
  for (Face face = 0; face < MAX_FACES; face++) faces |= (FaceSet)(dice->sides[face] > 0) << face;
  return faces;
}

static inline int roll_size(Roll roll) {
  unsigned pairs = (roll & 0x3333U) + (roll >> 2 & 0x3333U);
  return (int)(pairs * 0x1111U >> 12 & 0xF);
}

int dice_throws(const Dice *dice);
/* Lists the rolls in the order of their faces, and returns how many there are. */
int dice_rolls(const Dice *dice, Chance rolls[MAX_ROLLS]);
/* For each set of chess faces, the chance that a throw holds one of them. */
void dice_chances(const Dice *dice, double chances[1 << FACES]);
Roll dice_throw(const Dice *dice, Rng *rng);
/* Fails unless the dice could show the roll, or if `partial`, what is left of one in a turn. */
bool dice_check_roll(const Dice *dice, Roll roll, bool partial, Error *error);

bool fail_roll_size(const Dice *dice, int size, Error *error);
#define fail_diceless(error) fail(error, ERROR_USAGE, "this game has no dice")

const char *face_name(Face face);
/* -1 for a letter that is no face. */
Face face_of_letter(int folded);
/* The same among the faces of these dice. */
Face dice_face(const Dice *dice, int folded);
/* Whether the text could be a roll of chess faces or of digits. */
bool looks_like_roll(const char *text);
/* Faces in any order, as a count of each. */
bool faces_parse(const char *text, const Dice *dice, int counts[MAX_FACES], Error *error);
ShortText roll_text(const Dice *dice, Roll roll);
/* "-" is no roll. Whether the faces fit the dice is left to dice_check_roll. */
bool roll_parse(const char *text, const Dice *dice, Roll *roll, Error *error);
