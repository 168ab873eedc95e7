/* A slow, plain twin of Tavreli. It is written from the rules, on a grid, and makes each move to
   see whether it is legal. It meets the engine only through the texts of positions and moves. */
#pragma once

#include "twin.h"

extern const Twin TAVRELI_TWIN;

typedef struct GridPiece {
  bool white;
  char letter; /* in capitals; 'P' for a ratnik, even a turned one */
  char second; /* a ratnik's */
  bool turned, unmoved;
} GridPiece;

typedef struct GridTower {
  uint8_t height;
  uint8_t pieces[32]; /* indexes into Grid.pieces, bottom first */
} GridTower;

typedef struct Grid {
  bool split, stack, leap;
  uint64_t limit;
  GridPiece pieces[32];
  GridTower towers[8][8]; /* by file and rank */
  bool white;             /* is to move */
  int passed_file;        /* of the last move, if that was a double step over no tower; or -1 */
  uint32_t turns;
} Grid;

typedef struct GridMove {
  int file, rank, to_file, to_rank, count;
} GridMove;

enum { GRID_MOVES = 32 * 64 };

/* The position must be legal. */
Grid grid_of(const Position *position);
LongText grid_text(const Grid *grid);
ShortText grid_move_text(const Grid *grid, GridMove move);

int grid_moves(const Grid *grid, GridMove moves[GRID_MOVES]);
Grid grid_after(const Grid *grid, GridMove move);
bool grid_may_take_en_passant(const Grid *grid);
/* "mate", "stalemate", "limit", or "" if the game goes on. */
const char *grid_ending(const Grid *grid);
/* The moves at this depth, which is at least 1, by kind. */
Tally grid_tally(const Grid *grid, int depth);
