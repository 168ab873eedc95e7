/* Shrinking a fault. Each step that is kept leaves fewer checkers, so it ends. */
#include "commands/fault.h"

typedef struct Shrinking {
  const Engine *engine;
  Fault *fault;
  int depth;
  bool shrank;
  Error *error;
} Shrinking;

/* An engine that fails on a smaller position has another bug, which is not the one being shrunk. */
static bool try_position(Shrinking *shrinking, Position candidate) {
  Fault *fault = shrinking->fault, found;
  Error error;
  if (!position_settle(&candidate, &error) ||
      bits_count(candidate.players) < (bits_several(fault->at.players) ? 2 : 1))
    return true;
  bool examined = fault_find(shrinking->engine, &candidate, shrinking->depth, &found, &error);
  if (examined && found.kind == fault->kind) {
    fault_clear(fault);
    *fault = found;
    shrinking->shrank = true;
    return true;
  }
  fault_clear(&found);
  if (examined || error.kind != ERROR_INTERRUPTED) return true;
  *shrinking->error = error;
  return false;
}

/* Tries halves of the towers, then quarters, down to one at a time. */
static bool remove_towers(Shrinking *shrinking) {
  const Position *at = &shrinking->fault->at;
  for (int group = (bits_count(board_occupied(&at->board)) + 1) / 2; group > 0; group /= 2)
    for (Bitboard untried = board_occupied(&at->board); (untried &= board_occupied(&at->board));) {
      Position candidate = *at;
      for (int i = 0; i < group && untried; i++, untried &= untried - 1)
        board_put(&candidate.board, bits_first(untried), (Tower){0});
      if (!try_position(shrinking, candidate)) return false;
    }
  return true;
}

static bool remove_checkers(Shrinking *shrinking, int square) {
  const Position *at = &shrinking->fault->at;
  for (int run = at->board.height[square] / 2; run > 0; run /= 2)
    for (int above = at->board.height[square] - run; above >= 0; above -= run) {
      Tower tower = board_tower(&at->board, square);
      if (above + run > tower.height || run == tower.height) continue;
      Position candidate = *at;
      board_put(&candidate.board, square,
                tower_cover(tower_rest(tower, above + run), tower_top(tower, above)));
      if (!try_position(shrinking, candidate)) return false;
    }
  return true;
}

bool fault_shrink(const Engine *engine, Fault *fault, Error *error) {
  Shrinking shrinking = {
      .engine = engine, .fault = fault, .depth = fault->depth, .shrank = true, .error = error};
  while (shrinking.shrank) {
    shrinking.shrank = false;
    if (!remove_towers(&shrinking)) return false;
    FOR_EACH_BIT (square, fault->at.board.tall)
      if (!remove_checkers(&shrinking, square)) return false;
  }
  fault->way_length = 0;
  return true;
}
