/* Editing a board a tower at a time. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/position.h"

bool default_carry(Position *position, Square from, Square to, int count, Error *error) {
  if (from == to) return true;
  Pile rest = position_pile(position, from), covered = position_pile(position, to);
  rest.height -= count;
  memcpy(covered.pieces + covered.height, rest.pieces + rest.height, (size_t)count * sizeof(Piece));
  covered.height += count;
  return variant_of(position)->place(position, from, &rest, error) &&
         variant_of(position)->place(position, to, &covered, error);
}

/* A symmetry of the grid: first the flips, then the exchange of files and ranks. */
typedef struct Mapping {
  bool flip_files, flip_ranks, transpose;
  uint8_t seat[COLOURS];
} Mapping;

/* The seats go with the board, so that every piece still steps the way its image does. */
bool default_transform(Position *position, Symmetry symmetry, Error *error) {
  static const Mapping MAPPINGS[] = {
      [MIRROR_FILES] = {.flip_files = true, .seat = {WHITE, GREEN, BLACK, RED}},
      [MIRROR_RANKS] = {.flip_ranks = true, .seat = {BLACK, RED, WHITE, GREEN}},
      [ROTATE_CLOCKWISE] = {
          .flip_files = true, .transpose = true, .seat = {RED, BLACK, GREEN, WHITE}}};
  Mapping mapping = MAPPINGS[symmetry];
  const Position old = *position;
  Shape shape = position_shape(&old);
  if (!variant_of(&old)->clear(position, mapping.transpose ? shape.ranks : shape.files,
                               mapping.transpose ? shape.files : shape.ranks, error))
    return false;
  FOR_EACH_SQUARE(square, shape_area(shape)) {
    int x = mapping.flip_files ? shape.files - 1 - file_of(square) : file_of(square);
    int y = mapping.flip_ranks ? shape.ranks - 1 - rank_of(square) : rank_of(square);
    Pile pile = position_pile(&old, square);
    for (int i = 0; i < pile.height; i++)
      pile.pieces[i].colour = mapping.seat[pile.pieces[i].colour];
    if (!variant_of(&old)->place(position, mapping.transpose ? square_of(y, x) : square_of(x, y),
                                 set_has(&shape.open, square) ? &pile : NULL, error))
      return false;
  }
  position->turn.side = mapping.seat[position->turn.side];
  return true;
}
