/* The kernels count the last one or two moves of a tree without listing them. */
#pragma once

#include "stolb/branch.h"

/* What is counted of the last moves. A release is a split that leaves another colour on top. */
enum { NODES, CAPTURES, SPLITS, RELEASES, PASSES, ENDINGS, KINDS };

typedef struct Tally {
  uint64_t of[KINDS];
} Tally;

enum { KERNEL_DEPTH = 2 };

/* The depth is 1 or 2, and the position has moves. It is changed, and put back. */
typedef struct Kernel {
  const char *name;
  uint64_t (*count)(Position *position, int depth);
  Tally (*tally)(Position *position, int depth);
} Kernel;

/* How many branches stand one or two moves below the position, whatever their weights. */
uint64_t kernel_count_branches(const Kernel *kernel, Position *position, int depth);

enum { MAX_KERNELS = 3 };

/* Lists the kernels that this CPU can run, fastest first, and returns how many. */
int kernel_list(const Kernel *kernels[MAX_KERNELS]);
/* The kernel of that name, or the fastest if the name is NULL or empty. */
bool kernel_choose(const char *name, const Kernel **kernel, Error *error);
