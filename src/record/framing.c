/* Where one game of a file ends and the next begins. */
#include <stdlib.h>
#include <string.h>

#include "stolb/record/scanner.h"

enum { MOST_NAME_BYTES = 16 * MAX_TAGS };

static bool is_tag(TokenKind kind) {
  return kind == TOKEN_TAG || kind == TOKEN_BROKEN_TAG || kind == TOKEN_CUT_TAG;
}

static bool starts_line(const Token *token) {
  const char *line = token->start.line.text;
  return line && token->start.rest == line + text_spaces(line);
}

static bool follows_blank(const Token *token) {
  return starts_line(token) && token->start.line.after_blank;
}

static bool has_tag(const Scanner *scanner, const char *name) {
  const Buffer *names = &scanner->names;
  for (size_t i = 0; i < names->size; i += strlen(names->items + i) + 1)
    if (text_same(names->items + i, name)) return true;
  return false;
}

/* The name of the entry's last tag. */
static const char *last_name(const Scanner *scanner) {
  const char *end = memrchr(scanner->names.items, '\0', scanner->names.size - 1);
  return end ? end + 1 : scanner->names.items;
}

/* A tag that the game has already belongs to the next game, this one having no moves. But one of
   the user's own, with no empty line before it, is simply given twice. */
static bool tag_opens_game(const Scanner *scanner) {
  const Token *tag = &scanner->token;
  if (scanner->section != SECTION_TAGS) return scanner->section != SECTION_NONE;
  bool after_cut = scanner->last_kind == TOKEN_CUT_TAG;
  if (after_cut && (follows_blank(tag) || text_starts(tag->name, last_name(scanner)))) return true;
  return (after_cut || follows_blank(tag) || derived_tag(tag->name) < DERIVED_TAGS) &&
         has_tag(scanner, tag->name);
}

/* Tags after an empty line are the next game's if this one has any of them already. */
static bool look_through_tags(Scanner *scanner, bool *repeats, Error *error) {
  const Token *token = &scanner->token;
  Cursor start = token->start;
  int tags = 0;
  do {
    *repeats = has_tag(scanner, token->name);
    if (!scanner_scan(scanner, error)) return false;
  } while (!*repeats && is_tag(token->kind) && !follows_blank(token) && ++tags < MAX_TAGS);
  scanner->cursor = start;
  return scanner_scan(scanner, error);
}

/* After the result, what cannot start a game is a fault of this one, unless it stands apart. */
static bool opens_game_after_result(const Token *token) {
  return token->kind == TOKEN_NUMBER || token->kind == TOKEN_RESULT || follows_blank(token) ||
         (token->kind == TOKEN_WORD && looks_like_game(token->text.items));
}

/* Scans to the end of a run of comments, and then the first of them again. */
static bool look_past_comments(Scanner *scanner, Error *error) {
  const Token *token = &scanner->token;
  Cursor start = token->start;
  CommentRun *comments = &scanner->comments;
  while (token->kind == TOKEN_COMMENT) {
    if (!scanner_scan(scanner, error)) return false;
    if (follows_blank(token)) comments->last_blank = token->start.index;
  }
  comments->until = token->start.index + 1;
  comments->new_game = is_tag(token->kind) && tag_opens_game(scanner);
  scanner->cursor = start;
  return scanner_scan(scanner, error);
}

/* A comment above a game's tags belongs to that game, unless it clings to the one before. */
static bool comment_opens_game(Scanner *scanner, bool *opens, Error *error) {
  const Token *comment = &scanner->token;
  const CommentRun *comments = &scanner->comments;
  *opens = scanner->section != SECTION_NONE && starts_line(comment);
  if (*opens && comment->start.index >= comments->until && !look_past_comments(scanner, error))
    return false;
  bool may_end_moves = scanner->section != SECTION_CLOSED && *comment->start.rest == '{';
  *opens =
      *opens && comments->new_game &&
      (follows_blank(comment) || (comments->last_blank <= comment->start.index && !may_end_moves));
  return true;
}

