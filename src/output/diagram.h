/* Pictures of a position. */
#pragma once

#include "output/layout.h"
#include "stolb/record/verdict.h"

/* Its texts hold until the game next changes. */
typedef struct Diagram {
  Position position;
  Verdict verdict;
  Bitboard last_from, last_to; /* of the last move */
  Bitboard chosen, targets;    /* a tower, and where it can go */
  Bitboard threatened;
  const char *caption; /* may be NULL */
} Diagram;

Diagram position_diagram(const Position *position);
/* The position after a move, which is marked. */
Diagram move_diagram(const Position *before, Move move, const Position *after);
/* The position at a node of a game, with its last move and the game's name. */
Diagram game_diagram(const Game *game, NodeId id, const Position *position);

/* At most 80 columns wide. Colour is never the only cue. */
void diagram_write_text(const View *view, const Diagram *diagram);
void diagram_write_svg(FILE *out, const Diagram *diagram);
