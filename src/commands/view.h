/* Drawing the board of a result. */
#pragma once

#include "commands/layout.h"
#include "stolb/diagram.h"

/* The game as it stands, with its last move. */
Diagram session_diagram(const Session *session);
/* Draws the result's position, with the marks that the result names. */
void view_board(const View *view, const json_t *result, const char *chosen, Bitboard targets);
