/* Counting branches without listing them. Under a die whose faces share no step, and where nobody
   passes, each branch is one move; and moves are what a kernel counts. */
#include "stolb/kernel.h"

enum { SLIDERS = 1U << ROOK | 1U << BISHOP, STEPPERS = 1U << KING | 1U << PAWN };

/* Faces that make the same steps, each in one way; or none, if there are no such faces. */
static FaceSet disjoint_faces(FaceSet faces) {
  if (bits_have(faces, QUEEN)) faces &= ~(SLIDERS | STEPPERS);
  if ((faces & SLIDERS) == SLIDERS) faces &= ~STEPPERS;
  if (bits_have(faces, KING)) faces &= ~(1U << PAWN);
  return (faces & SLIDERS) && (faces & STEPPERS) ? 0 : faces;
}

static uint64_t count_with_faces(const Kernel *kernel, Position *position, FaceSet faces,
                                 int depth) {
  Rules rules = position->rules;
  Turn turn = position->turn;
  position->turn.roll =
      depth == 1 || position_on_last_move(position) ? 0 : (Roll)(2 * roll_of(BLANK));
  position->rules.dice = 1;
  for (int face = 0; face < FACES; face++) position->rules.die[face] = bits_have(faces, face);
  uint64_t moves = kernel->count(position, depth);
  position->rules = rules;
  position->turn = turn;
  return moves;
}

uint64_t kernel_count_branches(const Kernel *kernel, Position *position, int depth) {
  if (!position_has_moves(position)) return 0;
  FaceSet faces = position_faces(position), stuck = faces & ~position_able_faces(position, faces);
  FaceSet disjoint = position_blank_dice(position) ? disjoint_faces(faces) : 0;
  if (depth == 1 && disjoint && !(stuck & disjoint))
    return count_with_faces(kernel, position, disjoint, 1) + (stuck != 0);
  if (depth == 2 && disjoint && !stuck && kernel->tally(position, 2).of[PASSES] == 0)
    return count_with_faces(kernel, position, disjoint, 2);
  Branch branches[MAX_BRANCHES];
  int size = position_branches(position, branches);
  uint64_t below = 0;
  for (int i = 0; depth == 2 && i < size; i++) {
    Turn before = position_advance(position, branches[i].step, branches[i].left);
    below += kernel_count_branches(kernel, position, 1);
    position_retreat(position, branches[i].step, before);
  }
  return depth == 2 ? below : (uint64_t)size;
}
