/* The graph grows in batches. The threads expand a batch's states, and then the new states are
   numbered in order, so threads change no result. */
#include "stolb/search/graph.h"

#include <stdlib.h>
#include <string.h>

#include "search/expansion.h"
#include "stolb/base/pool.h"
#include "stolb/base/words.h"

enum { FEWEST_SLOTS = 1024, STATES_IN_A_TASK = 128, TASKS_IN_A_BATCH = 32 };

typedef struct Builder {
  Graph *graph;
  size_t first, end; /* of the batch */
  Expansion tasks[TASKS_IN_A_BATCH];
  uint32_t edges_ends[TASKS_IN_A_BATCH * STATES_IN_A_TASK]; /* within each task's edges */
} Builder;

static bool double_slots(Graph *graph, Error *error) {
  free(graph->slots);
  graph->slot_total = graph->slot_total ? 2 * graph->slot_total : FEWEST_SLOTS;
  size_t bytes = graph->slot_total * sizeof *graph->slots;
  if (!(graph->slots = malloc(bytes))) return fail_memory(error);
  prefer_huge_pages(graph->slots, bytes);
  memset(graph->slots, 0xFF, bytes);
  for (StateId id = 0; id < graph->states.size; id++)
    *graph_slot(graph, graph->states.items[id].key) = id;
  return true;
}

/* Adds the state, unless it is there. */
static bool find_number(Graph *graph, const GraphState *state, StateId *id, Error *error) {
  if (graph->states.size == MOST_STATES || graph->edges.size > UINT32_MAX / 2)
    return fail(error, ERROR_LIMIT, "over %zu positions can be reached, which is too many to solve",
                graph->states.size - 1);
  if (2 * graph->states.size >= graph->slot_total && !double_slots(graph, error)) return false;
  StateId *slot = graph_slot(graph, state->key);
  if (*slot == NO_STATE) {
    if (!array_add(&graph->states, *state, error)) return false;
    *slot = (StateId)graph->states.size - 1;
  }
  *id = *slot;
  return true;
}

static size_t task_size(const Builder *builder, size_t task) {
  size_t left = builder->end - builder->first - task * STATES_IN_A_TASK;
  return left < STATES_IN_A_TASK ? left : STATES_IN_A_TASK;
}

static bool expand_claimed(Worker *worker, void *job, Error *error) {
  Builder *builder = job;
  for (uint64_t task; worker_claim(worker, &task);) {
    Expansion *expansion = &builder->tasks[task];
    expansion->edges.size = expansion->new_states.size = 0;
    for (size_t i = task * STATES_IN_A_TASK, end = i + task_size(builder, task); i < end; i++) {
      if (!expansion_add(expansion, builder->graph, (StateId)(builder->first + i), error))
        return false;
      builder->edges_ends[i] = (uint32_t)expansion->edges.size;
    }
    if (!worker_proceed(worker, error)) return false;
  }
  return true;
}

static bool join_task(const Builder *builder, size_t task, Error *error) {
  Graph *graph = builder->graph;
  const Expansion *expansion = &builder->tasks[task];
  size_t before = graph->edges.size;
  if (!array_make_room(&graph->edges, before + expansion->edges.size, error)) return false;
  for (size_t i = 0; i < expansion->edges.size; i++)
    graph->edges.items[graph->edges.size++] = expansion->edges.items[i];
  for (size_t i = task * STATES_IN_A_TASK, end = i + task_size(builder, task); i < end; i++)
    graph->states.items[builder->first + i].edges_end = (uint32_t)before + builder->edges_ends[i];
  FOR_EACH (found, &expansion->new_states) {
    StateId id;
    if (!find_number(graph, &found->state, &id, error)) return false;
    graph->edges.items[before + found->edge].child = id & (MOST_STATES - 1);
  }
  return true;
}

static bool run_batch(Builder *builder, const Control *control, Error *error) {
  size_t known = builder->graph->states.size;
  builder->first = builder->end;
  builder->end += LENGTH(builder->edges_ends);
  if (builder->end > known) builder->end = known;
  size_t tasks = (builder->end - builder->first + STATES_IN_A_TASK - 1) / STATES_IN_A_TASK;
  double done = (double)builder->first / (double)known;
  Control stage = control_span(control, done, done);
  bool ran = pool_run(&stage, tasks, expand_claimed, builder, error);
  for (size_t task = 0; ran && task < tasks; task++) ran = join_task(builder, task, error);
  return ran;
}

static bool check_size(const Graph *graph, uint64_t megabytes, size_t bytes_for_each,
                       Error *error) {
  size_t bytes = graph->states.size * (sizeof(GraphState) + bytes_for_each) +
                 graph->edges.size * sizeof(Edge) + graph->slot_total * sizeof(StateId);
  return bytes >> 20 < megabytes ||
         fail(error, ERROR_LIMIT,
              "the positions that can be reached do not fit in %s MB: %zu so far; try a smaller "
              "board, or fewer pieces",
              count_text(megabytes).text, graph->states.size);
}

bool graph_build(Graph *graph, const Position *root, uint64_t megabytes, size_t bytes_for_each,
                 const Control *control, Error *error) {
  *graph = (Graph){.dice = root->rules.dice, .salt = position_salt(root)};
  for (Colour colour = 0; colour < COLOURS; colour++)
    graph->teams[colour] = position_team(root, colour);
  Builder builder = {graph};
  for (int i = 0; i < TASKS_IN_A_BATCH; i++) builder.tasks[i].position = *root;
  GraphState state = state_of_position(root, graph_key(graph, root));
  StateId id;
  bool built = find_number(graph, &state, &id, error);
  while (built && builder.end < graph->states.size)
    built =
        run_batch(&builder, control, error) && check_size(graph, megabytes, bytes_for_each, error);
  for (int i = 0; i < TASKS_IN_A_BATCH; i++) expansion_free(&builder.tasks[i]);
  return built;
}

void graph_free(Graph *graph) {
  free(graph->states.items);
  free(graph->edges.items);
  free(graph->slots);
  *graph = (Graph){0};
}

StateId graph_find(const Graph *graph, const Position *position) {
  if (!graph->slots) return NO_STATE;
  return *graph_slot(graph, variant_of(position)->key(position, position_salt(position), true));
}
