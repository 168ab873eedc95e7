/* Reading a game from its tokens. */
#include <stdlib.h>
#include <string.h>

#include "stolb/record.h"
#include "stolb/text.h"

typedef struct Reading {
  Scanner *scanner;
  Game *game;
  const char *known[DERIVED_TAGS];
  long known_lines[DERIVED_TAGS];
  Error *error;
} Reading;

/* A line of play, as far as it has been read. */
typedef struct Line {
  Position position;
  NodeId origin, last; /* equal until the line has a move */
  NodeId elder;        /* the latest known sibling of the line's first move, then of its last */
  Turn before_last;
  Roll roll;          /* written, and not played yet */
  const Note *intros; /* for the next move */
  int depth;
} Line;

static bool fail_on_line(const Reading *reading, long line) {
  return fail_at(reading->error, "%s:%ld", reading->scanner->lines->name, line);
}

#define refuse(reading, ...)                                                                       \
  (error_set((reading)->error, __VA_ARGS__), fail_on_line(reading, (reading)->scanner->line))

static bool is_chess_result(const char *text) {
  return strcmp(text, "1-0") == 0 || strcmp(text, "0-1") == 0 || strcmp(text, "1/2-1/2") == 0;
}

static bool refuse_chess(const Reading *reading) {
  if (reading->known[TAG_RULES] || reading->known[TAG_POSITION])
    return refuse(reading, ERROR_MALFORMED,
                  "a result is the winners' letters, such as w, or *; not a chess score");
  return refuse(reading, ERROR_MALFORMED, "this is a chess PGN, not a game of Kremlin checkers");
}

static bool keep_tag(Reading *reading) {
  const Scanner *scanner = reading->scanner;
  int tag = derived_tag(scanner->name);
  if (tag == DERIVED_TAGS)
    return game_add_note(reading->game, ROOT, NOTE_TAG, scanner->name, scanner->text.items,
                         reading->error);
  const Note *kept =
      game_new_note(reading->game, NULL, NOTE_TAG, "", scanner->text.items, reading->error);
  if (!kept) return false;
  reading->known[tag] = kept->text;
  reading->known_lines[tag] = scanner->line;
  return tag != TAG_RESULT || !is_chess_result(reading->known[tag]) || refuse_chess(reading);
}

/* A tag that the game has already belongs to the next game, this one having no moves. But one of
   the user's own, with no empty line before it, is simply given twice. */
static bool is_repeated_tag(const Reading *reading, long line_before) {
  const Scanner *scanner = reading->scanner;
  int tag = derived_tag(scanner->name);
  if (tag < DERIVED_TAGS) return reading->known[tag];
  return scanner->line > line_before + 1 &&
         game_find_note(reading->game, ROOT, NOTE_TAG, scanner->name);
}

/* Reads all the tags even after a broken one, so that the rest are not taken for a new game. */
static bool read_tags(Reading *reading) {
  Scanner *scanner = reading->scanner;
  bool read = true;
  long line_before = 0;
  for (int tags = 0; scanner_next(scanner, reading->error); line_before = scanner->line) {
    bool broken = scanner->kind == TOKEN_BROKEN_TAG;
    bool ours = broken || scanner->kind == TOKEN_COMMENT ||
                (scanner->kind == TOKEN_TAG && !is_repeated_tag(reading, line_before));
    if (!ours) {
      scanner->held = true;
      return read;
    }
    if (!read) continue;
    if (broken)
      read = refuse(reading, ERROR_MALFORMED, "%s", scanner->text.items);
    else if (scanner->kind == TOKEN_COMMENT)
      read =
          game_add_note(reading->game, ROOT, NOTE_COMMENT, "", scanner->text.items, reading->error);
    else if (derived_tag(scanner->name) == DERIVED_TAGS && ++tags > MAX_TAGS)
      read = refuse(reading, ERROR_LIMIT, "a game has at most %d tags", MAX_TAGS);
    else
      read = keep_tag(reading);
  }
  return false;
}

static bool set_start(Reading *reading, const Presets *presets) {
  if (!reading->known[TAG_RULES] && !reading->known[TAG_POSITION] &&
      game_find_note(reading->game, ROOT, NOTE_TAG, "FEN"))
    return refuse(reading, ERROR_MALFORMED,
                  "a FEN tag is for a chess PGN; here the start is the Position tag");
  Position start = *game_start(reading->game);
  Rules rules = start.rules;
  if (reading->known[TAG_RULES] &&
      !rules_parse(reading->known[TAG_RULES], presets, &rules, NULL, reading->error))
    return fail_on_line(reading, reading->known_lines[TAG_RULES]);
  position_start(&start, &rules);
  if (reading->known[TAG_POSITION] &&
      !position_parse(reading->known[TAG_POSITION], &rules, &start, reading->error))
    return fail_on_line(reading, reading->known_lines[TAG_POSITION]);
  game_set_start(reading->game, &start);
  return true;
}

