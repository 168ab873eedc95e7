/* How one answer of another generator differs from the truth. */
#pragma once

#include "stolb/verify/fault.h"

typedef struct Diff {
  bool right;
  FaultKind kind;  /* if the answer shows the fault by itself */
  Move wrong_move; /* otherwise, the first whose count is wrong */
  Count expected, counted;
  MoveTexts missing, extra;
} Diff;

void diff_clear(Diff *diff);
/* Asks for a divide of the position after the moves. The diff is zeroed, or has been used. */
bool diff_divide(const Generator *generator, const Position *position, MoveSpan moves, int depth,
                 Diff *diff, Error *error);
/* Gives the fault this kind, and hands it the diff's lists. Returns true. */
bool diff_conclude(Diff *diff, FaultKind kind, Fault *fault);
