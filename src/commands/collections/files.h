/* Collections and saving, for the commands that read and write files. */
#pragma once

#include "session/command.h"
#include "session/saving.h"
#include "stolb/io/sift.h"

/* Opens a file under the session's rules and the call's encoding=. Close it even if this fails. */
bool call_open_collection(const Call *call, const char *name, Collection *collection);
/* Fails, once the whole collection has been read, if it had no entry. */
bool collection_check_any(const Collection *collection, Error *error);
/* Goes through the whole file. As with `list`, an entry that cannot be read counts as an error. */
bool call_sift(Call *call, Collection *collection, Sieve *sieve);
/* For a job that writes a file of this kind, under the call's replace=. */
bool call_saver(const Call *call, const char *name, FileKind kind, Saver *saver);
bool call_open_saver(const Call *call, const char *name, FileKind kind, Saver *saver);
/* What `list` says of an entry. `tags` has names with commas between them, or is NULL. */
void listing_fill(json_t *row, const Entry *entry, const char *tags);
