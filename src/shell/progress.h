/* Ctrl-C, and the line that reports on long work. */
#pragma once

#include "lua/script.h"

/* Set by Ctrl-C, and cleared only by the prompt. */
extern volatile sig_atomic_t interrupted;

/* Ctrl-C will also stop this interpreter's code. */
void signals_install(Interpreter *interpreter);

typedef struct Progress {
  bool enabled, visible;
  double started, drawn, done;
} Progress;

void progress_restart(Progress *progress);
void progress_wipe(Progress *progress);
/* As Control.proceed, with a Progress for its host. */
bool progress_proceed(void *host, double done);
