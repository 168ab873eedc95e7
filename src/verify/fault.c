/* The descent. At a position whose count for a move is wrong, the generator is asked about that
   move in two more ways: as a move to make, and as the resulting position written out. If the first
   is right, the walk's state is at fault; if only the second is, making the move is; if neither, go
   down. */
#include "stolb/verify/fault.h"

#include <stdlib.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "verify/boards.h"
#include "verify/diff.h"

void fault_clear(Fault *fault) {
  free(fault->missing.items);
  free(fault->extra.items);
  fault->missing = fault->extra = (MoveTexts){0};
  fault->kind = FAULT_NONE;
}

static bool descend(const Generator *generator, Fault *fault, Error *error) {
  CLOSED_BY(diff_clear) Diff here = {0}, made = {0};
  if (!diff_divide(generator, &fault->at, (MoveSpan){0}, fault->depth, &here, error)) return false;
  while (!here.right) {
    fault->expected = here.expected;
    fault->counted = here.counted;
    if (here.kind) return diff_conclude(&here, here.kind, fault);
    fault->line[0] = here.wrong_move;
    fault->line_length = fault->blamed_length = 1;
    if (!diff_divide(generator, &fault->at, fault_line(fault), fault->depth - 1, &made, error))
      return false;
    if (made.right) return diff_conclude(&made, FAULT_STATE, fault);
    Position after = position_after(fault->at, fault_line(fault));
    if (!diff_divide(generator, &after, (MoveSpan){0}, fault->depth - 1, &here, error))
      return false;
    if (here.right) return diff_conclude(&made, FAULT_MAKE, fault);
    fault->way[fault->way_length++] = fault->line[0];
    fault->line_length = fault->blamed_length = 0;
    fault->at = after;
    fault->depth--;
  }
  return true;
}

/* Chess has four promotions for Tavreli's one, so a count that might hold one is not asked for. In
   its place come the counts after each move. Stockfish takes a depth of 0 for an endless search. */
static bool descend_in_chess(const Generator *generator, Fault *fault, Error *error) {
  const Position position = fault->at;
  int depth = fault->depth, way_length = fault->way_length;
  if (depth == 0 || !chess_has_position(&position)) return true;
  if (depth == 1 || depth <= chess_common_plies(&position)) return descend(generator, fault, error);
  SCOPED MoveList moves = {0};
  if (!position_moves(&position, &moves, error)) return false;
  for (size_t i = 0; i < moves.size && !fault->kind; i++) {
    fault->at = position_after(position, (MoveSpan){&moves.items[i], 1});
    fault->way[way_length] = moves.items[i];
    fault->way_length = way_length + 1;
    fault->depth = depth - 1;
    if (!descend_in_chess(generator, fault, error)) return false;
  }
  return true;
}

bool fault_find(const Generator *generator, const Position *position, int depth, Fault *fault,
                Error *error) {
  bool is_chess = generator_notation(generator) == NOTATION_CHESS;
  for (int tried = depth > 0; tried <= depth; tried++) {
    *fault = (Fault){.at = *position, .depth = tried};
    if (!(is_chess ? descend_in_chess : descend)(generator, fault, error)) return false;
    if (fault->kind) return true;
  }
  *fault = (Fault){.at = *position};
  return fault_find_in_boards(generator, depth, fault, error);
}

/* For a chess engine, a sample's tops are taken, and they must be a position of chess. */
static void draw_sample(const Generator *generator, const Position *model, Rng *rng,
                        Position *sample) {
  Notation notation = generator_notation(generator);
  do variant_of(model)->sample(model, rng, sample);
  while (notation == NOTATION_CHESS && !(position_parse(position_text_in(notation, sample).text,
                                                        &model->rules, sample, IGNORED) &&
                                         chess_has_position(sample)));
}

bool fault_hunt(const Generator *generator, Position *position, int depth, uint64_t samples,
                uint64_t seed, Fault *fault, uint64_t *examined, Error *error) {
  const Position model = *position;
  Notation notation = generator_notation(generator);
  if (!notation_check(notation, &model.rules, error)) return false;
  if (notation == NOTATION_CHESS && (depth == 0 || !chess_has_position(&model)))
    return fail(error, ERROR_USAGE,
                "a chess engine needs a depth of 1 or more, and a position with no helgi, and no "
                "ratnik that was carried back to its first two ranks");
  for (*examined = 0; *examined <= samples && !fault->kind; ++*examined) {
    Rng rng = rng_stream(seed, *examined);
    if (*examined > 0) draw_sample(generator, &model, &rng, position);
    double done = (double)*examined / (double)(samples + 1);
    Control control = control_span(generator->control, done, done);
    Generator reporting = *generator;
    reporting.control = &control;
    if (!fault_find(&reporting, position, depth, fault, error)) return false;
  }
  return true;
}
