/* Optimistic value iteration. The chances are the least solution of the game's equations, so
   iterating from 0 approaches them from below; but a sweep that changes little proves nothing. So
   an upper bound is guessed just above, and swept until no state would rise. Then it is proved. */
#include "stolb/search/solve.h"

#include <math.h>
#include <string.h>

#include "stolb/base/pool.h"
#include "stolb/variants/position.h"

/* A batch's states all read the values from before the batch, so threads change no result. */
enum { STATES_IN_A_BATCH = 1 << 15, STATES_IN_A_TASK = 1 << 11 };

/* The kinds of edge, and one more to fill a vector. */
enum { KIND_LANES = EDGE_KINDS + 1 };

/* A sweep would otherwise wait for memory at nearly every edge. */
enum { EDGES_PREFETCHED = 64 };

#define ROUNDING 1e-14

typedef struct Sweep {
  const Graph *graph;
  ColourSet team;
  Chance rolls[MAX_ROLLS];
  FaceSet faces[MAX_ROLLS];
  int roll_total;
  double throws;
  /* By a set of kinds: 0 for those in it, and minus infinity for the others. */
  double masks[1 << EDGE_KINDS][KIND_LANES];
  const double *values;
  size_t first, end; /* of the batch */
  double *updated;   /* from its first state on */
} Sweep;

static Sweep sweep_for(const Graph *graph, Colour side) {
  Sweep sweep = {graph, graph->teams[side], .throws = dice_throws(&graph->dice)};
  sweep.roll_total = dice_rolls(&graph->dice, sweep.rolls);
  for (int i = 0; i < sweep.roll_total; i++)
    sweep.faces[i] = sweep.rolls[i].roll ? roll_faces(sweep.rolls[i].roll) : 1;
  for (unsigned kinds = 0; kinds < 1U << EDGE_KINDS; kinds++)
    for (int kind = 0; kind < KIND_LANES; kind++)
      sweep.masks[kinds][kind] = bits_have(kinds, kind) ? 0 : -INFINITY;
  return sweep;
}

static double best_of_roll(const double best[EDGE_KINDS], FaceSet faces) {
  double value = -INFINITY;
  FOR_EACH_BIT (face, faces) value = best[face] > value ? best[face] : value;
  return value > -INFINITY ? value : best[PASS_EDGE];
}

static double state_value(const Sweep *sweep, size_t id) {
  const GraphState *state = &sweep->graph->states.items[id];
  if (state->kind == STATE_ENDED) return state->sides == sweep->team;
  const Edge *edges = sweep->graph->edges.items, *edge = edges + (id ? state[-1].edges_end : 0);
  double sum = 0;
  if (state->kind == STATE_THROW) {
    for (int i = 0; i < sweep->roll_total; i++)
      sum += sweep->rolls[i].ways * sweep->values[edge[i].child];
    return sum / sweep->throws;
  }
  double sign = state->sides & sweep->team ? 1 : -1, best[KIND_LANES];
  memcpy(best, sweep->masks[0], sizeof best);
  for (; edge < edges + state->edges_end; edge++) {
    if (edge + EDGES_PREFETCHED < edges + sweep->graph->edges.size)
      __builtin_prefetch(&sweep->values[edge[EDGES_PREFETCHED].child]);
    double value = sign * sweep->values[edge->child];
    const double *masks = sweep->masks[edge->kinds];
    /* The compiler makes vectors of this loop, and only then unrolls it. */
#pragma GCC unroll 4
    for (int kind = 0; kind < KIND_LANES; kind++)
      best[kind] = best[kind] > value + masks[kind] ? best[kind] : value + masks[kind];
  }
  if (state->roll) return fabs(best[0]);
  for (int i = 0; i < sweep->roll_total; i++)
    sum += sweep->rolls[i].ways * best_of_roll(best, sweep->faces[i]);
  return fabs(sum) / sweep->throws;
}

static bool update_claimed(Worker *worker, void *job, Error *error) {
  const Sweep *sweep = job;
  for (uint64_t task; worker_claim(worker, &task);) {
    size_t first = sweep->first + task * STATES_IN_A_TASK;
    for (size_t id = first; id < first + STATES_IN_A_TASK && id < sweep->end; id++)
      sweep->updated[id - sweep->first] = state_value(sweep, id);
    if (!worker_proceed(worker, error)) return false;
  }
  return true;
}

