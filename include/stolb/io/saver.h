/* Replacing a file so that a failure, or a kill, leaves the old one whole and nothing beside it. */
#pragma once

#include <stdio.h>

#include "stolb/io/target.h"
#include "stolb/record/lines.h"

typedef struct Saver {
  FILE *out; /* a draft that has no name until it is complete */
  Target target;
  bool keeps_old;     /* as FILE~ */
  bool keeps_changed; /* sets keeps_old if another has written the file meanwhile */
} Saver;

/* Fails if the name's extension is that of another of stolb's kinds of file. */
bool saver_check_kind(const char *name, const char *extension, Error *error);
bool saver_open(Saver *saver, const Target *target, Error *error);
/* Adds a stretch of an open file to the draft. */
bool saver_copy(Saver *saver, int descriptor, Span span, Error *error);
/* Puts the draft in place if `complete`, and otherwise discards it and returns false, leaving the
   caller's error as it is. */
bool saver_close(Saver *saver, bool complete, Error *error);
