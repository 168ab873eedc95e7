/* The terminal that the prompt talks to. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <termios.h>

/* TERMINAL_SIGNAL: a signal came first. TERMINAL_END: there will be no more keys. */
enum { TERMINAL_SIGNAL = -1, TERMINAL_END = -2 };

/* It knows no escape codes. */
bool terminal_is_dumb(void);
/* Where prompts and questions go. */
FILE *terminal_output(void);
/* Waits for a byte, unless `signalled` holds. No signal can slip in between the two. */
int terminal_read_key(bool (*signalled)(void));
/* From now on a key needs no Enter, and is not echoed. Returns what terminal_restore needs. */
struct termios terminal_take_single_keys(void);
void terminal_restore(const struct termios *usual);
/* Does not wait. It throws away what was typed, as one key may send several bytes. */
bool terminal_key_was_pressed(void);
/* Reads a line, without its end. False at Ctrl-C or Ctrl-D, and if it does not fit. */
bool terminal_read_line(char *line, size_t size);
