/* A game as one HTML page, which needs no network. All its content is markup, and its script only
   steps through that. So a user's text never stands inside a script. */
#pragma once

#include "output/svg.h"

bool page_write(FILE *out, const Game *game, Colour seat, Error *error);

/* The different towers of a game. Each is drawn once, and then used by its number. */
typedef LIST(Pile) Towers;

/* The number of a tower, which is added if it is new; -1 for an empty pile. */
bool towers_number(Towers *towers, const Pile *pile, long *number, Error *error);

/* Each move is a button with the id nNODE, whose data say what it changes. */
bool page_write_moves(FILE *out, const Game *game, Towers *towers, Error *error);

/* The page's own words, as markup: those for a slot such as "{back}", if it has any. */
void page_write_words(FILE *out, const char *slot);
void page_write_seat_name(FILE *out, Colour seat);
void page_write_skip_note(FILE *out, Colour skipped);
void page_write_piece_name(FILE *out, const Piece *piece, const Variant *variant);
