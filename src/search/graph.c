#include "stolb/search/graph.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/base/array.h"
#include "stolb/base/words.h"
#include "stolb/variants/move.h"

enum { FEWEST_SLOTS = 1024, MOST_STATES = 1 << CHILD_BITS, STATES_BETWEEN_POLLS = 256 };

typedef struct Builder {
  Graph *graph;
  Position position; /* that of the state `at` */
  StateId at;
  Key salt;
  struct {
    Undo *items;
    size_t size, capacity;
  } path; /* the way back to the root */
  struct {
    StateId *items;
    size_t size, capacity;
  } ahead;
  Error *error;
} Builder;

static StateId *slot_for(const Graph *graph, Key key) {
  for (size_t slot = key.low;; slot++) {
    StateId *id = &graph->slots[slot & (graph->slot_total - 1)];
    if (*id == NO_STATE || !memcmp(&graph->states.items[*id].key, &key, sizeof key)) return id;
  }
}

static bool double_slots(Graph *graph, Error *error) {
  free(graph->slots);
  graph->slot_total = graph->slot_total ? 2 * graph->slot_total : FEWEST_SLOTS;
  graph->slots = malloc(graph->slot_total * sizeof *graph->slots);
  if (!graph->slots) return fail_memory(error);
  memset(graph->slots, 0xFF, graph->slot_total * sizeof *graph->slots);
  for (StateId id = 0; id < graph->states.size; id++)
    *slot_for(graph, graph->states.items[id].key) = id;
  return true;
}

static GraphState describe(const Position *position) {
  if (!position_has_moves(position))
    return (GraphState){.kind = STATE_ENDED, .sides = (uint8_t)position_outcome(position).winners};
  bool throws = position_awaits_roll(position) && position->rules.dice.play_all;
  return (GraphState){.kind = throws ? STATE_THROW : STATE_CHOICE,
                      .sides = (uint8_t)(1U << position->turn.side)};
}

/* The state of the builder's position, which the step from `at` led to. It is added if it is new.
 */
static bool reach(Builder *builder, Step step, StateId *id) {
  Graph *graph = builder->graph;
  if (2 * graph->states.size >= graph->slot_total && !double_slots(graph, builder->error))
    return false;
  Key key = variant_of(&builder->position)->key(&builder->position, builder->salt, true);
  StateId *slot = slot_for(graph, key);
  if (*slot == NO_STATE) {
    if (!array_grow(&graph->states, builder->error)) return false;
    GraphState state = describe(&builder->position);
    state.key = key;
    state.parent = builder->at;
    state.step = step;
    state.roll = builder->position.turn.roll;
    *slot = (StateId)graph->states.size;
    graph->states.items[graph->states.size++] = state;
  }
  *id = *slot;
  return true;
}

static bool is_throw(const Builder *builder) {
  return builder->graph->states.items[builder->at].kind == STATE_THROW;
}

static void descend(Builder *builder, Step step, Roll roll, Undo *undo) {
  if (is_throw(builder))
    builder->position.turn.roll = roll;
  else
    position_make(&builder->position, step, roll, undo);
}

/* `at` must be the parent again. */
static void ascend(Builder *builder, Step step, const Undo *undo) {
  if (is_throw(builder))
    builder->position.turn.roll = 0;
  else
    position_unmake(&builder->position, step, undo);
}

/* Goes up to the common ancestor, and down from there. A parent's number is below its child's. */
static bool walk_to(Builder *builder, StateId goal) {
  const GraphState *states = builder->graph->states.items;
  while (builder->at != goal) {
    if (builder->at > goal) {
      Step step = states[builder->at].step;
      builder->at = states[builder->at].parent;
      ascend(builder, step, &builder->path.items[--builder->path.size]);
      continue;
    }
    if (!array_grow(&builder->ahead, builder->error)) return false;
    builder->ahead.items[builder->ahead.size++] = goal;
    goal = states[goal].parent;
  }
  while (builder->ahead.size > 0) {
    StateId next = builder->ahead.items[--builder->ahead.size];
    if (!array_grow(&builder->path, builder->error)) return false;
    descend(builder, states[next].step, states[next].roll,
            &builder->path.items[builder->path.size++]);
    builder->at = next;
  }
  return true;
}

