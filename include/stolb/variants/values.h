/* Rules, positions and moves. All are plain values, copied freely. What a variant keeps in
   `options` and `board`, and the squares of a step, are for the variants alone to read. */
#pragma once

#include <stddef.h>

#include "stolb/variants/colour.h"
#include "stolb/variants/dice.h"
#include "stolb/variants/shape.h"

enum { MAX_TURNS = 1000000000, MAX_DEPTH = 100, MAX_PIECES = 120 };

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
   With a count above MAX_PIECES, the three bytes name a longer route, in the variant's own way.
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

/* Room for a roll, a face, a count and the longest route. */
typedef struct MoveText {
  char text[128];
} MoveText;

/* On 8x8, each of 64 pieces is the bottom of one part that can move, to at most 27 squares as a
   queen and 8 as a knight. The spare place is for a pass. */
enum { MAX_STEPS = 64 * (27 + 8) + 1 };

/* In a count, moves that lead to the same subtree may be one branch. */
typedef struct Branch {
  Move move;
  uint16_t weight;
} Branch;

/* What unmaking a move needs. */
typedef struct Undo {
  Turn turn;
  ColourSet players;
  _Alignas(8) unsigned char board[304];
} Undo;

/* How the board has ended the game: an index into the variant's endings, or 0. */
typedef struct Outcome {
  int ending;
  ColourSet winners;
} Outcome;
