/* Changing a collection: replacing entries, or adding one. Every other entry stays as it is, and
   new text takes on the file's encoding and line ends. */
#pragma once

#include "stolb/io/saver.h"

typedef struct Replacement {
  long entry;
  uint64_t fingerprint; /* that the entry must still have; 0 for any */
  bool drops;           /* more than an earlier state of the same game or position */
} Replacement;

/* Changes to a file of games or of positions. Start it zeroed, with the first two fields set. */
typedef struct Revision {
  bool is_game;
  const char *encoding; /* may be NULL */
  FILE *spool;          /* replacements wait here, to be made in one pass */
  long last_entry, last_place;
  size_t size;
  bool may_drop; /* the user has agreed to that, for all of them */
} Revision;

/* Entries come in order. A second text for the same one takes the place of the first. */
bool revision_add(Revision *revision, Replacement replacement, const char *text, Error *error);
/* Makes the replacements together, and gives the last one's fingerprint to the saver as expendable.
   An entry that has changed is left as it is, and is an error once the others are saved. */
bool revision_commit(Revision *revision, Saver *saver, Error *error);
/* Adds an entry at once. It can be loaded, however the file ended. */
bool revision_append(const Revision *revision, Saver *saver, const char *text, Error *error);
void revision_close(Revision *revision);
