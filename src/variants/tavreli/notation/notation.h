/* Tavreli's towers, boards and positions as text. Letter case tells a piece's colour. */
#pragma once

#include "stolb/variants/notation.h"
#include "variants/tavreli/position.h"

/* The rights in the order of their text, and their corners. */
#define CASTLING_LETTERS "KQkq"
static const Square CASTLING_CORNERS[] = {7, 0, 63, 56};

/* The board gets no castling rights, and may be illegal. */
bool tavreli_board_parse(const char *text, Board *board, Error *error);
/* For that square, bottom first, with or without brackets; "." is no tower. */
bool tavreli_tower_parse(const char *text, Square square, Tower *tower, Error *error);

/* These are as in Variant. */
Pile tavreli_pile(const Position *position, Square square);
LongText tavreli_text(const Position *position);
bool tavreli_parse(const char *text, Position *position, Error *error);
bool tavreli_looks_like_board(const char *line);
bool tavreli_parse_move(const char *text, const Position *position, Move *move, Error *error);

extern const HelpPages TAVRELI_HELP;
