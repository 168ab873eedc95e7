/* One thread's walk of a subtree, down to where bulk counting takes over. */
#pragma once

#include "stolb/base/pool.h"
#include "stolb/count/perft.h"
#include "stolb/variants/move.h"

typedef struct Walker {
  Position position;
  Worker *worker;
  const Counter *counter;
  Table *table;
  Key salt;
  int kinds; /* how many of the totals are wanted: 1 or KINDS */
  unsigned visits;
  Branch *branches; /* the unused part of a stack with room for each move of depth */
  Key *keys;        /* likewise, if there is a table */
  Error *error;
} Walker;

/* Adds the moves at this depth below the walker's position, `weight` times. */
bool walker_count(Walker *walker, int depth, Count weight, Totals *totals);
/* Now and then, asks whether to go on. */
bool walker_proceed(Walker *walker);
