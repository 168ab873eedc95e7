/* Where the shell's results, errors and notices are printed. */
#pragma once

#include "session/command.h"
#include "shell/options.h"
#include "shell/preview.h"
#include "shell/progress.h"

enum { STATUS_OK, STATUS_CHECK_FAILED, STATUS_ERROR };

typedef struct Console {
  Sink sink;
  View view;
  Progress progress;
  Preview preview;
  bool seed_untold; /* it was drawn, and no text has said which */
  int status;
} Console;

/* Connects the session's notices and progress too. */
void console_open(Console *console, const Options *options, Session *session);
/* Prints the error, and makes it count in the status. */
void console_fail(Console *console, const Error *error);
bool console_flush(Error *error);
