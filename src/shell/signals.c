#include "shell/signals.h"

#include <time.h>
#include <unistd.h>

/* Lua cannot be stopped everywhere, as in an error handler. The way out is to repeat the signal
   after this long. */
enum { SECONDS_OF_GRACE = 2 };

volatile sig_atomic_t interrupted, ending_signal;
static volatile sig_atomic_t winding_down;
static Interpreter *scripts;

/* Without SA_RESTART, so that a read that is waiting gives up. */
static void handle(int signal_number, void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler};
  sigfillset(&action.sa_mask);
  sigaction(signal_number, &action, NULL);
}

static void handle_unless_ignored(int signal_number, void (*handler)(int)) {
  struct sigaction old;
  sigaction(signal_number, NULL, &old);
  if (old.sa_handler != SIG_IGN) handle(signal_number, handler);
}

/* Unlike SIG_IGN, a handler is not inherited. */
static void do_nothing(int signal_number) { (void)signal_number; }

/* Returns whether the work should have stopped long ago. */
static bool stop_work(void) {
  static time_t first;
  if (!interrupted) first = time(NULL);
  interrupted = 1;
  interpreter_interrupt(scripts);
  return time(NULL) - first > SECONDS_OF_GRACE;
}

static void on_interrupt(int signal_number) {
  (void)signal_number;
  if (stop_work()) _exit(STATUS_INTERRUPTED);
}

static void on_ending(int signal_number) {
  static time_t first;
  if (!ending_signal) {
    first = time(NULL);
    ending_signal = signal_number;
  }
  if (time(NULL) - first > SECONDS_OF_GRACE) signals_obey_ending();
  /* The same hang-up may have ended the reader of stolb's output. */
  handle(SIGPIPE, do_nothing);
  if (!winding_down) stop_work();
}

void signals_reclaim(void) {
  handle_unless_ignored(SIGINT, on_interrupt);
  handle_unless_ignored(SIGTERM, on_ending);
  handle_unless_ignored(SIGHUP, on_ending);
}

void signals_install(Interpreter *interpreter) {
  scripts = interpreter;
  signals_reclaim();
  /* A file size limit becomes a failed write. */
  handle(SIGXFSZ, do_nothing);
  /* A closed pipe ends stolb quietly, and children can be waited for, whatever the parent set. */
  signal(SIGPIPE, SIG_DFL);
  signal(SIGCHLD, SIG_DFL);
}

/* In this order, an ending signal that comes meanwhile is not lost. */
void signals_clear_interrupt(void) {
  interrupted = 0;
  if (ending_signal) interrupted = 1;
}

void signals_wind_down(void) {
  winding_down = 1;
  interrupted = 0;
}

void signals_obey_ending(void) {
  if (!ending_signal) return;
  signal(ending_signal, SIG_DFL);
  raise(ending_signal);
}
