/* The board of a game that is written in Lua: plain rather than fast. */
#pragma once

#include "stolb/variants/variant.h"

enum { MOST_CELLS = LARGEST_SIDE * LARGEST_SIDE, MOST_KINDS = 8 };

/* A square's place on its own board, counted along the ranks. */
typedef int Cell;
/* A piece is its kind times COLOURS, plus its colour. */
typedef uint8_t Token;

static inline Token token_of(int kind, Colour colour) { return (Token)(kind * COLOURS + colour); }
static inline int token_kind(int token) { return token / COLOURS; }
static inline Colour token_colour(int token) { return token % COLOURS; }

/* The towers lie end to end in `tokens`, each bottom first. Unused bytes are zero, so equal boards
   have equal bytes. */
typedef struct Board {
  _Alignas(8) uint8_t files;
  uint8_t ranks;
  uint8_t starts[MOST_CELLS + 1]; /* by cell; a tower ends where the next starts */
  Token tokens[MAX_PIECES];
  uint8_t walls[MOST_CELLS / 8];
  uint8_t unused[3];
} Board;

/* As with strchr, the result may be changed only if the argument may. */
static inline Board *board_of(const Position *position) { return (Board *)position->board; }

static inline int board_cells(const Board *board) { return board->files * board->ranks; }

static inline Cell cell_of(const Board *board, Square square) {
  return board->files * rank_of(square) + file_of(square);
}

static inline Square cell_square(const Board *board, Cell cell) {
  return square_of(cell % board->files, cell / board->files);
}

static inline bool board_is_wall(const Board *board, Cell cell) {
  return bits_have(board->walls[cell / 8], cell % 8);
}

static inline int board_height(const Board *board, Cell cell) {
  return board->starts[cell + 1] - board->starts[cell];
}

/* So many pieces below the top. The tower must be higher than that. */
static inline Token *board_token(const Board *board, Cell cell, int depth) {
  return (Token *)&board->tokens[board->starts[cell + 1] - 1 - depth];
}

static inline Colour board_owner(const Board *board, Cell cell) {
  return board_height(board, cell) ? token_colour(*board_token(board, cell, 0)) : NOBODY;
}

/* Takes the top of a tower, and puts it on top of another, or else under it. */
void board_carry(Board *board, Cell from, Cell to, int count, bool goes_under);
/* The colours that have a piece on the board, or if `on_top`, a tower. */
ColourSet board_colours(const Board *board, bool on_top);

/* These are as in Variant, whose `pieces` they use. */
Shape board_shape(const Position *position);
Pile board_pile(const Position *position, Square square);
bool board_clear(Position *position, int files, int ranks, Error *error);
bool board_place(Position *position, Square square, const Pile *pile, Error *error);
/* NULL if the game has no such piece. */
const Piece *board_piece(const Variant *variant, Token token);
