/* The readline prompt, its history and its completion. */
#pragma once

#include "shell/console.h"

/* Returns at `quit`, Ctrl-D, SIGTERM or SIGHUP, or when the terminal is gone. */
void prompt_run(Session *session, Console *console, bool greet);

void history_load(void);
/* Adds the line to this shell's history, and at once to the file that all shells share. */
void history_keep(const char *line);

void completion_install(const Session *session);
