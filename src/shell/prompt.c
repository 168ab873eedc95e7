#include "shell/prompt.h"

#include <stdlib.h>
#include <string.h>

#include "session/rescue.h"
#include "session/versus.h"
#include "shell/editor.h"
#include "shell/signals.h"
#include "shell/terminal.h"

typedef struct Prompt {
  Session *session;
  Console *console;
  Buffer unfinished; /* Lua that goes on in the next line */
} Prompt;

/* There is one terminal, and so one prompt. */
static Prompt prompt;

/* \001 and \002 tell readline that the colour codes take no room. */
static LongText prompt_text(void) {
  const Session *session = prompt.session;
  const Position *position = &session->position;
  TRANSLATE_IF(true);
  LongText result = {"lua> "};
  if (prompt.unfinished.size) return result;
  char *out = result.text;
  if (session_verdict(session).over || !position->players) {
    stpcpy(out, position->players ? _("game over> ") : _("empty> "));
    return result;
  }
  bool colour = prompt.console->view.colour;
  if (colour) out = stpcpy(stpcpy(stpcpy(out, "\001"), colour_code(position->turn.side)), "\002");
  out = stpcpy(out, colour_name(position->turn.side));
  if (position->turn.roll)
    out = stpcpy(stpcpy(out, " "), roll_text(&position->rules.dice, position->turn.roll).text);
  if (colour) out = stpcpy(out, "\001" COLOUR_RESET "\002");
  double left = versus_time_left(session);
  if (left >= 0)
    out += snprintf(out, sizeof(ShortText), " %d:%02d", (int)left / 60, (int)left % 60);
  stpcpy(out, "> ");
  return result;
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
  Buffer *whole = &prompt.unfinished;
  if ((whole->size && !buffer_add(whole, "\n", 1, IGNORED)) ||
      !buffer_add(whole, line, strlen(line), IGNORED))
    return false;
  progress_restart(&prompt.console->progress);
  if (whole->size <= MAX_LINE && script_is_unfinished(prompt.session, whole->items)) return true;
  whole->size = 0;
  State before = prompt.session->now;
  game_retain(before.game);
  bool ran = run_command_line(whole->items);
  rescue_if_left(prompt.session, &before);
  game_release(before.game);
  return ran;
}

/* A paste arrives as one input of many lines. As in a batch, an error stops them. */
static void take_input(char *rest) {
  bool going = true;
  while (going && rest)
    going = take_line(strsep(&rest, "\r\n")) && !interrupted && !prompt.session->frame->quit;
  if (rest && *rest && !prompt.session->frame->quit)
    notice(&prompt.session->notices, "the rest of the paste was not run");
}

static void draw_board(void) {
  Sink *sink = &prompt.console->sink;
  sink->built_in = true;
  if (!sink->structured && !prompt.session->frame->quit && !interrupted) run_command_line("show");
  sink->built_in = false;
}

/* Leaves nothing of what Ctrl-C stopped. */
static void recover(void) {
  if (!interrupted) return;
  prompt.unfinished.size = 0;
  editor_start_afresh();
  signals_clear_interrupt();
}

/* Returns false at the end of the input. */
static bool take_turn(void) {
  SCOPED char *input = editor_read(prompt_text().text);
  if (!input && !interrupted) return false;
  unsigned long changes = prompt.session->changes;
  if (input) take_input(input);
  recover();
  if (prompt.session->changes != changes) draw_board();
  return true;
}

static bool is_among(const char *answer, const char *const *words) {
  while (*words && !text_same(answer, *words)) words++;
  return *words;
}

/* The terminal itself edits the answer, so there is no history and no completion. A command that is
   typed by mistake is no answer, so the question comes again. */
static bool confirm(void *host, const char *question) {
  static const char *const YES[] = {"y", "yes", "д", "Д", "да", "Да", "ДА", NULL};
  static const char *const NO[] = {"", "n", "no", "н", "Н", "нет", "Нет", "НЕТ", NULL};
  (void)host;
  FILE *out = terminal_output();
  progress_wipe(&prompt.console->progress);
  TRANSLATE_IF(true);
  for (char line[80];;) {
    text_write_escaped(out, _(question), "");
    fputs(_(" [y/N] "), out);
    fflush(out);
    if (!terminal_read_line(line, sizeof line)) break;
    const char *answer = text_trim(line);
    if (is_among(answer, YES) || is_among(answer, NO)) return is_among(answer, YES);
  }
  fputc('\n', out);
  return false;
}

void prompt_run(Session *session, Console *console, bool greet) {
  prompt = (Prompt){.session = session, .console = console};
  console->view.interactive = true;
  session->notices.confirm = confirm;
  signals_clear_interrupt();
  history_load();
  completion_install(session);
  editor_open();
  if (greet && !console->sink.structured)
    printf(TRANSLATED_IF(true, _("stolb %s. Try 'help' (по-русски: 'help ru'). Ctrl-D leaves.\n")),
           STOLB_VERSION);
  if (greet) draw_board();
  while (!session->frame->quit && !ending_signal && take_turn()) continue;
  signals_wind_down();
  editor_close();
  free(prompt.unfinished.items);
  session->notices.confirm = NULL;
  rescue_keep(session, &session->now);
  console->view.interactive = false;
}
