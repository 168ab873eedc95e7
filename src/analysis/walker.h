/* One thread's walk of a subtree, down to where the kernel takes over. */
#pragma once

#include "stolb/perft.h"
#include "stolb/pool.h"

typedef struct Walker {
  Position position;
  Worker *worker;
  const Kernel *kernel;
  Table *table;
  Key salt;
  int kinds; /* how many of the totals are wanted: 1 or KINDS */
  unsigned visits;
  Branch *branches; /* the unused part of a stack with MAX_BRANCHES for each move of depth */
  Key *keys;        /* likewise, if there is a table */
  Error *error;
} Walker;

/* Adds the moves at this depth below the walker's position, `weight` times. */
bool walker_count(Walker *walker, int depth, Count weight, Totals *totals);
/* Now and then, asks whether to go on. */
bool walker_proceed(Walker *walker);
