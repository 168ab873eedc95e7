/* The descent. At a position whose count for a move is wrong, the engine is asked about that move
   in two more ways: as a move to make, and as the resulting position written out. If the first is
   right, the walk's state is at fault; if only the second is, making the move is; if neither, go
   down. */
#include "commands/fault.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/perft.h"

/* How an answer differs from the truth. */
typedef struct Verdict {
  bool right;
  FaultKind kind;  /* if the answer shows the fault by itself */
  Move wrong_move; /* otherwise, the first whose count is wrong */
  Count expected, counted;
  json_t *missing, *extra;
} Verdict;

static void verdict_clear(Verdict *verdict) {
  json_decref(verdict->missing);
  json_decref(verdict->extra);
  *verdict = (Verdict){0};
}

void fault_clear(Fault *fault) {
  json_decref(fault->missing);
  json_decref(fault->extra);
  fault->missing = fault->extra = NULL;
  fault->kind = FAULT_NONE;
}

/* Walks the two sorted lists side by side. */
static void compare_moves(const Position *position, const MoveList *moves, const Answer *answer,
                          Verdict *verdict) {
  bool repeats = false, adds = false;
  for (size_t ours = 0, theirs = 0; ours < moves->size || theirs < answer->size;) {
    ShortText legal = ours < moves->size ? move_text(position, moves->items[ours]) : (ShortText){0};
    const char *listed = theirs < answer->size ? answer->items[theirs].move.text : NULL;
    int order = !listed ? -1 : ours == moves->size ? 1 : strcmp(legal.text, listed);
    if (order < 0) result_append(verdict->missing, json_string(legal.text));
    if (order > 0) {
      result_append(verdict->extra, json_text(listed));
      bool again = theirs > 0 && strcmp(listed, answer->items[theirs - 1].move.text) == 0;
      repeats |= again;
      adds |= !again;
    }
    ours += order <= 0;
    theirs += order >= 0;
  }
  if (adds || json_array_size(verdict->missing) > 0)
    verdict->kind = FAULT_MOVES;
  else if (repeats)
    verdict->kind = FAULT_DUPLICATE;
}

static void compare_answer(const Position *position, int depth, const MoveList *moves,
                           const Count *counts, const Answer *answer, Verdict *verdict) {
  verdict->expected = depth == 0;
  verdict->counted = answer->total;
  for (size_t i = 0; i < moves->size; i++) verdict->expected += counts[i];
  if (depth > 0) compare_moves(position, moves, answer, verdict);
  if (verdict->kind) return;
  Count sum = depth == 0;
  for (size_t i = 0; depth > 0 && i < answer->size; i++) sum += answer->items[i].count;
  if (sum != answer->total) {
    verdict->kind = FAULT_TOTAL;
    verdict->expected = sum;
    return;
  }
  size_t first = 0;
  while (first < moves->size && first < answer->size && answer->items[first].count == counts[first])
    first++;
  verdict->right = first == moves->size || first == answer->size;
  if (verdict->right) return;
  verdict->wrong_move = moves->items[first];
  verdict->expected = counts[first];
  verdict->counted = answer->items[first].count;
}

static bool judge(const Engine *engine, const Position *position, const Move *move, int depth,
                  Verdict *verdict, Error *error) {
  verdict_clear(verdict);
  verdict->missing = json_array();
  verdict->extra = json_array();
  Position asked = *position;
  if (move) position_play(&asked, *move);
  Answer answer = {0};
  MoveList moves = {0};
  bool judged = engine_ask(engine, position, move, depth, &answer, error) &&
                (depth == 0 || position_moves(&asked, &moves, error));
  Count *counts = calloc(moves.size + 1, sizeof *counts);
  Control silent = control_span(engine->control, 0, 0);
  judged = judged && (counts ? perft_divide((CountJob){&asked, depth, WHOLE_JOB, NULL}, &moves,
                                            &silent, counts, error)
                             : fail_memory(error));
  if (judged) compare_answer(&asked, depth, &moves, counts, &answer, verdict);
  free(counts);
  free(moves.items);
  free(answer.items);
  return judged;
}

static bool conclude(Fault *fault, FaultKind kind, const Verdict *counts, const Verdict *lists) {
  fault->kind = kind;
  fault->expected = counts->expected;
  fault->counted = counts->counted;
  fault->missing = json_incref(lists->missing);
  fault->extra = json_incref(lists->extra);
  return true;
}

enum { HERE, MADE, WRITTEN, VERDICTS };

static bool descend(const Engine *engine, Fault *fault, Verdict verdicts[VERDICTS], Error *error) {
  Verdict *here = &verdicts[HERE], *made = &verdicts[MADE], *written = &verdicts[WRITTEN];
  if (!judge(engine, &fault->at, NULL, fault->depth, here, error)) return false;
  while (!here->right) {
    if (here->kind) return conclude(fault, here->kind, here, here);
    fault->move = here->wrong_move;
    if (!judge(engine, &fault->at, &fault->move, fault->depth - 1, made, error)) return false;
    if (made->right) return conclude(fault, FAULT_STATE, here, made);
    Position after = fault->at;
    position_play(&after, fault->move);
    if (!judge(engine, &after, NULL, fault->depth - 1, written, error)) return false;
    if (written->right) return conclude(fault, FAULT_MAKE, here, made);
    fault->way[fault->way_length++] = fault->move;
    fault->at = after;
    fault->depth--;
    Verdict spare = *here;
    *here = *written;
    *written = spare;
  }
  return true;
}

bool fault_find(const Engine *engine, const Position *position, int depth, Fault *fault,
                Error *error) {
  Verdict verdicts[VERDICTS] = {0};
  *fault = (Fault){0};
  bool examined = true;
  for (int tried = depth > 0; examined && !fault->kind && tried <= depth; tried++) {
    *fault = (Fault){.at = *position, .depth = tried};
    examined = descend(engine, fault, verdicts, error);
  }
  for (int i = 0; i < VERDICTS; i++) verdict_clear(&verdicts[i]);
  return examined;
}
