/* Collections and saving, for the commands that read and write files. */
#pragma once

#include "commands/command.h"
#include "io/collection.h"
#include "stolb/diagram.h"

/* Opens a file under the session's rules and the call's encoding=. Close it even if this fails. */
bool call_open_collection(const Call *call, const char *name, Collection *collection);
/* A new reference to the entry as a game. */
Game *entry_game(const Entry *entry, Error *error);
/* As the name's extension says: a game, or the diagram's position as a line or a picture. */
bool save_file(const char *name, bool append, const Game *game, const Diagram *diagram,
               Error *error);
