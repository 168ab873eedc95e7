/* The quotes of a line that is still being typed, as commands/split.c will read them. The caller
   frees the texts, which are NULL if there is no memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Where the last word starts, or the line's length if it ends between words. */
size_t quoting_last_word(const char *line);
bool quoting_opens(const char *word);
/* The word as a command will get it. Its quote may still be open. */
char *quoting_remove(const char *word);
bool quoting_needed(const char *text);
char *quoting_add(const char *text, bool closed);
