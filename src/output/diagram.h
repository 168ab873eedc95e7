/* Pictures of a position. */
#pragma once

#include "output/layout.h"
#include "stolb/record/verdict.h"
#include "stolb/variants/variant.h"

enum { MOST_ARROWS = 16 };

typedef struct Arrow {
  Square from, to;
} Arrow;

/* Its texts hold until the game next changes. */
typedef struct Diagram {
  Position position;
  Verdict verdict;
  StepFacts last;            /* the last move; with no piece if there is none to show */
  SquareSet chosen, targets; /* a tower, and where it can go */
  SquareSet threatened;
  const char *caption; /* may be NULL */
  Colour seat;         /* the one at the bottom */
  Roll recorded_roll;  /* that the game went on to throw; or 0 */
  int arrow_total;     /* besides that of the last move */
  Arrow arrows[MOST_ARROWS];
} Diagram;

/* The board as it is seen from a seat. Rows count from the top. */
typedef struct Grid {
  Shape shape;
  Colour seat;
  int columns, rows;
} Grid;

Grid grid_of(const Position *position, Colour seat);
Square grid_square(const Grid *grid, int column, int row);
/* The letter of a file, or the number of a rank. */
ShortText grid_column_name(const Grid *grid, int column);
ShortText grid_row_name(const Grid *grid, int row);

/* The squares that a move stands on. */
SquareSet route_of(const StepFacts *facts);

Diagram position_diagram(const Position *position);
/* The position after a move, which is marked. */
Diagram move_diagram(const Position *before, Move move, const Position *after);
/* The position at a node of a game, with its last move and the game's name. */
Diagram game_diagram(const Game *game, NodeId id, const Position *position);

/* At most 80 columns wide. Colour is never the only cue. */
void diagram_write_text(const View *view, const Diagram *diagram);
void diagram_write_svg(FILE *out, const Diagram *diagram);
