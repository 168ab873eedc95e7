/* What the search of Tavreli keeps between nodes: its transposition table and move ordering. Each
   search starts them empty, so no result depends on an earlier one. */
#pragma once

#include "stolb/base/array.h"
#include "stolb/variants/searcher.h"

/* MATE less a number of plies is a mate that far from the root. */
enum { MATE = 30000, LEAST_MATE = MATE - MAX_PLIES, INFINITE_SCORE = MATE + 1, DEEPEST_PLY = 96 };

typedef enum Bound { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_EXACT } Bound;

typedef struct TableEntry {
  uint64_t key;
  Step step;     /* the best, or a pass */
  int16_t score; /* a mate counts from this position */
  uint8_t depth, bound;
} TableEntry;

typedef struct SearchState {
  uint64_t keys[DEEPEST_PLY + 1]; /* by ply, of the line being searched; 0 after a null move */
  ExpectedLine lines[DEEPEST_PLY + 2];
  Step killers[DEEPEST_PLY + 1][2];
  int16_t history[2][SQUARES][SQUARES]; /* how well quiet steps have done, by side, from and to */
  bool maybe_played[1 << 13];   /* by key: spares most nodes a look through the game's history */
  uint64_t repetitions;         /* rises whenever a score rests on the line that led to it */
  bool mates[SQUARES][SQUARES]; /* by from and to: a root move that is proved to */
  NetState net;
  size_t table_size; /* a power of two */
  TableEntry table[];
} SearchState;

static inline SearchState *state_of(const Search *search) { return search->state; }

static inline int times_in_history(const Search *search, uint64_t key) {
  const SearchState *state = state_of(search);
  return search->history && state->maybe_played[key % LENGTH(state->maybe_played)]
             ? history_count(search->history, key)
             : 0;
}

/* Steps with their ordering scores, sorted one at a time since a cutoff often comes early. */
typedef struct Picker {
  int size, next;
  Step steps[MAX_STEPS];
  int scores[MAX_STEPS];
} Picker;

/* The table's step first, then captures that seem to win by what they take, then killers, then
   quiet steps by their history, and last the other captures. */
void tavreli_order_steps(const Search *search, Picker *picker, Step best, int ply);
/* For quiescence: only the captures that seem to win. */
void tavreli_order_captures(const Search *search, Picker *picker);
/* A quiet step caused a cutoff, after those that the picker gave before it. */
void tavreli_reward_step(Search *search, const Picker *picker, int depth, int ply);

enum { WINNING_CAPTURE = 1 << 20, KILLER = 1 << 19 };

/* The step's score is then that of `next - 1`. */
static inline bool picker_next(Picker *picker, Step *step) {
  int first = picker->next, best = first;
  if (first == picker->size) return false;
  for (int i = first + 1; i < picker->size; i++)
    if (picker->scores[i] > picker->scores[best]) best = i;
  int score = picker->scores[best];
  *step = picker->steps[best];
  picker->steps[best] = picker->steps[first];
  picker->scores[best] = picker->scores[first];
  picker->steps[first] = *step;
  picker->scores[picker->next++] = score;
  return true;
}
