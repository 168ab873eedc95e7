/* The descent. At a position whose count for a move is wrong, the generator is asked about that
   move in two more ways: as a move to make, and as the resulting position written out. If the first
   is right, the walk's state is at fault; if only the second is, making the move is; if neither, go
   down. */
#include "stolb/verify/fault.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/count/perft.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* How an answer differs from the truth. */
typedef struct Diff {
  bool right;
  FaultKind kind;  /* if the answer shows the fault by itself */
  Move wrong_move; /* otherwise, the first whose count is wrong */
  Count expected, counted;
  MoveTexts missing, extra;
} Diff;

static void diff_clear(Diff *diff) {
  free(diff->missing.items);
  free(diff->extra.items);
  *diff = (Diff){0};
}

void fault_clear(Fault *fault) {
  free(fault->missing.items);
  free(fault->extra.items);
  fault->missing = fault->extra = (MoveTexts){0};
  fault->kind = FAULT_NONE;
}

/* Walks the two sorted lists side by side. The diff has room for all of both. */
static void compare_moves(const Position *position, const MoveList *moves, const Answer *answer,
                          Diff *diff) {
  bool repeats = false, adds = false;
  for (size_t ours = 0, theirs = 0; ours < moves->size || theirs < answer->size;) {
    ShortText legal = ours < moves->size ? move_text(position, moves->items[ours]) : (ShortText){0};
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

static bool judge(const Generator *generator, const Position *position, const Move *move, int depth,
                  Diff *diff, Error *error) {
  diff_clear(diff);
  Position asked = *position;
  if (move) position_play(&asked, *move);
  SCOPED Answer answer = {0};
  SCOPED MoveList moves = {0};
  if (!generator_ask(generator, position, move, depth, &answer, error) ||
      (depth > 0 && !position_moves(&asked, &moves, error)))
    return false;
  SCOPED Count *counts = allocate(moves.size * sizeof *counts, error);
  diff->missing.items = allocate(moves.size * sizeof(ShortText), error);
  diff->extra.items = allocate(answer.size * sizeof(ShortText), error);
  Control silent = control_span(generator->control, 0, 0);
  if (!counts || !diff->missing.items || !diff->extra.items ||
      !perft_divide((CountJob){&asked, depth, WHOLE_JOB, NULL}, &moves, &silent, counts, error))
    return false;
  compare_answer(&asked, depth, &moves, counts, &answer, diff);
  return true;
}

static bool conclude(Fault *fault, FaultKind kind, Diff *lists) {
  fault->kind = kind;
  fault->missing = lists->missing;
  fault->extra = lists->extra;
  lists->missing = lists->extra = (MoveTexts){0};
  return true;
}

static bool descend(const Generator *generator, Fault *fault, Error *error) {
  CLOSED_BY(diff_clear) Diff here = {0}, made = {0};
  if (!judge(generator, &fault->at, NULL, fault->depth, &here, error)) return false;
  while (!here.right) {
    fault->expected = here.expected;
    fault->counted = here.counted;
    if (here.kind) return conclude(fault, here.kind, &here);
    fault->move = here.wrong_move;
    if (!judge(generator, &fault->at, &fault->move, fault->depth - 1, &made, error)) return false;
    if (made.right) return conclude(fault, FAULT_STATE, &made);
    Position after = fault->at;
    position_play(&after, fault->move);
    if (!judge(generator, &after, NULL, fault->depth - 1, &here, error)) return false;
    if (here.right) return conclude(fault, FAULT_MAKE, &made);
    fault->way[fault->way_length++] = fault->move;
    fault->at = after;
    fault->depth--;
  }
  return true;
}

bool fault_find(const Generator *generator, const Position *position, int depth, Fault *fault,
                Error *error) {
  for (int tried = depth > 0;; tried++) {
    *fault = (Fault){.at = *position, .depth = tried};
    if (!descend(generator, fault, error)) return false;
    if (fault->kind || tried == depth) return true;
  }
}

bool fault_hunt(const Generator *generator, Position *position, int depth, uint64_t samples,
                uint64_t seed, Fault *fault, uint64_t *examined, Error *error) {
  const Position model = *position;
  for (*examined = 0; *examined <= samples && !fault->kind; ++*examined) {
    Rng rng = rng_stream(seed, *examined);
    if (*examined > 0) variant_of(&model)->sample(&model, &rng, position);
    double done = (double)*examined / (double)(samples + 1);
    Control control = control_span(generator->control, done, done);
    Generator reporting = *generator;
    reporting.control = &control;
    if (!fault_find(&reporting, position, depth, fault, error)) return false;
  }
  return true;
}
