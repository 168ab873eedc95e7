/* Editing a line with readline, so that Ctrl-C leaves it whatever it was doing. */
#pragma once

/* Reads ~/.inputrc, which overrides what was set before. */
void editor_open(void);
/* The caller frees the line. NULL at the end of the input, or with `interrupted` set. */
char *editor_read(const char *prompt);
/* The next line will owe nothing to earlier keys, such as Ctrl-O or a macro. */
void editor_start_afresh(void);
/* Restores the terminal. */
void editor_close(void);
