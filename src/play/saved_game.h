/* A game of a series as an entry of a file, and back. */
#pragma once

#include "stolb/play/series.h"
#include "stolb/record/game.h"

/* The text of the Job tag. It leaves out the number of games, so that a series can be extended. */
LongText saved_game_job(const Series *series);
/* For the caller to free. NULL after an error. */
char *saved_game_text(const Series *series, const char *job, const Played *played, size_t *size,
                      Error *error);
/* Fills in the game that has this number, pairing and first move, all but its moves. It fails
   unless the record, which may be NULL, is of that game. */
bool saved_game_read(const Series *series, const char *job, const Game *game, Played *played,
                     Error *error);
