/* The small values inside commands and files: numbers, switches, names and key=value lists. */
#pragma once

#include <stdint.h>

#include "stolb/base/count.h"
#include "stolb/base/error.h"

typedef struct CountText {
  char text[40];
} CountText;

CountText count_text(Count count);
/* Digits may be grouped in threes by commas, spaces, underscores or apostrophes. */
bool count_parse(const char *text, Count *count, Error *error);

typedef struct Range {
  const char *name;
  uint64_t least, most;
  bool most_is_limit; /* one of the documented limits, and so an error of that kind */
} Range;

bool number_parse(const char *text, Range range, uint64_t *number, Error *error);
/* A number above 0, with a decimal point or comma. */
bool decimal_parse(const char *text, const char *name, double most, double *number, Error *error);

typedef struct DecimalText {
  char text[128];
} DecimalText;

/* The fewest places that decimal_parse reads back as the same number. */
DecimalText decimal_text(double number);
bool switch_parse(const char *text, const char *name, bool *on, Error *error);

/* Finds, among the names offered, the one that a misspelt word was likely meant to be. */
typedef struct Nearest {
  const char *word, *name;
  int distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *name);
/* Says `unknown`, such as "unknown option", then the word, and the suggestion if there is one. */
void nearest_report(const Nearest *nearest, const char *unknown, Error *error);

/* Cuts the next item off a folded list such as "duel, dice=2", in place. `value` is NULL for an
   item without '='. False at the end. */
bool list_next(char **list, char **key, char **value);