static bool is_first_number(const Token *token) {
  return token->kind == TOKEN_NUMBER && strcmp(token->text.items, "1.") == 0;
}

/* Games that were typed with neither tags nor results part where the numbers start again. */
static bool numbers_restart(const Scanner *scanner) {
  return scanner->past_first && scanner->nesting == 0 && is_first_number(&scanner->token) &&
         starts_line(&scanner->token);
}

static bool ends_entry(Scanner *scanner, bool *ends, Error *error) {
  const Token *token = &scanner->token;
  if (token->kind == TOKEN_COMMENT) return comment_opens_game(scanner, ends, error);
  *ends =
      token->kind == TOKEN_END || numbers_restart(scanner) ||
      (is_tag(token->kind) ? tag_opens_game(scanner)
                           : scanner->section == SECTION_CLOSED && opens_game_after_result(token));
  bool may_repeat = is_tag(token->kind) && scanner->section == SECTION_TAGS && follows_blank(token);
  return *ends || !may_repeat || look_through_tags(scanner, ends, error);
}

static bool accept_token(Scanner *scanner, Error *error) {
  const Token *token = &scanner->token;
  TokenKind kind = scanner->last_kind = token->kind;
  window_forget_before(&scanner->window, token->start.index);
  scanner->nesting += (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
  if (kind == TOKEN_NUMBER && scanner->nesting == 0 && !scanner->past_first)
    scanner->past_first = strtol(token->text.items, NULL, 10) > 1;
  if (kind == TOKEN_NUMBER || kind == TOKEN_COMMENT || token->start.line.faulty) return true;
  scanner->section = is_tag(kind)           ? SECTION_TAGS
                     : kind == TOKEN_RESULT ? SECTION_CLOSED
                                            : SECTION_MOVES;
  bool matters = is_tag(kind) &&
                 (scanner->names.size < MOST_NAME_BYTES || derived_tag(token->name) < DERIVED_TAGS);
  return !matters || buffer_add(&scanner->names, token->name, strlen(token->name) + 1, error);
}

static bool advance(Scanner *scanner, Error *error) {
  Cursor before = scanner->cursor;
  bool ends;
  if (!scanner_scan(scanner, error) || !ends_entry(scanner, &ends, error)) return false;
  if (!ends) return accept_token(scanner, error);
  scanner->span.end = line_offset(&before.line, before.rest);
  scanner->cursor = before;
  scanner->token.kind = TOKEN_END;
  scanner->token.start = before;
  scanner->inside = false;
  return true;
}

bool scanner_next(Scanner *scanner, Error *error) {
  bool held = scanner->held;
  scanner->held = false;
  if (held || !scanner->inside) return true;
  do
    if (!advance(scanner, error)) return false;
  while (scanner->token.kind == TOKEN_NUMBER);
  return true;
}

bool scanner_close_entry(Scanner *scanner, Error *error) {
  while (scanner->inside)
    if (!scanner_next(scanner, error)) return false;
  return true;
}

bool scanner_open_entry(Scanner *scanner, bool *found, Error *error) {
  const Token *token = &scanner->token;
  if (!scanner_close_entry(scanner, error) || !scanner_scan(scanner, error)) return false;
  scanner->span.start = line_offset(&token->start.line, token->start.rest);
  while (token->kind == TOKEN_NUMBER)
    if (!scanner_scan(scanner, error)) return false;
  *found = scanner->inside = scanner->held = token->kind != TOKEN_END;
  if (!*found) return true;
  scanner->line = token->start.line.number;
  scanner->section = SECTION_NONE;
  scanner->nesting = 0;
  scanner->past_first = false;
  scanner->names.size = 0;
  scanner->comments = (CommentRun){0};
  return accept_token(scanner, error);
}

bool scanner_takes_more_tags(const Scanner *scanner) {
  return scanner->section <= SECTION_TAGS && !has_tag(scanner, DERIVED_TAG_NAMES[TAG_RULES]);
}

void scanner_close(Scanner *scanner) {
  window_close(&scanner->window);
  free(scanner->token.text.items);
  free(scanner->names.items);
}
