/* The tokens of a game file. */
#include "stolb/record/scanner.h"

#include <string.h>

#include "record/comments.h"
#include "record/tags.h"
#include "stolb/variants/notation.h"

static bool give(Scanner *scanner, TokenKind kind, const char *text, size_t length, Error *error) {
  scanner->token.kind = kind;
  scanner->token.text.size = 0;
  return buffer_add(&scanner->token.text, text, length, error);
}

static bool give_fault(Scanner *scanner, TokenKind kind, ErrorKind fault, const char *cause,
                       Error *error) {
  scanner->token.fault = fault;
  return give(scanner, kind, cause, strlen(cause), error);
}

/* Makes a token of the next `length` bytes. */
static bool take(Scanner *scanner, TokenKind kind, size_t length, Error *error) {
  scanner->cursor.rest += length;
  return give(scanner, kind, scanner->cursor.rest - length, length, error);
}

static bool go_to_line(Scanner *scanner, Cursor *cursor, size_t index, Error *error) {
  cursor->index = index;
  if (!window_line(&scanner->window, index, &cursor->line, error)) return false;
  cursor->rest = cursor->line.text;
  return true;
}

/* Leaves `rest` NULL at the end of the text. */
static bool skip_spaces(Scanner *scanner, Error *error) {
  Cursor *cursor = &scanner->cursor;
  while (!cursor->rest || !*(cursor->rest += text_spaces(cursor->rest))) {
    if (!go_to_line(scanner, cursor, cursor->index + (cursor->rest != NULL), error)) return false;
    if (!cursor->rest) break;
    if (*cursor->rest == '%') cursor->rest += strlen(cursor->rest);
  }
  return true;
}

static bool scan_tag(Scanner *scanner, Error *error) {
  const char *start = scanner->cursor.rest;
  TagText tag = tag_parse(start);
  size_t name_length = tag.name_length < MAX_TAG_NAME ? tag.name_length : MAX_TAG_NAME;
  *(char *)mempcpy(scanner->token.name, tag.name, name_length) = '\0';
  /* A file that was cut off inside a tag may have had another joined to it. */
  const char *joined = tag.is_strict ? NULL : tags_ending(start + 1);
  if (tag.end && (!joined || joined >= tag.end)) {
    scanner->cursor.rest = tag.end;
    if (!give(scanner, TOKEN_TAG, tag.value, tag.value_length, error)) return false;
    text_unescape(scanner->token.text.items, '"');
    return true;
  }
  scanner->cursor.rest = joined ? joined : start + strlen(start);
  bool cut = !memchr(start, ']', (size_t)(scanner->cursor.rest - start));
  return give_fault(scanner, cut ? TOKEN_CUT_TAG : TOKEN_BROKEN_TAG, ERROR_MALFORMED,
                    "a tag is written [Name \"value\"]", error);
}

/* A line break inside a comment, with the white space around it, is one space. */
static bool add_comment_line(Buffer *text, const char *start, const char *end, Error *error) {
  start += text_spaces(start);
  if (start >= end) return true;
  size_t before = text->size + (text->size > 0);
  if ((before && !buffer_add(text, " ", 1, error)) ||
      !buffer_add(text, start, (size_t)(end - start), error))
    return false;
  text_unescape(text_trim(text->items + before), '}');
  text->size = before + strlen(text->items + before);
  return true;
}

/* The text before the next game belongs to the comment that was cut off. */
static bool give_unclosed(Scanner *scanner, Cursor end, Closing closing, Error *error) {
  scanner->cursor = end;
  if (end.rest == end.line.text + text_spaces(end.line.text)) {
    if (!go_to_line(scanner, &scanner->cursor, end.index - 1, error)) return false;
    scanner->cursor.rest += strlen(scanner->cursor.rest);
  }
  return closing == CUT_OFF ? give_fault(scanner, TOKEN_BROKEN, ERROR_MALFORMED,
                                         "this comment's } is missing", error)
                            : give_fault(scanner, TOKEN_BROKEN, ERROR_LIMIT,
                                         "this comment runs past 1 MiB; is its } missing?", error);
}

static bool scan_comment(Scanner *scanner, Error *error) {
  Cursor *at = &scanner->cursor, end;
  Closing closing;
  at->rest++;
  if (!comment_find_end(scanner, &end, &closing, error) ||
      !give(scanner, TOKEN_COMMENT, "", 0, error))
    return false;
  Buffer *text = &scanner->token.text;
  while (closing == CLOSED && !at->line.faulty && at->index < end.index)
    if (!add_comment_line(text, at->rest, strchr(at->rest, '\0'), error) ||
        !go_to_line(scanner, at, at->index + 1, error))
      return false;
  if (closing != CLOSED) return give_unclosed(scanner, end, closing, error);
  Line last = at->line;
  if (!last.faulty && !add_comment_line(text, at->rest, end.rest, error)) return false;
  *at = end;
  at->rest++;
  if (last.faulty) return give_fault(scanner, TOKEN_BROKEN, last.fault, last.text, error);
  return text->size <= MAX_LINE || give_unclosed(scanner, *at, TOO_LONG, error);
}

