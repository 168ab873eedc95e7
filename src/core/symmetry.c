#include "stolb/symmetry.h"

/* A symmetry of the grid: first the flips, then the exchange of files and ranks. */
typedef struct Symmetry {
  bool flip_files, flip_ranks, transpose;
  uint8_t seat[COLOURS];
} Symmetry;

static Tower recolour(Tower tower, const uint8_t seat[COLOURS]) {
  Tower result = {0};
  for (int depth = tower.height - 1; depth >= 0; depth--)
    result = tower_cover(result, tower_of(seat[tower_colour(tower, depth)]));
  return result;
}

static void transform(Position *position, Symmetry symmetry) {
  const Board old = position->board;
  board_init(&position->board, symmetry.transpose ? old.ranks : old.files,
             symmetry.transpose ? old.files : old.ranks);
  FOR_EACH_BIT (square, board_area(&old)) {
    int x = symmetry.flip_files ? old.files - 1 - square_file(square) : square_file(square);
    int y = symmetry.flip_ranks ? old.ranks - 1 - square_rank(square) : square_rank(square);
    int image = symmetry.transpose ? square_at(y, x) : square_at(x, y);
    board_put(&position->board, image, recolour(board_tower(&old, square), symmetry.seat));
    board_set_wall(&position->board, image, !bits_have(old.open, square));
  }
  position->turn.side = symmetry.seat[position->turn.side];
}

void position_mirror(Position *position, bool vertically) {
  if (vertically)
    transform(position, (Symmetry){.flip_ranks = true, .seat = {BLACK, RED, WHITE, GREEN}});
  else
    transform(position, (Symmetry){.flip_files = true, .seat = {WHITE, GREEN, BLACK, RED}});
}

void position_rotate(Position *position) {
  transform(position,
            (Symmetry){.flip_files = true, .transpose = true, .seat = {RED, BLACK, GREEN, WHITE}});
}
