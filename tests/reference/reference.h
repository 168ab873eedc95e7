/* Slow, plain twins of the tuned routines. They are written from the rules, on a grid of strings,
   and share no move logic with the engine. */
#pragma once

#include "stolb/kernel.h"

typedef struct Plain {
  Rules rules;
  int files, ranks;
  char cells[MAX_SIDE][MAX_SIDE][MAX_CHECKERS + 1]; /* by file and rank: bottom first, or "*" */
  char side;
  char roll[MAX_DICE + 1];
  uint32_t turns;
} Plain;

typedef struct PlainMove {
  char roll[MAX_DICE + 1];
  char face; /* 0 for a pass */
  int from_file, from_rank, to_file, to_rank, count;
} PlainMove;

typedef void PlainVisit(const Plain *plain, const PlainMove *move, void *data);

void plain_from(const Position *position, Plain *plain);
bool plain_is_over(const Plain *plain);
void plain_each_move(const Plain *plain, PlainVisit *visit, void *data);
void plain_play(Plain *plain, const PlainMove *move);
/* The moves at this depth, which is at least 1, by kind. */
Tally plain_tally(const Plain *plain, int depth);

/* Expectiminimax with no pruning and nothing shared between rolls: the team's chance to win. */
double plain_search(const Position *position, int depth, ColourSet team);