/* Such as (!?), which no variation looks like. */
static bool scan_bracket(Scanner *scanner, Error *error) {
  const char *mark = scanner->cursor.rest + 1 + text_spaces(scanner->cursor.rest + 1);
  size_t length = mark_length(mark);
  const char *end = mark + length + text_spaces(mark + length);
  if (length == 0 || *end != ')') return take(scanner, TOKEN_OPEN, 1, error);
  scanner->cursor.rest = end + 1;
  return give(scanner, TOKEN_MARK, mark, length, error);
}

/* A word processor may have broken the line inside the move, whose `length` is that on this one. */
static bool scan_move(Scanner *scanner, size_t length, Error *error) {
  Cursor *at = &scanner->cursor;
  char joined[sizeof(MoveText)];
  const char *rest = at->rest;
  size_t first_part = 0;
  for (size_t spaces; *rest && first_part < sizeof joined / 2; rest += spaces ? spaces : 1)
    joined[first_part++] = (char)((spaces = text_spaces(rest)) ? ' ' : *rest);
  if (*rest) return take(scanner, TOKEN_WORD, length, error);
  Line next;
  if (!window_line(&scanner->window, at->index + 1, &next, error)) return false;
  rest = next.text && !next.faulty ? next.text + text_spaces(next.text) : "";
  joined[first_part++] = ' ';
  snprintf(joined + first_part, sizeof joined - first_part, "%s", rest);
  size_t whole = move_length(joined);
  if (whole <= first_part) return take(scanner, TOKEN_WORD, length, error);
  *at = (Cursor){at->index + 1, next, rest + (whole - first_part)};
  return give(scanner, TOKEN_WORD, joined, whole, error);
}

static bool scan_word(Scanner *scanner, Error *error) {
  const char *rest = scanner->cursor.rest;
  /* Most words are moves and numbers as stolb writes them. */
  size_t length = plain_move_length(rest, &(Step){0});
  if (length && !text_starts(rest + length, " =")) return take(scanner, TOKEN_WORD, length, error);
  length = strspn(rest, DIGITS);
  if (*rest > '0' && length && rest[length] == '.' && rest[length + 1] == ' ')
    return take(scanner, TOKEN_NUMBER, length + 1, error);
  length = result_length(rest);
  /* A result at the end of a variation is only a remark. */
  if (length)
    return take(scanner,
                rest[length + text_spaces(rest + length)] == ')' ? TOKEN_COMMENT : TOKEN_RESULT,
                length, error);
  if ((length = turn_number_length(rest))) return take(scanner, TOKEN_NUMBER, length, error);
  length = move_length(rest);
  size_t mark = first_mark_length(rest);
  if (mark > 0 && (mark >= length || !is_letter(*rest)))
    return take(scanner, TOKEN_MARK, mark, error);
  return length ? scan_move(scanner, length, error) : take(scanner, TOKEN_WORD, 1, error);
}

static bool scan(Scanner *scanner, Error *error) {
  Cursor *at = &scanner->cursor;
  if (!skip_spaces(scanner, error)) return false;
  scanner->token.start = *at;
  const char *rest = at->rest;
  if (!rest) return give(scanner, TOKEN_END, "", 0, error);
  if (at->line.faulty || *rest == ';') at->rest += strlen(rest);
  if (at->line.faulty) return give_fault(scanner, TOKEN_BROKEN, at->line.fault, rest, error);
  switch (*rest) {
  case '[': return scan_tag(scanner, error);
  case '{': return scan_comment(scanner, error);
  case '(': return scan_bracket(scanner, error);
  case ')': return take(scanner, TOKEN_CLOSE, 1, error);
  case ';':
    rest += 1 + text_spaces(rest + 1);
    return give(scanner, TOKEN_COMMENT, rest, strlen(rest), error) &&
           text_trim(scanner->token.text.items);
  default: return scan_word(scanner, error);
  }
}

bool scanner_scan(Scanner *scanner, Error *error) {
  scanner->window.lines->failed = !scan(scanner, error);
  return !scanner->window.lines->failed;
}

bool looks_like_game(const char *line) {
  line += text_spaces(line);
  if (*line == '[' || *line == '{' || (is_digit(*line) && line[strspn(line, DIGITS)] == '.') ||
      starts_with_move(line))
    return true;
  Excerpt word = excerpt(line);
  size_t length = move_length(word.text);
  if (length == 0 || word.text[length - 1] != ':') return false;
  word.text[length - 1] = '\0';
  return looks_like_roll(word.text);
}
