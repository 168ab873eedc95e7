/* A game, or a sheet of puzzles, as one HTML page, which needs no network. All its content is
   markup, which its script only reads. So a user's text never stands inside a script. */
#pragma once

#include "output/svg.h"
#include "stolb/play/puzzles.h"

bool page_write(FILE *out, const Game *game, Colour seat, Error *error);
bool page_write_sheet(FILE *out, const Puzzles *puzzles, Error *error);

const char *page_common_style(void);
/* The start tag of a board's picture. */
void page_open_board(FILE *out, const Grid *grid, bool shown, const char *role, const char *label);

/* The different towers of a game. Each is drawn once, and then used by its number. */
typedef LIST(Pile) Towers;

/* The number of a tower, which is added if it is new; -1 for an empty pile. */
bool towers_number(Towers *towers, const Pile *pile, long *number, Error *error);

/* Each move is a button with the id nNODE, whose data say what it changes. */
bool page_write_moves(FILE *out, const Game *game, Towers *towers, Error *error);

/* Writes markup, with the words for each slot such as "{back}", as far as a slot that has none.
   Returns that for the caller to fill, or NULL at the end. */
const char *page_next_slot(FILE *out, const char **markup);
/* For markup whose slots all have words. */
void page_write_words(FILE *out, const char *markup);
void page_write_piece_name(FILE *out, const Piece *piece, const Variant *variant);
