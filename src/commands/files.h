/* Collections and saving, for the commands that read and write files. */
#pragma once

#include "session/command.h"
#include "stolb/io/collection.h"
#include "stolb/io/saver.h"

/* Opens a file under the session's rules and the call's encoding=. Close it even if this fails. */
bool call_open_collection(const Call *call, const char *name, Collection *collection);
/* Fails, once the whole collection has been read, if it had no entry. */
bool collection_check_any(const Collection *collection, Error *error);
/* As session_open_saver, under the call's replace=. */
bool call_open_saver(const Call *call, const char *name, const char *extension, Saver *saver);
