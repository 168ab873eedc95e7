/* Saving a file so that a failure, or a kill, leaves the old one whole. */
#pragma once

#include <stdio.h>

#include "io/path.h"

typedef struct Saver {
  FILE *out;
  const char *name;
  FilePath target, draft; /* the draft has no name if it is to be appended */
} Saver;

/* Fails if the name's extension is that of another of stolb's kinds of file. */
bool saver_check_kind(const char *name, const char *extension, Error *error);
bool saver_open(Saver *saver, const char *name, bool append, Error *error);
/* Puts what was written in place if `complete`, and otherwise discards it and returns false,
   leaving the caller's error as it is. */
bool saver_close(Saver *saver, bool complete, Error *error);
