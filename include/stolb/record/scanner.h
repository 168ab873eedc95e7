/* Cutting a file of games into entries, and those into tokens. Where a game ends depends on the
   text alone, never on the rules, so a bad game costs no other its number. */
#pragma once

#include "stolb/record/game.h"
#include "stolb/record/lines.h"

typedef enum TokenKind {
  TOKEN_END,
  TOKEN_TAG,
  TOKEN_COMMENT,
  TOKEN_MARK,
  TOKEN_NUMBER,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_WORD,
  TOKEN_RESULT,
  TOKEN_BROKEN_TAG, /* for these three, the text says how */
  TOKEN_CUT_TAG,
  TOKEN_BROKEN,
} TokenKind;

/* A place in the text. */
typedef struct Cursor {
  size_t index; /* of the line, in the window */
  Line line;
  const char *rest; /* of that line; NULL until it is read */
} Cursor;

typedef struct Token {
  TokenKind kind;
  Cursor start;
  ErrorKind fault;             /* of a broken one */
  char name[MAX_TAG_NAME + 1]; /* of a tag */
  Buffer text;
} Token;

/* The part of a game that has been reached. */
typedef enum Section { SECTION_NONE, SECTION_TAGS, SECTION_MOVES, SECTION_CLOSED } Section;

/* Where a run of comments ends, and what follows it. */
typedef struct CommentRun {
  size_t until;      /* the line on which the run ends */
  size_t last_blank; /* the last line up to there that comes after an empty one */
  bool new_game;
} CommentRun;

/* The games of a file mostly start alike, so the last start is kept with the tags that gave it. */
typedef struct KnownStart {
  LongText rules, position; /* empty until there is one */
  Position start;
  bool told_of_source; /* that a rules file has changed */
} KnownStart;

/* Start it zeroed, with `window.lines` set. */
typedef struct Scanner {
  Window window;
  Cursor cursor;
  Token token;
  KnownStart known;
  size_t unclosed_before; /* no comment is closed, unless by \}, from here to this line */
  /* The entry being read: */
  bool inside, held; /* `held` if the token was put back */
  Section section;
  Span span;
  long line;
  TokenKind last_kind;
  int nesting;     /* of variations */
  bool past_first; /* its main line has had a turn number above 1 */
  Buffer names;    /* of its tags, each with a zero byte after it */
  CommentRun comments;
} Scanner;

/* The next token of the file. It fails only if nothing more can be read. */
bool scanner_scan(Scanner *scanner, Error *error);
/* Whether a line starts the way a game does, be it a broken one. */
bool looks_like_game(const char *line);

/* Goes to the start of the next entry, if there is one. */
bool scanner_open_entry(Scanner *scanner, bool *found, Error *error);
/* The entry's next token, other than a number; TOKEN_END after its last. */
bool scanner_next(Scanner *scanner, Error *error);
/* Skips the rest of the entry, after which its span is known. */
bool scanner_close_entry(Scanner *scanner, Error *error);
/* Whether the entry would take the tags of a game that was written after it for its own. */
bool scanner_takes_more_tags(const Scanner *scanner);
void scanner_close(Scanner *scanner);
