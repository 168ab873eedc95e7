/* The exact chance that a side wins alone, if it plays best and all the others resist together. A
   game that never ends is not won. */
#pragma once

#include "stolb/search/graph.h"

enum { SOLVE_MEGABYTES = 2048 };

/* No chance is too high, or too low by more than this. */
#define SOLVE_PRECISION 5e-7

/* Fills in each state's chance. It needs as much memory again while it runs. */
bool solve_chances(const Graph *graph, Colour side, const Control *control, double *chances,
                   Error *error);
/* Fills in within how many edges the side wins whatever the dice show, plus one; or 0 if it cannot.
   It needs two doubles for each state while it runs. */
bool solve_certain_wins(const Graph *graph, Colour side, const Control *control, uint32_t *lengths,
                        Error *error);

bool solve(const Position *position, Colour side, uint64_t megabytes, const Control *control,
           double *chance, uint64_t *positions, Error *error);
