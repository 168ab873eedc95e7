#include "verify/diff.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/count/perft.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

void diff_clear(Diff *diff) {
  free(diff->missing.items);
  free(diff->extra.items);
  *diff = (Diff){0};
}

/* Walks the two sorted lists side by side. The diff has room for all of both. */
static void compare_moves(const Position *position, const MoveList *moves, const Answer *answer,
                          Diff *diff) {
  bool repeats = false, adds = false;
  for (size_t ours = 0, theirs = 0; ours < moves->size || theirs < answer->size;) {
    MoveText legal = ours < moves->size ? move_text(position, moves->items[ours]) : (MoveText){0};
    const char *listed = theirs < answer->size ? answer->items[theirs].move.text : NULL;
    int order = !listed ? -1 : ours == moves->size ? 1 : strcmp(legal.text, listed);
    if (order < 0) diff->missing.items[diff->missing.size++] = legal;
    if (order > 0) {
      diff->extra.items[diff->extra.size++] = answer->items[theirs].move;
      bool again = theirs > 0 && strcmp(listed, answer->items[theirs - 1].move.text) == 0;
      repeats |= again;
      adds |= !again;
    }
    ours += order <= 0;
    theirs += order >= 0;
  }
  if (adds || diff->missing.size > 0)
    diff->kind = FAULT_MOVES;
  else if (repeats)
    diff->kind = FAULT_DUPLICATE;
}

static void compare_answer(const Position *position, int depth, const MoveList *moves,
                           const Count *counts, const Answer *answer, Diff *diff) {
  diff->expected = depth == 0;
  diff->counted = answer->total;
  for (size_t i = 0; i < moves->size; i++) diff->expected += counts[i];
  if (depth > 0) compare_moves(position, moves, answer, diff);
  if (diff->kind) return;
  Count sum = depth == 0;
  for (size_t i = 0; depth > 0 && i < answer->size; i++) sum += answer->items[i].count;
  if (sum != answer->total) {
    diff->kind = FAULT_TOTAL;
    diff->expected = sum;
    return;
  }
  size_t first = 0;
  while (first < moves->size && first < answer->size && answer->items[first].count == counts[first])
    first++;
  diff->right = first == moves->size || first == answer->size;
  if (diff->right) return;
  diff->wrong_move = moves->items[first];
  diff->expected = counts[first];
  diff->counted = answer->items[first].count;
}

bool diff_divide(const Generator *generator, const Position *position, MoveSpan line, int depth,
                 Diff *diff, Error *error) {
  diff_clear(diff);
  Position asked = position_after(*position, line);
  SCOPED Answer answer = {0};
  SCOPED MoveList moves = {0};
  if (!generator_ask(generator, position, line, depth, &answer, error) ||
      (depth > 0 && !position_moves(&asked, &moves, error)))
    return false;
  SCOPED Count *counts = allocate(moves.size * sizeof *counts, error);
  diff->missing.items = allocate(moves.size * sizeof(MoveText), error);
  diff->extra.items = allocate(answer.size * sizeof(MoveText), error);
  Control silent = control_span(generator->control, 0, 0);
  if (!counts || !diff->missing.items || !diff->extra.items ||
      !perft_divide((CountJob){&asked, depth, WHOLE_JOB, NULL}, &moves, &silent, counts, error))
    return false;
  compare_answer(&asked, depth, &moves, counts, &answer, diff);
  return true;
}

bool diff_conclude(Diff *diff, FaultKind kind, Fault *fault) {
  fault->kind = kind;
  fault->missing = diff->missing;
  fault->extra = diff->extra;
  diff->missing = diff->extra = (MoveTexts){0};
  return true;
}
