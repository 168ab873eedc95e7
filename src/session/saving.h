/* Saving in a session: what `save` writes and where, and what a run remembers of its files. What
   may be dropped is for io/saver.h to say. */
#pragma once

#include "session/session.h"
#include "stolb/io/revision.h"

typedef struct Saving {
  const char *name;
  const char *encoding; /* of a file that an entry goes into; may be NULL */
  bool append;
  bool replace; /* with no question and no copy */
  long entry;   /* to replace; 0 if none is named. A save sets it to the one that it replaced */
} Saving;

typedef enum FileKind { FILE_GAMES, FILE_POSITIONS, FILE_DIAGRAM, FILE_PAGE, FILE_OTHER } FileKind;

/* As the name's extension says. */
FileKind file_kind(const char *name);
/* Fails if the name is that of another of stolb's kinds of file, or "-". */
bool check_file_kind(const char *name, FileKind kind, Error *error);

/* As the name's extension says: a game, or the diagram's position as a line or a picture. */
bool session_save(Session *session, Saving *saving, const Game *game, const Diagram *diagram,
                  Error *error);
/* A saver for any other content. Under `each`, its writes are parts of one file. */
bool session_saver(Session *session, const char *name, bool replace, Saver *saver, Error *error);
/* Ends the files that an `each` wrote in parts. */
bool session_end_parts(Session *session, Error *error);
