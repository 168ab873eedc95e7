/* Cutting a command line into words. */
#pragma once

#include "stolb/base/error.h"

typedef struct Word {
  char *text;  /* NULL at the end of the line, or at a comment */
  bool quoted; /* from its start, so that it is never an option */
} Word;

/* Copies the next word to `*buffer`, without its quotes, and advances both pointers. The words of a
   line need a buffer as long as the line. */
bool split_word(const char **line, char **buffer, Word *word, Error *error);
/* Copies all the rest of a line, # included, and without its quotes if they go round the whole.
   NULL if it is blank. */
char *split_text(const char *rest, char *buffer);
/* Cuts a word of the form key=value at its '=', and returns the value; or else NULL. */
char *split_option(Word word);
