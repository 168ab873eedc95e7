/* What one thread's search of Tavreli keeps between nodes, and between the moves of a game. */
#pragma once

#include <stdlib.h>

#include "stolb/variants/searcher.h"
#include "variants/tavreli/board.h"

/* No deeper, so that a line always has room for its mate. */
enum { DEEPEST_PLY = MAX_LINE_MOVES };
enum { MAX_HISTORY = 1 << 14 };

/* The top piece alone and the whole tower are the usual parts to move. */
enum { WHOLE_TOWER, TOP_PIECE, MIDDLE_SPLIT, PART_KINDS };

/* How well steps have done, by the kind of their top piece and the square that they land on. */
typedef struct StepHistory {
  int16_t of[NO_KIND][SQUARES];
} StepHistory;

/* One position of the line that is being searched. */
typedef struct Frame {
  uint64_t key; /* 0 while a null move is made from it */
  int static_score;
  Step killers[2];
  Step excluded;              /* while the search asks whether that step is singular */
  StepHistory *continuations; /* of the step that is made from it: one ply later, and two */
  ExpectedLine line;
} Frame;

enum { FRAMES_BEFORE_ROOT = 2 };

typedef struct SearchState {
  Frame frames[FRAMES_BEFORE_ROOT + DEEPEST_PLY + 2];
  NetState net;
  int root_depth;
  uint64_t repetitions; /* rises whenever a score rests on the line that led to it */

  /* All but the continuations are by side first. */
  int16_t butterfly[2][SQUARES][SQUARES];
  StepHistory parts[2][PART_KINDS][2]; /* whether it lands where the other side attacks */
  StepHistory captures[2][PART_KINDS];
  StepHistory continuations[NO_KIND + 1][SQUARES][2]; /* NO_KIND is for a null move */
} SearchState;

static inline SearchState *state_of(const Search *search) { return search->state; }

static inline Frame *frame_at(const Search *search, int ply) {
  return &state_of(search)->frames[FRAMES_BEFORE_ROOT + ply];
}

static inline int part_kind(const Board *board, Square from, int count) {
  return count == board->height[from] ? WHOLE_TOWER : count == 1 ? TOP_PIECE : MIDDLE_SPLIT;
}

/* The nearer a value is to its bound, the less it moves. */
static inline void history_adjust(int16_t *history, int bonus) {
  *history = (int16_t)(*history + bonus - *history * abs(bonus) / MAX_HISTORY);
}
