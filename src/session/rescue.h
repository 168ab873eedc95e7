/* Keeping the games that the prompt leaves unsaved, for `resume`. */
#pragma once

#include "session/session.h"

/* Takes the game as it is now to be safe in a file, which holds it `whole` or as one position. */
void rescue_note_saved(Session *session, const Game *game, bool whole);
/* If the state's game is in no file, keeps it with its `versus`, and says so. */
void rescue_keep(Session *session, const State *state);
/* The same, if the session has gone on from that state to another game. */
void rescue_if_left(Session *session, const State *before);
/* The paths of the kept games, latest first. */
json_t *rescue_list(void);
/* Sets up the `versus` of a kept game that has just been loaded. */
void rescue_restore_versus(Session *session, const char *file);
