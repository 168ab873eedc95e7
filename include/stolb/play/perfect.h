/* The agent `perfect`, which plays by solving the game. It keeps its last solution, which serves
   for every position that can follow the one that it solved. */
#pragma once

#include "stolb/play/agent.h"
#include "stolb/search/graph.h"

typedef struct Perfect {
  Plugin plugin;
  const Control *control;
  Graph graph;
  double *chances[COLOURS];   /* by state */
  uint32_t *lengths[COLOURS]; /* as from solve_certain_wins */
} Perfect;

/* The control must outlive it. */
void perfect_open(Perfect *perfect, const Control *control);
void perfect_close(Perfect *perfect);
