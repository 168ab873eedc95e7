/* Tab, as readline wants it. */
#include <stdio.h>
// Readline needs stdio.h first.
#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>

#include "commands/complete.h"
#include "shell/prompt.h"

/* Readline's hooks take no argument. */
static const Session *completed_session;
static Completions completions;

static char *next_match(const char *word, int index) {
  size_t words = json_array_size(completions.words);
  if ((size_t)index < words)
    return strdup(json_string_value(json_array_get(completions.words, (size_t)index)));
  return completions.files ? rl_filename_completion_function(word, index - (int)words) : NULL;
}

static char **complete(const char *word, int start, int end) {
  (void)end;
  rl_attempted_completion_over = 1;
  char *before = strndup(rl_line_buffer, (size_t)start);
  if (!before) return NULL;
  completions = session_complete(completed_session, before, word);
  free(before);
  char **matches = rl_completion_matches(word, next_match);
  json_decref(completions.words);
  rl_completion_suppress_append =
      completions.open_ended ||
      (matches && *matches[0] && matches[0][strlen(matches[0]) - 1] == '=');
  return matches;
}

void completion_install(const Session *session) {
  static char word_breaks[] = " \t,=";
  completed_session = session;
  rl_attempted_completion_function = complete;
  rl_completer_word_break_characters = word_breaks;
  rl_completer_quote_characters = "\"'";
  rl_filename_quote_characters = " ";
  /* Defaults that ~/.inputrc, read later, may change. */
  rl_variable_bind("completion-ignore-case", "on");
  rl_variable_bind("show-all-if-ambiguous", "on");
  rl_variable_bind("completion-query-items", "250");
}
