/* Game files (.stolb) and position files (.epd). */
#pragma once

#include <stdio.h>

#include "stolb/record/scanner.h"
#include "stolb/variants/rules.h"

enum { MAX_VARIATION_DEPTH = 200, GAME_LINE_WIDTH = 79 };

/* Reads the entry that the scanner has opened. NULL after an error. A game that names no rules has
   the `current` ones, but in the default game always its default preset. */
Game *game_read(Scanner *scanner, const Rules *current, const Presets *presets, Error *error);
bool game_write(FILE *out, const Game *game, Error *error);
/* The moves up to a node, with their numbers, marks and comments, and no last line break. */
bool game_write_history(FILE *out, const Game *game, NodeId id, Error *error);

/* A line of a position file. */
typedef struct Epd {
  Position position;
  const char *id;     /* NULL if there is none */
  const char *fields; /* the rest, each after " ;"; may be NULL. When read, it has the counts too */
  bool counted[MAX_DEPTH + 1];
  Count counts[MAX_DEPTH + 1];
} Epd;

/* `rules` hold unless the line has its own. The line is changed. The result points into it, and
   into `fields`. */
bool epd_parse(char *line, const Rules *rules, const Presets *presets, Epd *epd, Buffer *fields,
               Error *error);
void epd_write(FILE *out, const Epd *epd);
bool holds_count_field(const char *line);
