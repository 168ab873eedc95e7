/* Editing a board of Tavreli. Any edit may make the position illegal: tavreli_settle marks that,
   and drops the rights that no longer hold. */
#include "variants/tavreli/make.h"

bool tavreli_clear(Position *position, int files, int ranks, Error *error) {
  if (files != MAX_SIDE || ranks != MAX_SIDE)
    return fail(error, ERROR_USAGE, "Tavreli's board is 8x8, not %dx%d", files, ranks);
  tavreli_board_clear(board_of(position));
  return true;
}

/* Ratniks turn over and back as they do in a move. */
bool tavreli_carry(Position *position, Square from, Square to, int count, Error *error) {
  (void)error;
  Board *board = board_of(position);
  if (from == to || count == 0) return true;
  board_carry(board, from, to, count);
  board_summarise(board, from);
  board_summarise(board, to);
  return true;
}

bool tavreli_place(Position *position, Square square, const Pile *pile, Error *error) {
  if (!pile) return fail(error, ERROR_ILLEGAL, "Tavreli has no walls");
  Tower tower = {pile->height, pile->height > 0 && pile->pieces[0].unmoved};
  for (int level = 0; level < pile->height; level++) tower.men[level] = pile->pieces[level].kind;
  tavreli_board_put(board_of(position), square, &tower);
  return true;
}

static Tower with_colours_swapped(Tower tower) {
  for (Man *man = tower.men; man < tower.men + tower.height; man++)
    *man = man_of(opponent(man_colour(*man)), man_kind(*man), man_underside(*man));
  return tower;
}

/* An unmoved ratnik has the second piece of the file that it stands on. */
static Tower on_other_wing(Tower tower, Square square) {
  if (bits_have(CORNERS, square)) tower.unmoved = false;
  if (tower.unmoved) tower.men[0] = ratnik_of(man_colour(tower.men[0]), square);
  return tower;
}

bool tavreli_transform(Position *position, Symmetry symmetry, Error *error) {
  if (symmetry == ROTATE_CLOCKWISE)
    return fail(error, ERROR_USAGE, "Tavreli's board can be mirrored, but not rotated");
  Board *board = board_of(position);
  const Board old = *board;
  bool ranks = symmetry == MIRROR_RANKS;
  int flip = ranks ? 56 : 7;
  tavreli_board_clear(board);
  FOR_EACH_BIT (square, board_occupied(&old)) {
    Tower tower = tavreli_board_tower(&old, square);
    tower = ranks ? with_colours_swapped(tower) : on_other_wing(tower, square ^ flip);
    tavreli_board_put(board, square ^ flip, &tower);
  }
  if (old.passed != NO_SQUARE) board->passed = (uint8_t)(old.passed ^ flip);
  if (ranks) position->turn.side = (uint8_t)opponent(position->turn.side);
  return true;
}
