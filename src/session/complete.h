/* What may come next on a command line. A command's usage says what its words are. */
#pragma once

#include "session/session.h"

typedef struct Completions {
  json_t *words;   /* those that start as the typed word does, in any letter case */
  bool open_ended; /* a comma may follow, so no space should */
  bool files;      /* file names fit too */
} Completions;

/* `before` is the line up to the word being typed, which starts after a space, a comma or an =. */
Completions session_complete(const Session *session, const char *before, const char *word);
