#include "shell/prompt.h"

#include <stdio.h>
// Readline needs stdio.h first.
#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/play.h"

typedef struct Prompt {
  Session *session;
  Console *console;
  char *unfinished; /* Lua that goes on in the next line */
} Prompt;

/* Readline's hooks take no argument. */
static Prompt prompt;

/* \001 and \002 tell readline that the colour codes take no room. */
static LongText prompt_text(void) {
  const Session *session = prompt.session;
  const Position *position = &session->position;
  LongText result = {"lua> "};
  if (prompt.unfinished) return result;
  char *out = result.text;
  if (session_outcome(session).ending || !position->players) {
    stpcpy(out, position->players ? "game over> " : "empty> ");
    return result;
  }
  bool colour = prompt.console->view.colour;
  if (colour) out = stpcpy(stpcpy(stpcpy(out, "\001"), colour_code(position->turn.side)), "\002");
  out = stpcpy(out, colour_name(position->turn.side));
  if (position->turn.roll) out = stpcpy(stpcpy(out, " "), roll_text(position->turn.roll).text);
  if (colour) out = stpcpy(out, "\001" COLOUR_RESET "\002");
  double left = versus_time_left(session);
  if (left >= 0)
    out += snprintf(out, sizeof(ShortText), " %d:%02d", (int)left / 60, (int)left % 60);
  stpcpy(out, "> ");
  return result;
}

static void drop_unfinished(void) {
  free(prompt.unfinished);
  prompt.unfinished = NULL;
}

static int on_signal(void) {
  if (!interrupted) return 0;
  interrupted = 0;
  drop_unfinished();
  rl_replace_line("", 1);
  rl_crlf();
  rl_set_prompt(prompt_text().text);
  rl_on_new_line();
  rl_redisplay();
  return 0;
}

/* Readline runs its hook only if Ctrl-C interrupts the wait for a key, not just before or after. */
static int read_key(FILE *stream) {
  rl_check_signals();
  on_signal();
  int key = rl_getc(stream);
  rl_check_signals();
  on_signal();
  return key;
}

static bool run_command_line(const char *line) {
  Console *console = prompt.console;
  Error error;
  console->sink.check_failed = console->sink.has_error_rows = false;
  bool ran = session_run(prompt.session, line, &console->sink, &error);
  if (!ran) console_fail(console, &error);
  progress_wipe(&console->progress);
  fflush(stdout);
  return ran;
}

static bool take_line(const char *line) {
  history_keep(line);
  char *whole;
  if (asprintf(&whole, "%s%s%s", prompt.unfinished ? prompt.unfinished : "",
               prompt.unfinished ? "\n" : "", line) < 0)
    return false;
  drop_unfinished();
  progress_restart(&prompt.console->progress);
  if (strlen(whole) <= MAX_LINE && script_is_unfinished(prompt.session, whole)) {
    prompt.unfinished = whole;
    return true;
  }
  bool ran = run_command_line(whole);
  free(whole);
  return ran;
}

/* A paste arrives as one input of many lines. As in a batch, an error stops them. */
static void take_input(char *rest) {
  bool going = true;
  while (going && rest)
    going = take_line(strsep(&rest, "\r\n")) && !interrupted && !prompt.session->quitting;
  if (rest && *rest && !prompt.session->quitting)
    notice(&prompt.session->notices, "the rest of the paste was not run");
}

static void draw_board(void) {
  if (!prompt.console->sink.structured && !prompt.session->quitting) run_command_line("show");
}

void prompt_run(Session *session, Console *console, bool greet) {
  prompt = (Prompt){.session = session, .console = console};
  console->view.interactive = true;
  rl_readline_name = "stolb";
  rl_signal_event_hook = on_signal;
  rl_getc_function = read_key;
  if (!isatty(STDOUT_FILENO)) rl_outstream = stderr;
  history_load();
  completion_install(session);
  if (greet && !console->sink.structured)
    printf("stolb %s. Try 'help' (по-русски: 'help ru'). Ctrl-D leaves.\n", STOLB_VERSION);
  if (greet) draw_board();
  while (!session->quitting) {
    interrupted = 0;
    char *input = readline(prompt_text().text);
    if (!input) {
      fputc('\n', rl_outstream);
      break;
    }
    unsigned long changes = session->changes;
    interrupted = 0;
    take_input(input);
    free(input);
    interrupted = 0;
    if (session->changes != changes) draw_board();
  }
  drop_unfinished();
  console->view.interactive = false;
}
