/* What the two halves of reading a game share: its tags, and its moves. */
#pragma once

#include "stolb/record/chances.h"
#include "stolb/record/scanner.h"
#include "stolb/variants/rules.h"

/* A tag that bears on the game itself. */
typedef struct GivenTag {
  char *text; /* NULL if the game lacks it */
  long line;
} GivenTag;

/* After those of DERIVED_TAG_NAMES, the names that chess and draughts programs use, and
   TAG_OF_SOURCE. */
enum { TAG_VARIANT = DERIVED_TAGS, TAG_FEN, TAG_SET_UP, TAG_SOURCE, GIVEN_TAGS };

typedef struct Reading {
  Scanner *scanner;
  const Token *token;
  const Presets *presets;
  Game *game;
  GivenTag given[GIVEN_TAGS];
  Buffer intros; /* for the next move: each a NoteKind in one byte, a text and a zero byte */
  Error *error;
} Reading;

#define fail_on_line(reading, number)                                                              \
  fail_at((reading)->error, "%s:%ld", (reading)->scanner->window.lines->name, number)
#define fail_at_token(reading) fail_on_line(reading, (reading)->token->start.line.number)
#define refuse_on(reading, line, ...)                                                              \
  (error_set((reading)->error, __VA_ARGS__), fail_on_line(reading, line))
#define refuse(reading, ...) refuse_on(reading, (reading)->token->start.line.number, __VA_ARGS__)
#define refuse_token(reading)                                                                      \
  refuse(reading, (reading)->token->fault, "%s", _((reading)->token->text.items))
#define refuse_chess(reading)                                                                      \
  refuse(reading, ERROR_MALFORMED, "this is a chess PGN, not a game of stolb's")

static inline NoteKind kind_of_comment(const char *text) {
  double chances[COLOURS];
  return chances_parse(text, chances) ? NOTE_CHANCES : NOTE_COMMENT;
}

/* Whether any tag says what the rules or the start are. */
bool reading_knows_start(const Reading *reading);
/* Reads the tags, and sets the game's start. */
bool read_header(Reading *reading, const Rules *current);
/* Keeps what the tags and the closing word say of the result at the end of the main line. */
bool read_result(Reading *reading, NodeId end, const Position *position, const char *closing);