static bool read_roll(Line *line, char *word, Error *error) {
  word[strlen(word) - 1] = '\0';
  Roll roll;
  Position thrown = line->position;
  if (line->roll) thrown.turn.roll = line->roll;
  if (!roll_parse(word, &thrown.rules, &roll, error) || !position_throw(&thrown, roll, error))
    return false;
  if (!position_has_moves(&thrown))
    return fail(error, ERROR_ILLEGAL, "a roll after the end of the game");
  if (!line->position.turn.roll) line->roll = roll;
  return true;
}

/* A chess game fails at one of its first moves, and then it shows by its tags or its pawn moves. */
static bool seems_chess(const Reading *reading, const char *word) {
  if (is_chess_result(word)) return true;
  if (reading->known[TAG_RULES] || reading->known[TAG_POSITION]) return false;
  bool players = game_find_note(reading->game, ROOT, NOTE_TAG, "White") &&
                 !game_find_note(reading->game, ROOT, NOTE_TAG, "Red");
  return (players && !strchr(word, '-')) || (strlen(word) == 2 && looks_like_move(word));
}

static bool read_word(Reading *reading, Line *line) {
  char *word = reading->scanner->text.items;
  Error *error = reading->error;
  if (word[strlen(word) - 1] == ':')
    return read_roll(line, word, error) || fail_on_line(reading, reading->scanner->line);
  Turn before = line->position.turn;
  if (line->roll) line->position.turn.roll = line->roll;
  Move move;
  if (!move_parse(word, &line->position, &move, error))
    return seems_chess(reading, word) ? refuse_chess(reading)
                                      : fail_on_line(reading, reading->scanner->line);
  NodeId elder = line->last == line->origin ? line->elder : ROOT;
  if (!game_add_move(reading->game, line->last, elder, move, &line->last, error)) return false;
  Node *node = game_edit(reading->game, line->last, error);
  if (!node) return false;
  node->notes = line->intros;
  line->intros = NULL;
  position_play(&line->position, move);
  line->elder = line->last;
  line->before_last = before;
  line->roll = 0;
  return true;
}

static bool read_line(Reading *reading, Line *line);

/* Comments before a variation's first move belong to that move, which has no node yet. */
static bool read_intros(Reading *reading, Line *line) {
  Scanner *scanner = reading->scanner;
  while (scanner_next(scanner, reading->error) && scanner->kind == TOKEN_COMMENT)
    if (!(line->intros = game_new_note(reading->game, line->intros, NOTE_INTRO, "",
                                       scanner->text.items, reading->error)))
      return false;
  scanner->held = true;
  return !scanner->failed;
}

static bool read_variation(Reading *reading, Line *line) {
  if (line->last == line->origin)
    return refuse(reading, ERROR_MALFORMED, "a variation must follow the move that it replaces");
  if (line->depth == MAX_VARIATION_DEPTH)
    return refuse(reading, ERROR_LIMIT, "variations are nested more than %d deep",
                  MAX_VARIATION_DEPTH);
  Node replaced = *game_node(reading->game, line->last);
  Line variation = {.position = line->position,
                    .origin = replaced.parent,
                    .last = replaced.parent,
                    .elder = line->elder,
                    .depth = line->depth + 1};
  position_retreat(&variation.position, replaced.move.step, line->before_last);
  long opened = reading->scanner->line;
  if (!read_intros(reading, &variation) || !read_line(reading, &variation) ||
      !scanner_next(reading->scanner, reading->error))
    return false;
  if (reading->scanner->kind != TOKEN_CLOSE) {
    reading->scanner->held = true;
    error_set(reading->error, ERROR_MALFORMED, "this variation's ) is missing");
    return fail_on_line(reading, opened);
  }
  if (variation.last == variation.origin)
    return refuse(reading, ERROR_MALFORMED, "this variation has no move");
  while (game_node(reading->game, line->elder)->sibling)
    line->elder = game_node(reading->game, line->elder)->sibling;
  return true;
}

static bool read_comment(Reading *reading, const Line *line) {
  return game_add_note(reading->game, line->last, NOTE_COMMENT, "", reading->scanner->text.items,
                       reading->error);
}

static bool read_token(Reading *reading, Line *line) {
  const char *text = reading->scanner->text.items;
  switch (reading->scanner->kind) {
  case TOKEN_WORD: return read_word(reading, line);
  case TOKEN_COMMENT: return read_comment(reading, line);
  case TOKEN_OPEN: return read_variation(reading, line);
  case TOKEN_MARK:
    if (line->last == line->origin)
      return refuse(reading, ERROR_MALFORMED, "a mark must follow a move");
    return game_add_note(reading->game, line->last, NOTE_MARK, "", text, reading->error);
  default: return refuse(reading, ERROR_MALFORMED, "%s", text);
  }
}

