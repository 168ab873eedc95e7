/* What a typed move says, before it is held against a position. */
#pragma once

#include "stolb/variants/values.h"

/* The helgi of Tavreli is on no die. */
enum { UNSAID = -1, LETTER_H = FACES };

typedef enum Castling { NO_CASTLING, SHORT_CASTLING, LONG_CASTLING } Castling;

typedef struct Pattern {
  ShortText roll; /* empty if unsaid */
  bool pass;
  Castling castling;
  Face face, other_face; /* the other is what a look-alike letter would have meant */
  int from_file, from_rank, to_file, to_rank; /* perhaps off the board */
  int lone_file;                              /* another reading: any face, from this file */
  char lone_letter; /* as it was typed, if one letter is all that precedes the target */
  int count;
  Face promotion;
} Pattern;

bool pattern_parse(const char *text, Pattern *pattern);
/* The squares that it allows as the origin. */
Bitboard pattern_origins(const Pattern *pattern);

enum { MOST_LISTED = 24 };

/* The legal moves that fit a pattern. */
typedef struct Matches {
  int size; /* may pass MOST_LISTED */
  Move moves[MOST_LISTED];
} Matches;

void matches_add(Matches *matches, Move move);
/* Gives the one match. If there is none, the error ends where the caller can append the cause. */
bool matches_settle(const Matches *matches, const char *text, const Position *position, Move *move,
                    Error *error);
/* Fails if a square that the pattern names is off the board. */
bool pattern_check_squares(const Pattern *pattern, const Position *position, Error *error);
/* Appends what is wrong with the tower or the count that the pattern names, and tells if it did. */
bool explain_origin(const Pattern *pattern, const Position *position, bool split, Error *error);
/* Appends "reaches a3, c3", or "has no move". */
void explain_targets(Bitboard targets, Error *error);
