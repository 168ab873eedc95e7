/* The terminal that the prompt talks to. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* TERMINAL_SIGNAL: a signal came first. TERMINAL_END: there will be no more keys. */
enum { TERMINAL_SIGNAL = -1, TERMINAL_END = -2 };

/* It knows no escape codes. */
bool terminal_is_dumb(void);
/* Where prompts and questions go. */
FILE *terminal_output(void);
/* Waits for a byte, unless `signalled` holds. No signal can slip in between the two. */
int terminal_read_key(bool (*signalled)(void));
/* Reads a line, without its end. False at Ctrl-C or Ctrl-D, and if it does not fit. */
bool terminal_read_line(char *line, size_t size);
