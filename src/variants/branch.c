#include "stolb/variants/branch.h"

#include <assert.h>

int position_branches(const Position *position, Branch branches[MAX_BRANCHES]) {
  assert(position_has_moves(position));
  FaceSet faces = position_faces(position), able = 0;
  Step steps[MAX_STEPS];
  int step_count = variant_of(position)->steps(position, steps);
  bool last = position_on_last_move(position);
  int blank = position_blank_dice(position);
  int rolls = last ? position_rolls_per_face(position) : 1;
  Roll blank_left = last || !blank ? 0 : (Roll)((blank - 1) * roll_of(BLANK));
  int size = 0;
  for (int i = 0; i < step_count; i++) {
    Step step = steps[i];
    able |= step.faces;
    if (last || blank) {
      branches[size++] =
          (Branch){step, blank_left,
                   (uint16_t)((bits_several(step.faces) ? bits_count(step.faces) : 1) * rolls)};
      continue;
    }
    FOR_EACH_BIT (face, step.faces)
      branches[size++] = (Branch){step, (Roll)(position->turn.roll - roll_of(face)), 1};
  }
  int passes = able == faces ? 0 : position_passes(position, bits_count(faces & ~able));
  if (passes) branches[size++] = (Branch){.weight = (uint16_t)passes};
  return size;
}
