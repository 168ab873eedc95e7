/* Text for people: made safe, and fitted to a terminal. */
#pragma once

#include "commands/command.h"

/* A line of the user's text. */
void view_line(const View *view, const char *label, const char *text);
/* The same for text that may have several lines, and tabs. */
void view_text(const View *view, const char *text);
/* Wraps a paragraph, or several with line breaks between. */
void view_paragraph(const View *view, int indent, const char *text);
/* Text that is laid out already. Only a line that is wider than the terminal is wrapped. */
void view_page(const View *view, const char *text);
/* A list of moves, grouped by face and tower. */
void view_moves(const View *view, const json_t *moves);
