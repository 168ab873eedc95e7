/* What a save does to a file: it replaces an entry, adds one, or replaces them all. */
#pragma once

#include "session/session.h"
#include "stolb/io/saver.h"

typedef struct Saving {
  const char *name;
  bool append;
  bool replace;   /* the whole file, with no question and no copy */
  long entry;     /* to replace; 0 if none is named. A save sets it to the one that it replaced */
  bool in_series; /* as in a Destination */
} Saving;

/* As the name's extension says: a game, or the diagram's position as a line or a picture. */
bool session_save(Session *session, Saving *saving, const Game *game, const Diagram *diagram,
                  Error *error);

/* For writing a whole file of the kind that the extension names. If that would drop several
   entries, it asks first, or else has the old file kept. */
bool session_open_saver(Session *session, const Saving *saving, const char *extension, Saver *saver,
                        Error *error);
bool session_close_saver(Session *session, Saver *saver, bool complete, Error *error);

/* Takes the game as it is now to be safe in a file. */
void session_note_saved(Session *session, const Game *game, const char *file);
bool session_is_saved(const Session *session);
/* Puts a game that is in no file where `resume` finds it, and says so. */
void session_rescue(Session *session);
/* The file of the latest such game. */
bool latest_rescue(FilePath *path, Error *error);
