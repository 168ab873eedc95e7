/* Readline reads keys in many loops: searches, the pager, arguments, vi motions. It has no call
   that leaves them all, but each gives up when a read fails. So after Ctrl-C every read does. */
#include "shell/editor.h"
#include "shell/signals.h"
#include "shell/terminal.h"

#include <ctype.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
// Readline needs stdio.h first.
#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>

static bool refusing; /* a key was refused in this line */

/* The first refusal is a key, where a failure would do harm: the pager would leak its list, Ctrl-V
   would leave the signal keys off, and a paste would lack its final zero. */
static int refuse_key(void) {
  bool first = !refusing;
  refusing = true;
  if (!first || !RL_ISSTATE(RL_STATE_MOREINPUT)) return READERR;
  return RL_ISSTATE(RL_STATE_COMPLETING) ? 'n' : '\0';
}

static bool is_signalled(void) { return interrupted || rl_pending_signal(); }

/* Readline keeps Ctrl-Z and a change of size. It remembers only one signal, and late, so those that
   must not be lost are taken back from it. */
static int read_key(FILE *stream) {
  (void)stream;
  int key = TERMINAL_SIGNAL;
  while (key == TERMINAL_SIGNAL && !interrupted) {
    rl_check_signals();
    signals_reclaim();
    key = terminal_read_key(is_signalled);
  }
  return key < 0 ? refuse_key() : key;
}

/* The terminal stays raw from Ctrl-C to the next line, or it would act on the keys between. */
static void release_terminal(void) {
  if (!interrupted) rl_deprep_terminal();
}

/* Only readline gets the user's character set, so that commands and Lua work as in a batch. It
   needs I and i to be one letter, which in Turkish they are not. Returns the locale before. */
static char *enter_locale(void) {
  char *before = strdup(setlocale(LC_CTYPE, NULL));
  setlocale(LC_CTYPE, "");
  bool is_utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
  /* A translated prompt is UTF-8, even if the user's locale is not installed. */
  const char *neutral = is_utf8 || language_is_chosen() ? "C.UTF-8" : "C";
  /* Readline sets the process's locale itself, but the thread's overrides that. */
  if ((tolower('I') != 'i' || (language_is_chosen() && !is_utf8)) && setlocale(LC_CTYPE, neutral))
    uselocale(duplocale(LC_GLOBAL_LOCALE));
  return before;
}

static void leave_locale(char *before) {
  locale_t neutral = uselocale(LC_GLOBAL_LOCALE);
  if (neutral != LC_GLOBAL_LOCALE) freelocale(neutral);
  setlocale(LC_CTYPE, before ? before : "C");
  free(before);
}

static void forbid_escape_codes(void) {
  rl_variable_bind("enable-bracketed-paste", "off");
  rl_variable_bind("colored-stats", "off");
  rl_variable_bind("colored-completion-prefix", "off");
}

void editor_open(void) {
  rl_readline_name = "stolb";
  rl_outstream = terminal_output();
  rl_getc_function = read_key;
  rl_deprep_term_function = release_terminal;
  char *locale = enter_locale();
  rl_initialize();
  leave_locale(locale);
  if (terminal_is_dumb()) forbid_escape_codes();
}

static void end_abandoned_line(void) {
  if (interrupted && refusing) {
    rl_point = rl_end;
    rl_redisplay();
    if (!ending_signal) rl_echo_signal_char(SIGINT);
  }
  rl_crlf();
  fflush(rl_outstream);
}

char *editor_read(const char *prompt) {
  refusing = false;
  char *locale = enter_locale(), *line = readline(prompt);
  if (!line) end_abandoned_line();
  leave_locale(locale);
  if (!interrupted && !refusing) return line;
  free(line);
  return NULL;
}

static int empty_line(void) {
  rl_pre_input_hook = NULL;
  if (rl_end) rl_end_of_history(1, 0);
  rl_free_line_state();
  return 0;
}

void editor_start_afresh(void) { rl_pre_input_hook = empty_line; }

void editor_close(void) { rl_deprep_terminal(); }
