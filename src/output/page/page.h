/* A game as one HTML page, which needs no network. All its content is markup, and its script only
   steps through that. So a user's text never stands inside a script. */
#pragma once

#include "output/svg.h"

bool page_write(FILE *out, const Game *game, Colour seat, Error *error);

/* The different towers of a game. Each is drawn once, and then used by its number. */
typedef LIST(Pile) Towers;

/* The number of the tower on a square, which is added if it is new; -1 for none. */
bool towers_number(Towers *towers, const Position *position, Square square, long *number,
                   Error *error);

/* Each move is a button with the id nNODE, whose data say what it changes. */
bool page_write_moves(FILE *out, const Game *game, Towers *towers, Error *error);
/* Nothing, unless the main line has been reviewed. */
void page_write_graph(FILE *out, const Game *game);