static bool update(Sweep *sweep, const Control *control, Error *error) {
  uint64_t tasks = (sweep->end - sweep->first + STATES_IN_A_TASK - 1) / STATES_IN_A_TASK;
  return pool_run(control, tasks, update_claimed, sweep, error);
}

/* Goes from the last state to the first, as news comes from the endings. An upper bound only
   falls. `rise` is the most by which a state rose, or would have. */
static bool sweep_all(Sweep *sweep, double *values, bool upper_bound, const Control *control,
                      double *rise, Error *error) {
  *rise = 0;
  sweep->values = values;
  for (sweep->end = sweep->graph->states.size; sweep->end > 0; sweep->end = sweep->first) {
    sweep->first = sweep->end > STATES_IN_A_BATCH ? sweep->end - STATES_IN_A_BATCH : 0;
    if (!update(sweep, control, error)) return false;
    for (size_t id = sweep->first; id < sweep->end; id++) {
      double value = sweep->updated[id - sweep->first];
      if (value - values[id] > *rise) *rise = value - values[id];
      if (!upper_bound || value < values[id]) values[id] = value;
    }
  }
  return true;
}

static bool iterate(Sweep *sweep, double *lower, double *upper, const Control *control,
                    Error *error) {
  uint64_t sweeps = 0;
  for (double tolerance = SOLVE_PRECISION / 8;; tolerance /= 16) {
    double rise = 1;
    Control stage = *control;
    do {
      double done = rise > tolerance ? log(rise) / log(tolerance) : 1;
      stage = control_span(control, done, done);
      if (!sweep_all(sweep, lower, false, &stage, &rise, error)) return false;
      sweeps++;
    } while (rise > tolerance);
    for (size_t id = 0; id < sweep->graph->states.size; id++)
      upper[id] = fmin(1, lower[id] + SOLVE_PRECISION);
    for (uint64_t tries = 0; tries < sweeps; tries++) {
      if (!sweep_all(sweep, upper, true, &stage, &rise, error)) return false;
      if (rise <= ROUNDING) return true;
    }
  }
}

bool solve_chances(const Graph *graph, Colour side, const Control *control, double *chances,
                   Error *error) {
  Sweep sweep = sweep_for(graph, side);
  SCOPED double *upper = allocate((graph->states.size + STATES_IN_A_BATCH) * sizeof *upper, error);
  if (!upper) return false;
  sweep.updated = upper + graph->states.size;
  prefer_huge_pages(chances, graph->states.size * sizeof *chances);
  prefer_huge_pages(upper, graph->states.size * sizeof *upper);
  memset(chances, 0, graph->states.size * sizeof *chances);
  return iterate(&sweep, chances, upper, control, error);
}

/* Each sweep reads only the one before it, in which a state is 1 if it is won by then. */
bool solve_certain_wins(const Graph *graph, Colour side, const Control *control, uint32_t *lengths,
                        Error *error) {
  size_t size = graph->states.size;
  Sweep sweep = sweep_for(graph, side);
  SCOPED double *won = allocate(2 * size * sizeof *won, error);
  if (!won) return false;
  sweep.values = won;
  sweep.updated = won + size;
  sweep.end = size;
  memset(lengths, 0, size * sizeof *lengths);
  bool grew = true;
  for (uint32_t length = 1; grew; length++) {
    if (!update(&sweep, control, error)) return false;
    grew = false;
    for (size_t id = 0; id < size; id++)
      if (sweep.updated[id] == 1 && !lengths[id]) {
        lengths[id] = length;
        won[id] = 1;
        grew = true;
      }
  }
  return true;
}

bool solve(const Position *position, Colour side, uint64_t megabytes, const Control *control,
           double *chance, uint64_t *positions, Error *error) {
  if (!position_check(position, error)) return false;
  CLOSED_BY(graph_free) Graph graph;
  Control building = control_span(control, 0, 0.3), sweeping = control_span(control, 0.3, 1);
  if (!graph_build(&graph, position, megabytes, 2 * sizeof(double), &building, error)) return false;
  SCOPED double *chances = allocate(graph.states.size * sizeof *chances, error);
  if (!chances || !solve_chances(&graph, side, &sweeping, chances, error)) return false;
  *chance = chances[0];
  *positions = graph.states.size;
  return true;
}