static bool starts_game(const Scanner *scanner) {
  return scanner->kind == TOKEN_TAG || scanner->kind == TOKEN_BROKEN_TAG;
}

static bool ends_line(const Scanner *scanner) {
  return scanner->kind == TOKEN_END || scanner->kind == TOKEN_RESULT ||
         scanner->kind == TOKEN_CLOSE || starts_game(scanner);
}

/* Puts back the token that ends the line. */
static bool read_line(Reading *reading, Line *line) {
  while (scanner_next(reading->scanner, reading->error)) {
    if (!ends_line(reading->scanner)) {
      if (!read_token(reading, line)) return false;
      continue;
    }
    reading->scanner->held = true;
    if (line->last == line->origin && line->depth > 0) return true;
    Node *end = game_edit(reading->game, line->last, reading->error);
    if (end) end->roll = line->roll;
    return end;
  }
  return false;
}

/* A result that the board does not show, a resignation say, is kept as the record gives it. */
static bool keep_verdict(Reading *reading, const Line *line, const char *closing) {
  const char *result = reading->known[TAG_RESULT] && strcmp(reading->known[TAG_RESULT], "*") != 0
                           ? reading->known[TAG_RESULT]
                           : closing;
  const char *reason = reading->known[TAG_TERMINATION] ? reading->known[TAG_TERMINATION] : "";
  bool undecided = strcmp(result, "*") == 0;
  if (strcmp(closing, "*") != 0 && !text_same(closing, result))
    return refuse(reading, ERROR_MALFORMED,
                  "the result after the moves is not that of the Result tag");
  if (position_ending(&line->position) == ENDING_NONE && (!undecided || *reason) &&
      !game_add_note(reading->game, line->last, NOTE_VERDICT, reason, result, reading->error))
    return false;
  Outcome outcome = game_outcome(reading->game, line->last, &line->position);
  ColourSet claimed;
  if (undecided || !outcome.ending ||
      (colours_parse(result, &claimed, reading->error) && claimed == outcome.winners))
    return true;
  error_set(reading->error, ERROR_ILLEGAL,
            "the result is given as '%s', but the moves end with %s winning", excerpt(result).text,
            colours_text(outcome.winners).text);
  return fail_on_line(reading, result == closing ? reading->scanner->line
                                                 : reading->known_lines[TAG_RESULT]);
}

/* `closed` tells whether the game's last token has been read. */
static bool read_moves(Reading *reading, bool *closed) {
  Scanner *scanner = reading->scanner;
  Line line = {.position = *game_start(reading->game)};
  if (!read_line(reading, &line) || !scanner_next(scanner, reading->error)) return false;
  if (scanner->kind == TOKEN_CLOSE)
    return refuse(reading, ERROR_MALFORMED, "this ) closes no variation");
  *closed = true;
  bool has_result = scanner->kind == TOKEN_RESULT;
  if (has_result && strspn(scanner->text.items, colours_text(line.position.players).text) <
                        strspn(scanner->text.items, COLOUR_LETTERS))
    return refuse(reading, ERROR_ILLEGAL, "the result '%s' names a colour that is not playing",
                  scanner->text.items);
  Excerpt closing = excerpt(has_result ? scanner->text.items : "*");
  while (has_result) {
    if (!scanner_next(scanner, reading->error)) return false;
    if (scanner->kind != TOKEN_COMMENT) break;
    if (!read_comment(reading, &line)) return false;
  }
  scanner->held = true;
  return keep_verdict(reading, &line, closing.text);
}

static void skip_game(Scanner *scanner, Error *error) {
  while (!scanner->failed && scanner_next(scanner, error) && scanner->kind != TOKEN_RESULT) {
    scanner->held = scanner->kind == TOKEN_END || starts_game(scanner);
    if (scanner->held) return;
  }
}

bool game_read(Scanner *scanner, const Presets *presets, Game **game, long *line, Error *error) {
  *game = NULL;
  if (!scanner_next(scanner, error)) return false;
  scanner->held = true;
  *line = scanner->line;
  if (scanner->kind == TOKEN_END) return true;
  Rules rules = rules_default();
  Position start;
  position_start(&start, &rules);
  Reading reading = {.scanner = scanner, .game = game_new(&start, error), .error = error};
  scanner->failed = !reading.game;
  bool closed = false;
  bool read = reading.game && read_tags(&reading) && set_start(&reading, presets) &&
              read_moves(&reading, &closed);

  if (read) {
    *game = reading.game;
    return true;
  }
  game_release(reading.game);
  if (!closed) skip_game(scanner, error);
  return false;
}
