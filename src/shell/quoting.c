#include "shell/quoting.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/base/split.h"
#include "stolb/base/text.h"

size_t quoting_last_word(const char *line) {
  char *copy = malloc(strlen(line) + 1), *buffer = copy;
  const char *next = line, *start;
  Word word;
  Error error;
  do start = next + text_spaces(next);
  while (copy && split_word(&next, &buffer, &word, &error) && word.text && *next);
  free(copy);
  return (size_t)(start - line);
}

bool quoting_opens(const char *word) { return is_quote(utf8_next(&word)); }

char *quoting_remove(const char *word) {
  if (!quoting_opens(word)) return strdup(word);
  /* Even if the quote is not closed, what it holds is copied, and the zeros here end it. */
  char *text = calloc(strlen(word) + 1, 1), *buffer = text;
  if (text) split_word(&word, &buffer, &(Word){0}, &(Error){0});
  return text;
}

bool quoting_needed(const char *text) {
  for (uint32_t c; (c = utf8_next(&text));)
    if (is_space(c) || is_quote(c) || letter_index("#,=", (int)c) >= 0) return true;
  return false;
}

char *quoting_add(const char *text, bool closed) {
  char *quoted = malloc(2 * strlen(text) + sizeof "\"\""), *out = quoted;
  if (!quoted) return NULL;
  for (*out++ = '"'; *text; *out++ = *text++)
    if (*text == '"' || *text == '\\') *out++ = '\\';
  stpcpy(out, closed ? "\"" : "");
  return quoted;
}
