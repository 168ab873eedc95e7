/* Puzzles as one HTML page, to solve on screen or to print. */
#pragma once

#include "stolb/play/puzzles.h"

/* Moves with a space between them, as they are typed from the position on. */
LongText line_text(Position position, const ExpectedLine *line);
void sheet_write(FILE *out, const Puzzles *puzzles);
