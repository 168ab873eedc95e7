/* The tokens of a game file. */
#include <string.h>

#include "stolb/array.h"
#include "stolb/record.h"
#include "stolb/text.h"

static bool append(Scanner *scanner, const char *text, size_t length, Error *error) {
  if (!array_reserve(&scanner->text.items, &scanner->text.capacity, scanner->text.size + length + 1,
                     1, error))
    return false;
  memcpy(scanner->text.items + scanner->text.size, text, length);
  scanner->text.size += length;
  scanner->text.items[scanner->text.size] = '\0';
  return true;
}

static bool give(Scanner *scanner, TokenKind kind, const char *text, Error *error) {
  scanner->kind = kind;
  scanner->text.size = 0;
  return append(scanner, text, strlen(text), error);
}

/* Makes a token of the next `length` bytes. */
static bool take(Scanner *scanner, TokenKind kind, size_t length, Error *error) {
  scanner->kind = kind;
  scanner->rest += length;
  return append(scanner, scanner->rest - length, length, error);
}

/* Leaves `rest` NULL at the end of the text. */
static bool skip_spaces(Scanner *scanner, Error *error) {
  for (;;) {
    if (scanner->rest) scanner->rest += text_spaces(scanner->rest);
    if (scanner->rest && *scanner->rest) return true;
    if (!scanner->lines->next(scanner->lines, &scanner->rest, error)) return false;
    if (!scanner->rest) return true;
    if (*scanner->rest == '%') scanner->rest = NULL;
  }
}

static bool scan_tag(Scanner *scanner, Error *error) {
  char *name = scanner->rest + 1 + text_spaces(scanner->rest + 1);
  size_t length = strspn(name, TAG_NAME_CHARACTERS);
  char *value = name + length + text_spaces(name + length);
  snprintf(scanner->name, sizeof scanner->name, "%.*s", (int)length, name);
  char *end =
      length > 0 && length <= MAX_TAG_NAME && *value == '"' ? text_unescape(++value, '"') : NULL;
  if (end) end += text_spaces(end);
  scanner->rest = end && *end == ']' ? end + 1 : NULL;
  if (scanner->rest) return give(scanner, TOKEN_TAG, value, error);
  return give(scanner, TOKEN_BROKEN_TAG,
              "a tag is written [Name \"value\"], with \\\" for a quote inside", error);
}

/* Ends the text at its first unescaped }, and returns what follows, or NULL if it has none. */
static char *cut_at_closer(char *text) {
  char *end = text + text_until(text, '}');
  char *rest = *end ? end + 1 : NULL;
  *end = '\0';
  return rest;
}

/* A line break inside a comment, with the white space around it, is one space. */
static bool scan_comment(Scanner *scanner, Error *error) {
  scanner->kind = TOKEN_COMMENT;
  for (char *line = scanner->rest + 1; line;) {
    scanner->rest = cut_at_closer(line);
    line = text_trim(line);
    text_unescape(line, '}');
    if (*line && scanner->text.size && !append(scanner, " ", 1, error)) return false;
    if (!append(scanner, line, strlen(line), error)) return false;
    if (scanner->text.size > MAX_LINE)
      return fail(error, ERROR_LIMIT, "%s:%ld: this comment runs past 1 MiB; is its } missing?",
                  scanner->lines->name, scanner->line);
    if (scanner->rest) return true;
    if (!scanner->lines->next(scanner->lines, &line, error)) return false;
  }
  return give(scanner, TOKEN_BROKEN, "this comment's } is missing", error);
}

/* The signs by which books judge a position. */
static bool is_judgement(uint32_t c) {
  return c == U'±' || c == U'∓' || c == U'∞' || c == U'⩲' || c == U'⩱';
}

/* Digits in brackets that touch a square are a count, not a variation. */
static size_t word_length(const char *word) {
  const char *end = word;
  for (;;) {
    if (*end == '(' && end > word && is_digit(end[-1])) {
      size_t digits = strspn(end + 1, DIGITS);
      if (digits > 0 && end[digits + 1] == ')') end += digits + 2;
    }
    const char *next = end;
    uint32_t c = utf8_next(&next);
    if (!c || is_space(c) || is_judgement(c) || letter_index("(){};$[" SUFFIX_MARKS, (int)c) >= 0)
      return (size_t)(end - word);
    end = next;
  }
}

/* "12.", "12...", or a bare "12". */
static size_t turn_number_length(const char *text) {
  size_t digits = strspn(text, DIGITS), length = digits + strspn(text + digits, ".");
  if (strncmp(text + length, "…", strlen("…")) == 0) length += strlen("…");
  return length > digits || word_length(text) == digits ? length : 0;
}

static bool scan_word(Scanner *scanner, Error *error) {
  const char *rest = scanner->rest;
  size_t glyphs = strspn(rest, MARK_CHARACTERS);
  const char *next = rest;
  if (is_judgement(utf8_next(&next))) glyphs = (size_t)(next - rest);
  if (glyphs > 0) return take(scanner, TOKEN_MARK, glyphs, error);
  if (*rest == '$' && is_digit(rest[1]))
    return take(scanner, TOKEN_MARK, 1 + strspn(rest + 1, DIGITS), error);
  size_t length = word_length(rest);
  bool result = (length == 1 && *rest == '*') ||
                (length > 0 && length <= COLOURS && strspn(rest, COLOUR_LETTERS) == length);
  return take(scanner, result ? TOKEN_RESULT : TOKEN_WORD, length ? length : 1, error);
}

static bool scan(Scanner *scanner, Error *error) {
  size_t number = 0;
  do {
    if (number) scanner->rest += number;
    if (!skip_spaces(scanner, error)) return false;
    number = scanner->rest ? turn_number_length(scanner->rest) : 0;
  } while (number);
  scanner->line = scanner->lines->number;

  scanner->text.size = 0;
  char *rest = scanner->rest;
  switch (rest ? *rest : '\0') {
  case '\0': return give(scanner, TOKEN_END, "", error);
  case '[': return scan_tag(scanner, error);
  case '{': return scan_comment(scanner, error);
  case ';': scanner->rest = NULL; return give(scanner, TOKEN_COMMENT, text_trim(rest + 1), error);
  case '(': return take(scanner, TOKEN_OPEN, 1, error);
  case ')': return take(scanner, TOKEN_CLOSE, 1, error);
  default: return scan_word(scanner, error);
  }
}

bool scanner_next(Scanner *scanner, Error *error) {
  if (!scanner->held) scanner->failed = !scan(scanner, error);
  scanner->held = false;
  return !scanner->failed;
}

bool looks_like_game(const char *line) {
  line += text_spaces(line);
  if (*line == '[' || *line == '{' || (is_digit(*line) && line[strspn(line, DIGITS)] == '.'))
    return true;
  Excerpt word = excerpt(line);
  size_t length = word_length(word.text);
  word.text[length] = '\0';
  if (length == 0 || word.text[length - 1] != ':') return looks_like_move(word.text);
  word.text[length - 1] = '\0';
  int faces[FACES];
  Error not_a_roll;
  return faces_parse(word.text, faces, &not_a_roll);
}
