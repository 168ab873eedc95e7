/* What replacing entries and appending them share. */
#pragma once

#include "stolb/io/collection.h"
#include "stolb/io/revision.h"

/* A collection that is open, and locked against other stolbs. */
typedef struct Change {
  const Destination *destination;
  int file;
  Collection collection;
  Buffer line, bytes;
  Error *error;
} Change;

/* Close the change even if this fails. */
bool change_open(Change *change, Destination *destination, int flags, Error *error);
void change_close(Change *change);
/* Sets `bytes` to the text as the file would have it. */
bool change_encode(Change *change, const char *text);
/* A game with tags alone needs a result to part it from the next one's. */
const char *closing_needed(const Collection *collection);
