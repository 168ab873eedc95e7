/* Reading a game's moves from its tokens. */
#include <stdlib.h>
#include <string.h>

#include "record/reading.h"
#include "stolb/record/record.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* A line of play, as far as it has been read. */
typedef struct Variation {
  Position position;
  NodeId origin, last; /* equal until the line has a move */
  NodeId elder;        /* the latest known sibling of the line's first move, then of its last */
  Roll roll;           /* written, and not played yet */
  int depth;
} Variation;

static bool read_roll(Variation *line, char *word, Error *error) {
  word[strlen(word) - 1] = '\0';
  Roll roll;
  Position thrown = line->position;
  if (line->roll) thrown.turn.roll = line->roll;
  if (!roll_parse(word, &thrown.rules.dice, &roll, error) || !position_throw(&thrown, roll, error))
    return false;
  if (!position_has_moves(&thrown))
    return fail(error, ERROR_ILLEGAL, "a roll after the end of the game");
  if (!line->position.turn.roll) line->roll = roll;
  return true;
}

/* A chess game fails at one of its first moves, and then it shows by its tags or its pawn moves. */
static bool seems_chess(const Reading *reading, const char *word) {
  if (reading_knows_start(reading)) return false;
  bool players = game_find_note(reading->game, ROOT, NOTE_TAG, "White") &&
                 !game_find_note(reading->game, ROOT, NOTE_TAG, "Red");
  return (players && !strchr(word, '-')) || (strlen(word) == 2 && looks_like_move(word));
}

static bool hand_over_intros(Reading *reading, NodeId id) {
  Buffer *intros = &reading->intros;
  for (size_t i = 0; i < intros->size; i += 2 + strlen(intros->items + i + 1))
    if (!game_add_note(reading->game, id, (NoteKind)intros->items[i], "", intros->items + i + 1,
                       reading->error))
      return false;
  intros->size = 0;
  return true;
}

/* The N of "N e7-e5" may be the last move's mark, and no piece. */
static bool read_after_novelty(Reading *reading, const Variation *line, const char *word,
                               Move *move) {
  return word[0] == 'N' && word[1] == ' ' && strchr(word, '-') && line->last != line->origin &&
         !line->position.rules.dice.count && move_parse(word + 2, &line->position, move, IGNORED) &&
         game_add_note(reading->game, line->last, NOTE_MARK, "", "N", reading->error);
}

/* A file with no tags does not say what game it holds, or where one ends. So tell if the move that
   failed could open one. */
static void suggest_opening(const Reading *reading, const Variation *line, const char *word) {
  const Token *token = reading->token;
  if (reading->scanner->names.size > 0) return;
  for (const Variant *const *variant = VARIANTS; *variant; variant++) {
    Rules rules = variant_preset(*variant, 0);
    Position start;
    position_start(&start, &rules);
    Move move;
    if (!move_parse(word, &start, &move, IGNORED)) continue;
    if (*variant != variant_of(&line->position) && line->last == ROOT)
      error_append(reading->error, "; for a game of %s, set the rules %s first",
                   _((*variant)->name), (*variant)->presets[0]);
    if (*variant == variant_of(&line->position) && token->start.rest == token->start.line.text)
      error_append(reading->error,
                   "; if another game starts here, end the last with a result or *");
  }
}

static bool read_word(Reading *reading, Variation *line) {
  char *word = reading->token->text.items;
  Error *error = reading->error;
  if (word[strlen(word) - 1] == ':') return read_roll(line, word, error) || fail_at_token(reading);
  if (line->roll) line->position.turn.roll = line->roll;
  Move move;
  if (!read_after_novelty(reading, line, word, &move) &&
      !move_parse(word, &line->position, &move, error)) {
    if (seems_chess(reading, word)) return refuse_chess(reading);
    suggest_opening(reading, line, word);
    return fail_at_token(reading);
  }
  NodeId elder = line->last == line->origin ? line->elder : ROOT;
  if (!game_add_move(reading->game, line->last, elder, move, &line->last, error)) return false;
  if (!hand_over_intros(reading, line->last)) return false;
  position_play(&line->position, move);
  line->elder = line->last;
  line->roll = 0;
  return true;
}

static bool read_line(Reading *reading, Variation *line);

