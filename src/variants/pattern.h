/* What a typed move says, before it is held against a position. */
#pragma once

#include "stolb/variants/variant.h"

/* The helgi of Tavreli is on no die. */
enum { UNSAID = -1, LETTER_H = FACES };

typedef enum Castling { NO_CASTLING, SHORT_CASTLING, LONG_CASTLING } Castling;

typedef struct Pattern {
  ShortText roll; /* empty if unsaid */
  bool pass;
  Castling castling;
  char letter;           /* of the face, folded; or 0 */
  Face face, other_face; /* as chess pieces; the other is what a look-alike letter would mean */
  int from_file, from_rank, to_file, to_rank; /* perhaps off the board */
  int lone_file;                              /* another reading: any face, from this file */
  char lone_letter; /* as it was typed, if one letter is all that precedes the target */
  int count;
  int stop_total;
  struct {
    int file, rank;
  } stops[MAX_STOPS]; /* last first */
  char choice;        /* the letter after =, folded; or 0 */
} Pattern;

static inline Face piece_of_letter(int folded) {
  return folded == 'h' ? LETTER_H : face_of_letter(folded);
}

bool pattern_parse(const char *text, Pattern *pattern);
bool fail_not_a_move(const char *text, const Position *position, Error *error);
/* The pattern must be on the board. */
static inline Square pattern_to(const Pattern *pattern) {
  return square_of(pattern->to_file, pattern->to_rank);
}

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
/* Fails if the position has no moves, or a square that the pattern names is off the board. */
bool pattern_check(const Pattern *pattern, const Position *position, Error *error);
/* Appends what is wrong with the tower or the count that the pattern names, and tells if it did. */
bool explain_origin(const Pattern *pattern, const Position *position, Error *error);
/* Appends "reaches a3, c3", or "has no move". */
void explain_targets(SquareSet targets, Error *error);
