/* Changing a collection: replacing entries, or adding one. Every other byte stays as it is, and
   new text takes on the file's encoding and line ends. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "stolb/base/control.h"
#include "stolb/io/target.h"

/* The collection to change, and the kind of entry that is written to it. */
typedef struct Destination {
  Target target;
  const char *encoding; /* may be NULL */
  bool is_game;
  const Control *control;
  bool in_series; /* of appends, each of which is in place and need not be on the disk yet */
} Destination;

typedef struct Replacement {
  long entry;
  bool checked; /* the entry must still have this fingerprint */
  uint64_t fingerprint;
} Replacement;

/* Replacements that wait, in a temporary file, to be made in one pass. Start it zeroed. */
typedef struct Revision {
  FILE *spool;
  long last_entry, last_place;
  size_t size, conflicts; /* those whose entries had changed */
  long first_conflict;
} Revision;

/* Entries come in order. A second text for the same one takes the place of the first. */
bool revision_add(Revision *revision, Replacement replacement, const char *text, Error *error);
/* Makes the replacements together, and gives the new fingerprint of the last. An entry that has
   changed is left as it is, and is an error once the others are saved. */
bool revision_commit(Revision *revision, Destination *destination, uint64_t *fingerprint,
                     Error *error);
void revision_close(Revision *revision);

/* All or nothing. The entry can be loaded, however the file ended. */
bool destination_append(Destination *destination, const char *text, Error *error);
/* Ends a series of appends. */
bool destination_sync(const Destination *destination, Error *error);
/* Whether the file has more than one entry, sound or not. */
bool destination_has_several(const Destination *destination, bool *several, Error *error);
