/* Counting the game tree. */
#pragma once

#include "stolb/base/table.h"
#include "stolb/count/shard.h"
#include "stolb/variants/variant.h"

/* The counts of a tree's last moves, by kind. */
typedef struct Totals {
  Count of[KINDS];
} Totals;

#define fail_overflow(error)                                                                       \
  fail(error, ERROR_LIMIT, "the count reaches 2^128, past what stolb can hold")

typedef struct CountJob {
  const Position *position;
  int depth;
  Shard shard;
  Table *table; /* may be NULL; one table can serve any number of jobs */
} CountJob;

bool perft(CountJob job, const Control *control, Count *nodes, Error *error);
/* The moves at the job's depth, which is at least 1, by kind. Uses no table. */
bool perft_by_kind(CountJob job, const Control *control, Totals *totals, Error *error);
/* The count below each of the position's moves. The depth is at least 1. */
bool perft_divide(CountJob job, const MoveList *moves, const Control *control, Count *counts,
                  Error *error);
/* How many different positions stand at each depth from 1 on. */
bool count_distinct(const Position *position, int depth, const Control *control,
                    uint64_t distinct[MAX_DEPTH + 1], Error *error);
