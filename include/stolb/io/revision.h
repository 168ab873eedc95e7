/* Changing a collection: replacing entries, or adding one. Every other byte stays as it is, and
   new text takes on the file's encoding and line ends. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "stolb/base/control.h"
#include "stolb/io/target.h"

/* The collection to change, and the kind of entry that is written to it. */
typedef struct Shelf {
  Target target;
  const char *encoding; /* may be NULL */
  bool is_game;
  const Control *control;
  bool in_series; /* of appends, each of which is in place and need not be on the disk yet */
} Shelf;

typedef struct Replacement {
  long entry;
  bool checked; /* the entry must still have this fingerprint */
  uint64_t fingerprint;
} Replacement;

/* Replacements that wait, in a temporary file, to be made in one pass. Start it zeroed. */
typedef struct Revision {
  FILE *spool;
  long last_entry, last_place;
  size_t size;
} Revision;

/* Entries come in order. A second text for the same one takes the place of the first. */
bool revision_add(Revision *revision, Replacement replacement, const char *text, Error *error);
/* Makes all the replacements or none, and gives the new fingerprint of the last. */
bool revision_commit(Revision *revision, Shelf *shelf, uint64_t *fingerprint, Error *error);
void revision_close(Revision *revision);

/* All or nothing. The entry can be loaded, however the file ended. */
bool shelf_append(Shelf *shelf, const char *text, Error *error);
/* Ends a series of appends. */
bool shelf_sync(const Shelf *shelf, Error *error);
/* Whether the file has more than one entry, sound or not. */
bool shelf_has_several(const Shelf *shelf, bool *several, Error *error);
