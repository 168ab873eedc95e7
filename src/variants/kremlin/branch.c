#include "variants/kremlin/branch.h"

#include "variants/kremlin/move.h"

int kremlin_branches(const Position *position, Branch *branches) {
  assert(kremlin_has_moves(position));
  FaceSet faces = kremlin_faces(position), able = 0;
  Step steps[MAX_STEPS];
  int step_count = kremlin_steps(position, steps);
  bool last = position_on_last_move(position);
  int blank = position_blank_dice(position);
  int rolls = last ? position_rolls_per_face(position) : 1;
  Roll roll = blank ? (Roll)(blank * roll_of(BLANK)) : position->turn.roll;
  int size = 0;
  for (int i = 0; i < step_count; i++) {
    Step step = steps[i];
    able |= step.faces;
    if (last || blank) {
      branches[size++] =
          (Branch){{step, roll},
                   (uint16_t)((bits_several(step.faces) ? bits_count(step.faces) : 1) * rolls)};
      continue;
    }
    FOR_EACH_BIT (face, step.faces)
      branches[size++] = (Branch){move_with_face(step, face, roll), 1};
  }
  int passes = able == faces ? 0 : position_passes(position, bits_count(faces & ~able));
  if (passes) branches[size++] = (Branch){.weight = (uint16_t)passes};
  return size;
}
