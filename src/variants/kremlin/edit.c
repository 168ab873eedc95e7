/* Editing a board of Kremlin checkers. */
#include <string.h>

#include "variants/kremlin/notation/notation.h"
#include "variants/kremlin/position.h"

bool kremlin_put(Position *position, Square square, const char *text, Error *error) {
  Tower tower = {0};
  bool wall = strcmp(text, "*") == 0;
  if (!wall && strcmp(text, ".") != 0 && !tower_parse(text, &tower, error)) return false;
  board_put(board_of(position), square, tower);
  board_set_wall(board_of(position), square, wall);
  return true;
}

bool kremlin_clear(Position *position, int files, int ranks, Error *error) {
  (void)error;
  board_init(board_of(position), files, ranks);
  return true;
}

void kremlin_carry(Position *position, Square from, Square to, int count) {
  board_carry(board_of(position), from, to, count);
}

void kremlin_remove(Position *position, Square square, int above, int count) {
  Tower tower = board_tower(board_of(position), square);
  board_put(board_of(position), square,
            tower_cover(tower_rest(tower, above + count), tower_top(tower, above)));
}

/* A symmetry of the grid: first the flips, then the exchange of files and ranks. */
typedef struct Mapping {
  bool flip_files, flip_ranks, transpose;
  uint8_t seat[COLOURS];
} Mapping;

static Tower recolour(Tower tower, const uint8_t seat[COLOURS]) {
  Tower result = {0};
  for (int depth = tower.height - 1; depth >= 0; depth--)
    result = tower_cover(result, tower_of(seat[tower_colour(tower, depth)]));
  return result;
}

/* The seats go with the board, so that every pawn still steps the way its image does. */
bool kremlin_transform(Position *position, Symmetry symmetry, Error *error) {
  static const Mapping MAPPINGS[] = {
      [MIRROR_FILES] = {.flip_files = true, .seat = {WHITE, GREEN, BLACK, RED}},
      [MIRROR_RANKS] = {.flip_ranks = true, .seat = {BLACK, RED, WHITE, GREEN}},
      [ROTATE_CLOCKWISE] = {
          .flip_files = true, .transpose = true, .seat = {RED, BLACK, GREEN, WHITE}}};
  (void)error;
  Mapping mapping = MAPPINGS[symmetry];
  const Board old = *board_of(position);
  board_init(board_of(position), mapping.transpose ? old.ranks : old.files,
             mapping.transpose ? old.files : old.ranks);
  FOR_EACH_BIT (square, board_area(&old)) {
    int x = mapping.flip_files ? old.files - 1 - square_file(square) : square_file(square);
    int y = mapping.flip_ranks ? old.ranks - 1 - square_rank(square) : square_rank(square);
    int image = mapping.transpose ? square_at(y, x) : square_at(x, y);
    board_put(board_of(position), image, recolour(board_tower(&old, square), mapping.seat));
    board_set_wall(board_of(position), image, !bits_have(old.open, square));
  }
  position->turn.side = mapping.seat[position->turn.side];
  return true;
}