static bool add_edge(Builder *builder, Step step, Roll left, unsigned kinds) {
  Graph *graph = builder->graph;
  Undo undo;
  StateId child;
  descend(builder, step, left, &undo);
  if (!reach(builder, step, &child)) return false;
  ascend(builder, step, &undo);
  if (!array_grow(&graph->edges, builder->error)) return false;
  graph->edges.items[graph->edges.size++] =
      (Edge){kinds & ((1U << EDGE_KINDS) - 1), child & (MOST_STATES - 1)};
  return true;
}

static bool add_moves(Builder *builder, const Chance *rolls, int roll_total) {
  const Position *position = &builder->position;
  Step steps[MAX_STEPS];
  FaceSet able = 0;
  for (int i = 0, size = variant_of(position)->steps(position, steps); i < size; i++) {
    able |= steps[i].faces;
    if (roll_size(position->turn.roll) < 2 || !position->rules.dice.play_all) {
      if (!add_edge(builder, steps[i], 0, steps[i].faces ? steps[i].faces : 1)) return false;
      continue;
    }
    FOR_EACH_BIT (face, steps[i].faces)
      if (!add_edge(builder, steps[i], (Roll)(position->turn.roll - roll_of(face)), 1U << face))
        return false;
  }
  for (int i = 0; i < roll_total; i++)
    if (rolls[i].roll && !(roll_faces(rolls[i].roll) & able))
      return add_edge(builder, (Step){0}, 0, 1U << PASS_EDGE);
  return true;
}

static bool expand(Builder *builder, StateId id) {
  if (builder->graph->states.items[id].kind == STATE_ENDED) return true;
  if (!walk_to(builder, id)) return false;
  Chance rolls[MAX_ROLLS];
  int roll_total = position_rolls(&builder->position, rolls);
  if (!is_throw(builder)) return add_moves(builder, rolls, roll_total);
  for (int i = 0; i < roll_total; i++)
    if (!add_edge(builder, (Step){0}, rolls[i].roll, 1)) return false;
  return true;
}

/* The margins leave room for one more state's children, so no number overflows. */
static bool check_size(const Graph *graph, uint64_t megabytes, size_t bytes_for_each,
                       Error *error) {
  size_t bytes = graph->states.size * (sizeof(GraphState) + bytes_for_each) +
                 graph->edges.size * sizeof(Edge) + graph->slot_total * sizeof(StateId);
  if (graph->states.size > MOST_STATES - MAX_DICE * MAX_STEPS || graph->edges.size > UINT32_MAX / 2)
    return fail(error, ERROR_LIMIT, "over %zu positions can be reached, which is too many to solve",
                graph->states.size - 1);
  return bytes >> 20 < megabytes ||
         fail(error, ERROR_LIMIT,
              "the positions that can be reached do not fit in %s MB: %zu so far; try a smaller "
              "board, or fewer pieces",
              count_text(megabytes).text, graph->states.size);
}

bool graph_build(Graph *graph, const Position *root, uint64_t megabytes, size_t bytes_for_each,
                 const Control *control, Error *error) {
  *graph = (Graph){.dice = root->rules.dice};
  Builder builder = {graph, *root, .salt = position_salt(root), .error = error};
  StateId id;
  bool built = reach(&builder, (Step){0}, &id);
  for (id = 0; built && id < graph->states.size; id++) {
    built = expand(&builder, id) && check_size(graph, megabytes, bytes_for_each, error) &&
            (id % STATES_BETWEEN_POLLS != 0 ||
             control_proceed(control, (double)id / (double)graph->states.size, error));
    graph->states.items[id].edges_end = (uint32_t)graph->edges.size;
  }
  free(builder.path.items);
  free(builder.ahead.items);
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
  return *slot_for(graph, variant_of(position)->key(position, position_salt(position), true));
}
