#include "shell/console.h"

#include <errno.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "output/values.h"
#include "shell/signals.h"
#include "shell/terminal.h"

/* A command that takes less is not worth a timing at the prompt. */
#define SHORTEST_TIMED 0.01

bool console_flush(Error *error) {
  errno = EIO;
  if (fflush(stdout) == 0 && !ferror(stdout)) return true;
  (void)fail_system(error, "write", _("standard output"));
  if (error->kind == ERROR_INTERRUPTED) {
    __fpurge(stdout);
    clearerr(stdout);
  }
  return false;
}

static int terminal_width(void) {
  struct winsize size;
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col ? size.ws_col : 80;
}

static void say(void *host, const char *text) {
  Console *console = host;
  progress_wipe(&console->progress);
  if (text) view_line(&(View){.out = stderr}, console->view.interactive ? "" : "stolb: ", text);
}

static void show_figures(void *host, const char *text) {
  LongText *figures = &((Console *)host)->progress.figures;
  snprintf(figures->text, sizeof figures->text, "%s", text);
}

static void tell_seed_and_time(Console *console, const Call *call) {
  if (console->seed_untold && call->session->seed && !call_option(call, "time") &&
      !call_option(call, "tc") && field_count(call->result, "seed") == call->session->seed) {
    fprintf(stderr, _("(--seed %s repeats this)\n"), count_text(call->session->seed).text);
    console->seed_untold = false;
  }
  double seconds = field_number(call->result, "seconds");
  if (!console->progress.enabled || seconds < SHORTEST_TIMED) return;
  fprintf(stderr, _("(%.2f s"), seconds);
  if (call->command->finish && json_object_get(call->result, "nodes"))
    fprintf(stderr, _(", %.3g nodes/s, %s kernel"),
            (double)field_count(call->result, "nodes") / seconds,
            kernel_name(call->session->control.kernel));
  fputs(")\n", stderr);
}

static void write_json_line(const Call *call) {
  const LongList *list = &call->long_list;
  fputc('{', stdout);
  json_write_fields(stdout, call->result);
  if (list->key) printf(", \"%s\": [", list->key);
  for (size_t i = 0; i < list->size; i++) {
    json_t *row = list->row(call->exhibit, i);
    fputs(i ? ", " : "", stdout);
    json_write(stdout, row);
    json_decref(row);
  }
  fputs(list->key ? "]}\n" : "}\n", stdout);
}

static bool emit(Sink *self, const Call *call) {
  Console *console = (Console *)self;
  TRANSLATE_IF(!self->structured);
  bool is_row = call->command->flags & STREAMS;
  if (is_row)
    progress_wipe(&console->progress);
  else
    progress_restart(&console->progress);
  if (console->view.width) console->view.width = terminal_width();
  if (self->structured)
    write_json_line(call);
  else if (call->command->render)
    call->command->render(&console->view, call);
  if (!console_flush(call->error)) return false;
  if (!self->structured && !is_row) tell_seed_and_time(console, call);
  return true;
}

static void report(Sink *self, const Error *error) {
  Console *console = (Console *)self;
  progress_wipe(&console->progress);
  if (self->structured && !error->emitted) {
    json_t *line = json_pack("{s:o}", "error", json_error(error));
    json_write(stdout, line);
    fputc('\n', stdout);
    json_decref(line);
  }
  fflush(stdout);
  TRANSLATE_IF(true);
  bool stopped = error->kind == ERROR_INTERRUPTED;
  View view = {.out = stderr};
  if (stopped && console->progress.enabled) fputc('\n', stderr);
  fputs(!console->view.interactive ? "stolb: " : stopped ? "" : _("error: "), stderr);
  /* Lua's own messages may have several lines. */
  if (error->kind == ERROR_LUA)
    view_text(&view, error_text(error));
  else
    text_write_escaped(stderr, error_text(error), "");
  fputc('\n', stderr);
  if (!console->view.interactive && console->status != STATUS_INTERRUPTED)
    console->status = stopped ? STATUS_INTERRUPTED : STATUS_ERROR;
}

static void show_preview(Sink *self, const Call *call, bool until_key) {
  Console *console = (Console *)self;
  progress_wipe(&console->progress);
  TRANSLATE_IF(true);
  if (call)
    preview_show(&console->preview, console->view, call, until_key);
  else
    preview_end(&console->preview);
}

/* A preview stands in for the line of progress. */
static bool proceed(void *host, double done) {
  Console *console = host;
  if (!console->preview.is_open) return progress_proceed(&console->progress, done);
  return !interrupted && preview_goes_on(&console->preview);
}

void console_fail(Console *console, const Error *error) { report(&console->sink, error); }

void console_open(Console *console, const Options *options, Session *session) {
  const char *no_colour = getenv("NO_COLOR");
  bool dumb = terminal_is_dumb();
  int width = terminal_width();
  bool colour = options->colouring == COLOUR_AUTO ? width && !dumb && !(no_colour && *no_colour)
                                                  : options->colouring == COLOUR_ALWAYS;
  *console = (Console){
      .sink = {.emit = emit,
               .report = options->keep_going ? report : NULL,
               .preview = width && !options->json && isatty(STDIN_FILENO) ? show_preview : NULL,
               .structured = options->json,
               .for_people = !options->json && !options->engine,
               .takes_long_lists = true},
      .view = {.out = stdout, .width = width, .colour = colour},
      .progress.enabled = isatty(STDERR_FILENO) && !options->engine,
      .seed_untold = !options->has_seed};
  progress_restart(&console->progress);
  session->notices =
      (Notices){say, console, .show_figures = console->progress.enabled ? show_figures : NULL};
  session->prints_json = options->json;
  session->outermost.for_people = console->sink.for_people;
  session->control.proceed = proceed;
  session->control.host = console;
}
