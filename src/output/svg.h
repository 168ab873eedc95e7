/* Drawing in SVG: the board from above, and each tower from the side as a pile of discs. Lengths
   are whole numbers in a large view box, so no locale can put a comma in them. */
#pragma once

#include "output/diagram.h"

enum { CELL = 640, MARGIN = 300 };

#define INK "#30281e"

typedef struct Point {
  int x, y;
} Point;

/* For the content of an element, or the value of an attribute, in XML or HTML. */
void markup_text(FILE *out, const char *text);
void svg_label(FILE *out, Point at, int size, const char *paint, const char *text);

/* The patterns and markers that the functions below refer to. */
void svg_definitions(FILE *out);
/* The top left corner of a square, on a board whose own is at 0, 0. */
Point svg_corner(const Grid *grid, Square square);
/* The squares, of which some are lit up, their frame and their names. */
void svg_board(FILE *out, const Grid *grid, SquareSet lit);
void svg_tower(FILE *out, Point corner, const Pile *pile, const Variant *variant);
/* The number on a tower of several pieces. It is drawn last, so that no arrow hides it. */
void svg_height(FILE *out, Point corner, const Pile *pile);

/* Which of TAVRELI_LETTERS a letter of this game is; -1 in any other game. */
#define TAVRELI_LETTERS "kqrbnph"
int svg_emblem(const Variant *variant, char letter);

typedef enum ArrowKind { ARROW_PLAYED, ARROW_SUGGESTED } ArrowKind;

/* Between the middles of the squares that have these corners. */
void svg_arrow(FILE *out, ArrowKind kind, Point from, Point to);

/* The board with its towers and its arrows. */
void svg_diagram(FILE *out, const Diagram *diagram, const Grid *grid);
