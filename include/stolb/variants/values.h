/* Rules, positions and moves. All are plain values, copied freely. What a variant keeps in
   `options` and `board`, and the squares of a step, are for the variants alone to read. */
#pragma once

#include <stddef.h>

#include "stolb/variants/colour.h"
#include "stolb/variants/dice.h"

enum { MAX_TURNS = 1000000000, MAX_DEPTH = 100, MAX_PIECES = 64 };

typedef struct Variant Variant;

/* No padding, and unused bytes are zero, so that equal rules have equal bytes. */
typedef struct Rules {
  const Variant *variant;
  Dice dice;
  uint64_t limit; /* in turns; 0 for none */
  _Alignas(8) unsigned char options[64];
} Rules;

typedef struct Turn {
  uint32_t counter;
  Roll roll; /* the faces still to play */
  uint8_t side;
} Turn;

typedef struct Position {
  Rules rules;
  Turn turn;
  ColourSet players; /* those with a piece on the board, free or not */
  _Alignas(16) unsigned char board[1152];
} Position;

/* What a move does on the board: it carries the top `count` pieces of a tower. A pass has count 0.
   Several faces of a roll may make one step; without dice, none does. */
typedef struct Step {
  uint8_t from, to, count;
  uint8_t faces;
} Step;

typedef struct Move {
  Step step; /* with at most one face */
  Roll roll; /* the faces still to play before the move, whether or not they were thrown already */
} Move;

typedef LIST(Move) MoveList;

/* Each piece is the bottom of one part that can move, to at most 27 squares as a queen and 8 as a
   knight. The spare place is for a pass. */
enum { MAX_STEPS = MAX_PIECES * (27 + 8) + 1 };

/* What unmaking a move needs. */
typedef struct Undo {
  Turn turn;
  _Alignas(8) unsigned char board[48];
} Undo;

/* How the board has ended the game: an index into the variant's endings, or 0. */
typedef struct Outcome {
  int ending;
  ColourSet winners;
} Outcome;