static bool read_variation(Reading *reading, Variation *line) {
  if (line->last == line->origin)
    return refuse(reading, ERROR_MALFORMED, "a variation must follow the move that it replaces");
  if (line->depth == MAX_VARIATION_DEPTH)
    return refuse(reading, ERROR_LIMIT, "variations are nested more than %d deep",
                  MAX_VARIATION_DEPTH);
  Node replaced = *game_node(reading->game, line->last);
  Variation variation = {.position = game_position(reading->game, replaced.parent),
                         .origin = replaced.parent,
                         .last = replaced.parent,
                         .elder = line->elder,
                         .depth = line->depth + 1};
  long opened = reading->token->start.line.number;
  if (!read_line(reading, &variation) || !scanner_next(reading->scanner, reading->error))
    return false;
  if (reading->token->kind != TOKEN_CLOSE) {
    reading->scanner->held = true;
    return refuse_on(reading, opened, ERROR_MALFORMED, "this variation's ) is missing");
  }
  if (variation.last == variation.origin)
    return refuse(reading, ERROR_MALFORMED, "this variation has no move");
  while (game_node(reading->game, line->elder)->sibling)
    line->elder = game_node(reading->game, line->elder)->sibling;
  return true;
}

/* Before a line's first move, marks and a variation's comments wait for that move's node. */
static bool read_note(Reading *reading, const Variation *line, NoteKind kind) {
  const char *text = reading->token->text.items;
  if (line->last != line->origin || (kind == NOTE_COMMENT && line->depth == 0))
    return game_add_note(reading->game, line->last,
                         kind == NOTE_COMMENT ? kind_of_comment(text) : kind, "", text,
                         reading->error);
  char intro_kind = (char)(kind == NOTE_COMMENT ? NOTE_INTRO : kind);
  return buffer_add(&reading->intros, &intro_kind, 1, reading->error) &&
         buffer_add(&reading->intros, text, strlen(text) + 1, reading->error);
}

static bool read_token(Reading *reading, Variation *line) {
  switch (reading->token->kind) {
  case TOKEN_WORD: return read_word(reading, line);
  case TOKEN_COMMENT: return read_note(reading, line, NOTE_COMMENT);
  case TOKEN_MARK: return read_note(reading, line, NOTE_MARK);
  case TOKEN_OPEN: return read_variation(reading, line);
  default: return refuse_token(reading);
  }
}

static bool ends_line(TokenKind kind) {
  return kind == TOKEN_END || kind == TOKEN_RESULT || kind == TOKEN_CLOSE;
}

/* Puts back the token that ends the line. */
static bool read_line(Reading *reading, Variation *line) {
  while (scanner_next(reading->scanner, reading->error)) {
    if (!ends_line(reading->token->kind)) {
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

static bool read_moves(Reading *reading) {
  Scanner *scanner = reading->scanner;
  const Token *token = reading->token;
  Variation line = {.position = *game_start(reading->game)};
  if (!read_line(reading, &line) || !scanner_next(scanner, reading->error)) return false;
  if (token->kind == TOKEN_CLOSE)
    return refuse(reading, ERROR_MALFORMED, "this ) closes no variation");
  if (reading->intros.size) return refuse(reading, ERROR_MALFORMED, "a mark must follow a move");
  if (!read_result(reading, line.last, &line.position,
                   token->kind == TOKEN_RESULT ? token->text.items : "*"))
    return false;
  while (scanner_next(scanner, reading->error)) {
    if (token->kind == TOKEN_END) return true;
    if (token->kind >= TOKEN_BROKEN_TAG) return refuse_token(reading);
    if (token->kind != TOKEN_COMMENT)
      return refuse(reading, ERROR_MALFORMED, "'%s' stands after the game's result",
                    excerpt(token->text.items).text);
    if (!read_note(reading, &line, NOTE_COMMENT)) break;
  }
  return false;
}

Game *game_read(Scanner *scanner, const Rules *current, const Presets *presets, Error *error) {
  Reading reading = {scanner, &scanner->token, presets, game_new(&(Position){.players = 0}, error),
                     .error = error};
  bool read = reading.game && read_header(&reading, current) && read_moves(&reading);
  for (int tag = 0; tag < GIVEN_TAGS; tag++) free(reading.given[tag].text);
  free(reading.intros.items);
  if (read) return reading.game;
  game_release(reading.game);
  return NULL;
}
