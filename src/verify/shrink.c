/* Shrinking a fault. Each step that is kept leaves fewer pieces, so it ends. */
#include "stolb/variants/position.h"
#include "stolb/verify/fault.h"

typedef struct Shrinking {
  const Generator *generator;
  Fault *fault;
  int depth;
  bool shrank;
  Error *error;
} Shrinking;

/* A generator that crashes on a smaller position has another bug, which is not being shrunk. */
static bool try_position(Shrinking *shrinking, Position candidate) {
  Fault *fault = shrinking->fault;
  if (!position_settle(&candidate, IGNORED) || !position_check(&candidate, IGNORED) ||
      bits_count(candidate.players) < (bits_several(fault->at.players) ? 2 : 1))
    return true;
  Fault found;
  if (!fault_find(shrinking->generator, &candidate, shrinking->depth, &found, shrinking->error))
    return shrinking->error->kind != ERROR_INTERRUPTED;
  bool same = found.kind == fault->kind;
  fault_clear(same ? fault : &found);
  if (same) *fault = found;
  shrinking->shrank |= same;
  return true;
}

static SquareSet occupied(const Position *position) { return position_shape(position).occupied; }
static int height(const Position *position, Square square) {
  return position_pile(position, square).height;
}

/* Takes `count` pieces out of a tower, from under its top `above`. */
static void take_out(Position *position, Square square, int above, int count) {
  Pile pile = position_pile(position, square);
  Piece *gap = pile.pieces + pile.height - above - count;
  memmove(gap, gap + count, (size_t)above * sizeof *gap);
  pile.height -= count;
  variant_of(position)->place(position, square, &pile, IGNORED);
}

/* Delta debugging: tries halves of the towers, then quarters, down to one at a time. */
static bool remove_towers(Shrinking *shrinking) {
  const Position *at = &shrinking->fault->at;
  for (int group = (set_size(occupied(at)) + 1) / 2; group > 0; group /= 2)
    for (SquareSet untried = occupied(at); set_size(untried);) {
      Position candidate = *at;
      int taken = 0;
      for (Square square; taken < group && (square = set_take(&untried)) != NOWHERE;) {
        taken += height(at, square) > 0;
        if (height(at, square)) take_out(&candidate, square, 0, height(at, square));
      }
      if (taken && !try_position(shrinking, candidate)) return false;
    }
  return true;
}

static bool remove_pieces(Shrinking *shrinking, Square square) {
  const Position *at = &shrinking->fault->at;
  for (int run = height(at, square) / 2; run > 0; run /= 2)
    for (int above = height(at, square) - run; above >= 0; above -= run) {
      if (above + run > height(at, square) || run == height(at, square)) continue;
      Position candidate = *at;
      take_out(&candidate, square, above, run);
      if (!try_position(shrinking, candidate)) return false;
    }
  return true;
}

bool fault_shrink(const Generator *generator, Fault *fault, Error *error) {
  Shrinking shrinking = {.generator = generator,
                         .fault = fault,
                         .depth = fault->depth,
                         .shrank = true,
                         .error = error};
  while (shrinking.shrank) {
    shrinking.shrank = false;
    if (!remove_towers(&shrinking)) return false;
    FOR_EACH_SQUARE(square, occupied(&fault->at))
    if (!remove_pieces(&shrinking, square)) return false;
  }
  fault->way_length = 0;
  return true;
}
