/* The boards, positions and moves of Kremlin checkers as text. */
#pragma once

#include "stolb/variants/variant.h"
#include "variants/kremlin/board.h"

/* The text must be folded already, and one word. */
bool board_parse(const char *text, Board *board, Error *error);
bool tower_parse(const char *text, Tower *tower, Error *error);

/* These are as in Variant. */
LongText kremlin_text(const Position *position);
bool kremlin_parse(const char *text, Position *position, Error *error);
bool kremlin_looks_like_board(const char *line);
bool kremlin_moves(const Position *position, MoveList *moves, Error *error);
bool kremlin_parse_move(const char *text, const Position *position, Move *move, Error *error);

extern const HelpPages KREMLIN_HELP;
