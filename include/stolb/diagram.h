/* Pictures of a position. */
#pragma once

#include <stdio.h>

#include "stolb/game.h"

typedef struct Diagram {
  const Position *position;
  Outcome outcome;
  Bitboard last_from, last_to; /* of the last move */
  Bitboard chosen, targets;    /* a tower, and where it can go */
  const char *caption;         /* may be NULL */
  bool colour;                 /* for a terminal; never the only cue */
} Diagram;

/* The position at a node of a game, with its last move and the game's name. */
Diagram game_diagram(const Game *game, NodeId id, const Position *position);
/* At most 80 columns wide. */
void diagram_write_text(FILE *out, const Diagram *diagram);
void diagram_write_svg(FILE *out, const Diagram *diagram);

/* The terminal code that starts a colour's text; COLOUR_RESET ends it. */
const char *colour_code(int colour);
#define COLOUR_RESET "\033[0m"
