/* Tab, as readline wants it. */
#include <limits.h>
#include <stdio.h>
// Readline needs stdio.h first.
#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "session/complete.h"
#include "shell/prompt.h"
#include "stolb/base/split.h"

/* Readline's hooks take no argument. */
static const Session *completed_session;
static Completions completions;
static bool quote_opened; /* by the user, before the word */
static char word_breaks[] = " \t,=", no_breaks[] = "";

/* Where the last word starts, or the line's length if it ends between words. */
static size_t last_word(const char *line) {
  SCOPED char *copy = text_copy(line, IGNORED);
  const char *next = line, *start;
  Word word;
  do start = next + text_spaces(next);
  while (copy && split_word(&next, &(char *){copy}, &word, IGNORED) && word.text && *next);
  return (size_t)(start - line);
}

static bool opens_quote(const char *word) { return is_quote(utf8_next(&word)); }

/* The word as a command will get it. Even if its quote is not closed, what that holds is copied. */
static char *unquoted(const char *word) {
  if (!opens_quote(word)) return text_copy(word, IGNORED);
  char *text = allocate(strlen(word) + 1, IGNORED);
  if (text) split_word(&word, &(char *){text}, &(Word){0}, IGNORED);
  return text;
}

static bool needs_quotes(const char *text) {
  for (uint32_t c; (c = utf8_next(&text));)
    if (is_space(c) || is_quote(c) || letter_index("#,=", (int)c) >= 0) return true;
  return false;
}

static char *in_quotes(const char *text, bool closed) {
  char *quoted = malloc(2 * strlen(text) + sizeof "\"\""), *out = quoted;
  if (!quoted) return NULL;
  for (*out++ = '"'; *text; *out++ = *text++)
    if (*text == '"' || *text == '\\') *out++ = '\\';
  stpcpy(out, closed ? "\"" : "");
  return quoted;
}

static char *next_match(const char *word, int index) {
  size_t words = json_array_size(completions.words);
  if ((size_t)index < words)
    return strdup(json_string_value(json_array_get(completions.words, (size_t)index)));
  return completions.files ? rl_filename_completion_function(word, index - (int)words) : NULL;
}

/* Whether a word that starts so is a file's name, and neither an option nor a list. */
static bool begins_file_name(const char *line, size_t start, size_t length) {
  SCOPED char *before = text_start(line, start, IGNORED),
              *word = text_start(line + start, length, IGNORED);
  Completions found = {0};
  if (before && word) found = session_complete(completed_session, before, word);
  bool is_file = found.files && json_array_size(found.words) == 0;
  json_decref(found.words);
  return is_file;
}

/* A comma or an = starts a new piece of the last word, except in quotes or in a file's name. */
static size_t last_piece(const char *line) {
  for (size_t start = last_word(line);;) {
    size_t length = strcspn(line + start, ",=");
    if (!line[start + length] || opens_quote(line + start) ||
        begins_file_name(line, start, length + 1))
      return start;
    start += length + 1;
    start += text_spaces(line + start);
  }
}

/* Readline reads quotes as a shell does, so this finds the word for it, and moves the point there.
   Readline puts the point back. */
static char *find_word(void) {
  SCOPED char *line = text_start(rl_line_buffer, (size_t)rl_point, IGNORED);
  int end = rl_point;
  if (line) rl_point = (int)last_piece(line);
  return rl_point == end ? word_breaks : no_breaks;
}

static char **complete(const char *typed, int start, int end) {
  (void)end;
  rl_attempted_completion_over = 1;
  quote_opened = opens_quote(typed);
  SCOPED char *before = text_start(rl_line_buffer, (size_t)start, IGNORED), *word = unquoted(typed);
  if (!before || !word) return NULL;
  completions = session_complete(completed_session, before, word);
  char **matches = rl_completion_matches(word, next_match);
  json_decref(completions.words);
  rl_completion_suppress_append =
      completions.open_ended ||
      (matches && *matches[0] && matches[0][strlen(matches[0]) - 1] == '=');
  return matches;
}

/* The quote stays open while the name may go on. What is no file is an option, and stays bare. */
static char *quote_match(char *name, int kind, char *quote) {
  struct stat status;
  SCOPED char *path = tilde_expand(name);
  bool whole = kind == SINGLE_MATCH, exists = stat(path, &status) == 0 || lstat(path, &status) == 0;
  if ((whole && !exists) || !(quote_opened || needs_quotes(name))) return strdup(name);
  /* Readline then replaces a closing quote that is there already. */
  if (rl_line_buffer[rl_point] == '"') *quote = '"';
  return in_quotes(name, whole && !S_ISDIR(status.st_mode));
}

/* With these as the characters that need quotes, readline lets quote_match judge every name. */
static const char *all_bytes(void) {
  static char bytes[UCHAR_MAX + 1];
  for (int i = 0; i < UCHAR_MAX; i++) bytes[i] = (char)(i + 1);
  return bytes;
}

void completion_install(const Session *session) {
  completed_session = session;
  rl_attempted_completion_function = complete;
  rl_completion_word_break_hook = find_word;
  rl_completer_quote_characters = "";
  rl_filename_quote_characters = all_bytes();
  rl_filename_quoting_function = quote_match;
  /* Defaults that ~/.inputrc, read later, may change. */
  rl_variable_bind("completion-ignore-case", "on");
  rl_variable_bind("show-all-if-ambiguous", "on");
  rl_variable_bind("completion-query-items", "250");
}
