#include "shell/signals.h"

#include <time.h>
#include <unistd.h>

enum { SECONDS_OF_GRACE = 2 };

volatile sig_atomic_t interrupted;
static Interpreter *scripts;

static void on_interrupt(int signal_number) {
  (void)signal_number;
  static time_t first;
  if (!interrupted) first = time(NULL);
  /* Lua cannot be stopped everywhere, as in an error handler. This is the way out. */
  if (time(NULL) - first > SECONDS_OF_GRACE) _exit(STATUS_INTERRUPTED);
  interrupted = 1;
  interpreter_interrupt(scripts);
}

static void do_nothing(int signal_number) { (void)signal_number; }

void signals_install(Interpreter *interpreter) {
  scripts = interpreter;
  /* Without SA_RESTART, so that a read that is waiting gives up. */
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
  /* A file size limit becomes a failed write. Unlike SIG_IGN, a handler is not inherited. */
  sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
  /* A closed pipe ends stolb quietly, and children can be waited for, whatever the parent set. */
  signal(SIGPIPE, SIG_DFL);
  signal(SIGCHLD, SIG_DFL);
}
