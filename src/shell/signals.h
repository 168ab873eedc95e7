/* Ctrl-C, and the other signals that the shell cares about. */
#pragma once

#include "lua/script.h"

enum { STATUS_INTERRUPTED = 130 };

/* Set by Ctrl-C, and cleared only by the prompt. */
extern volatile sig_atomic_t interrupted;

/* Ctrl-C will also stop this interpreter's code. */
void signals_install(Interpreter *interpreter);
