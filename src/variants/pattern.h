/* What a typed move says, before it is held against a position. */
#pragma once

#include "stolb/variants/dice.h"

enum { UNSAID = -1 };

typedef struct Pattern {
  ShortText roll; /* empty if unsaid */
  bool pass;
  Face face, other_face; /* the other is what a look-alike letter would have meant */
  int from_file, from_rank, to_file, to_rank; /* perhaps off the board */
  int lone_file;                              /* another reading: any face, from this file */
  int count;
} Pattern;

bool pattern_parse(const char *text, Pattern *pattern);
