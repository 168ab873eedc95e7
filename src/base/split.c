#include "stolb/base/split.h"

#include <string.h>

#include "stolb/base/text.h"

/* Word processors pair quotes in several ways, so any of the same family closes. */
static bool closes(uint32_t opening, uint32_t c) {
  if (opening < 0x80) return c == opening;
  bool single = opening >= 0x2018 && opening <= 0x201B;
  return c >= 0x80 && is_quote(c) && single == (c >= 0x2018 && c <= 0x201B);
}

static bool copy_quoted(const char **line, char **out, Error *error) {
  uint32_t opening = utf8_next(line);
  for (;;) {
    if (opening == '"' && **line == '\\' && letter_index("\"\\", (*line)[1]) >= 0) {
      *(*out)++ = (*line)[1];
      *line += 2;
      continue;
    }
    const char *start = *line;
    uint32_t c = utf8_next(line);
    if (!c) return fail(error, ERROR_MALFORMED, "a quote is not closed");
    if (closes(opening, c)) return true;
    *out = mempcpy(*out, start, (size_t)(*line - start));
  }
}

bool split_word(const char **line, char **buffer, Word *word, Error *error) {
  *line += text_spaces(*line);
  *word = (Word){0};
  if (!**line || **line == '#') return true;
  char *out = word->text = *buffer;
  /* A quote opens only where a value starts, so an apostrophe inside a word is just that. */
  for (bool may_quote = true;;) {
    const char *next = *line;
    uint32_t c = utf8_next(&next);
    if (may_quote && is_quote(c)) {
      word->quoted |= out == word->text;
      if (!copy_quoted(line, &out, error)) return false;
      may_quote = false;
      c = '"';
      next = *line;
    } else if (!c || is_space(c)) {
      break;
    } else {
      out = mempcpy(out, *line, (size_t)(next - *line));
      may_quote = c == '=';
    }
    *line = next;
    /* A word that ends in a comma joins the next. */
    const char *following = next + text_spaces(next);
    if (c == ',' && following > next && *following && *following != '#') {
      *out++ = ' ';
      *line = following;
    }
  }
  *out = '\0';
  *buffer = out + 1;
  return true;
}

char *split_text(const char *rest, char *buffer) {
  rest += text_spaces(rest);
  if (!*rest) return NULL;
  const char *first = rest, *end = rest;
  char *out = buffer;
  bool quoted =
      is_quote(utf8_next(&first)) && copy_quoted(&end, &out, IGNORED) && !end[text_spaces(end)];
  *(quoted ? out : stpcpy(buffer, rest)) = '\0';
  return quoted ? buffer : text_trim(buffer);
}

char *split_option(Word word) {
  char *end = word.text;
  while (is_letter(*end)) end++;
  if (word.quoted || end == word.text || *end != '=') return NULL;
  *end = '\0';
  return end + 1;
}
