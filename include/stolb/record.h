/* Game files (.stolb) and position files (.epd). */
#pragma once

#include <stdio.h>

#include "stolb/count.h"
#include "stolb/game.h"
#include "stolb/notation.h"

enum { MAX_VARIATION_DEPTH = 200 };

/* Where a reader gets its text. */
typedef struct Lines {
  /* Gives a line that may be changed and holds until the next call, or NULL at the end. */
  bool (*next)(struct Lines *self, char **line, Error *error);
  const char *name;
  long number; /* of the last line given */
} Lines;

typedef enum TokenKind {
  TOKEN_END,
  TOKEN_TAG,
  TOKEN_COMMENT,
  TOKEN_MARK,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_WORD,
  TOKEN_RESULT,
  TOKEN_BROKEN_TAG, /* for these two, the text says how */
  TOKEN_BROKEN,
} TokenKind;

/* Cuts game text into tokens. Start it zeroed, with `lines` set; free `text.items` at the end. */
typedef struct Scanner {
  Lines *lines;
  char *rest;  /* of the current line */
  bool held;   /* the token below was put back */
  bool failed; /* the lines did, so nothing more can be read */
  TokenKind kind;
  long line;
  char name[MAX_TAG_NAME + 1]; /* of a tag */
  struct {
    char *items;
    size_t size, capacity;
  } text;
} Scanner;

bool scanner_next(Scanner *scanner, Error *error);
bool looks_like_game(const char *line);

/* Reads the next game, or gives NULL at the end. After an error, unless `scanner->failed`, the
   scanner stands at the game after the broken one. `line` gets where the game began. */
bool game_read(Scanner *scanner, const Presets *presets, Game **game, long *line, Error *error);
bool game_write(FILE *out, const Game *game, Error *error);
/* The moves up to a node, with their numbers, marks and comments, and no last line break. */
bool game_write_history(FILE *out, const Game *game, NodeId id, Error *error);

/* A line of a position file. */
typedef struct Epd {
  Position position;
  const char *id; /* points into the line; NULL if there is none */
  bool counted[MAX_DEPTH + 1];
  Count counts[MAX_DEPTH + 1];
} Epd;

/* `rules` hold unless the line has its own. The line is changed. */
bool epd_parse(char *line, const Rules *rules, const Presets *presets, Epd *epd, Error *error);
void epd_write(FILE *out, const Epd *epd);
bool holds_count_field(const char *line);
