/* Drawing results. */
#pragma once

#include "commands/command.h"
#include "stolb/diagram.h"

/* The game as it stands, with its last move. */
Diagram session_diagram(const Session *session);
/* Draws the result's position, with the marks that the result names. */
void view_board(const View *view, const json_t *result, const char *chosen, Bitboard targets);
/* Wraps a paragraph, or several with line breaks between, to the width of a terminal. */
void view_paragraph(const View *view, int indent, const char *text);
/* A line of the user's text, made safe. */
void view_line(const View *view, const char *label, const char *text);
/* The same for text that may have several lines, and tabs. */
void view_text(const View *view, const char *text);
/* A list of moves for a terminal: a row for each face and tower. */
void view_moves(const View *view, const json_t *moves);
