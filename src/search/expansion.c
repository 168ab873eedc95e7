#include "search/expansion.h"

#include <stdlib.h>

GraphState state_of_position(const Position *position, Key key) {
  GraphState state = {key, .roll = position->turn.roll, .kind = STATE_CHOICE,
                      .sides = (uint8_t)(1U << position->turn.side)};
  if (!position_has_moves(position)) {
    state.kind = STATE_ENDED;
    state.sides = (uint8_t)position_outcome(position).winners;
  } else if (position_awaits_roll(position) &&
             (position->rules.dice.play_all || !variant_of(position)->shares_steps)) {
    state.kind = STATE_THROW;
  }
  return state;
}

static bool is_throw(const Expansion *expansion, const Graph *graph) {
  return graph->states.items[expansion->at].kind == STATE_THROW;
}

static void descend(Expansion *expansion, const Graph *graph, Move move, Undo *undo) {
  if (is_throw(expansion, graph))
    expansion->position.turn.roll = move.roll;
  else
    position_make(&expansion->position, move, undo);
}

/* `at` must be the parent again. */
static void ascend(Expansion *expansion, const Graph *graph, Step step, const Undo *undo) {
  if (is_throw(expansion, graph))
    expansion->position.turn.roll = 0;
  else
    position_unmake(&expansion->position, step, undo);
}

/* Goes up to the common ancestor, and down from there. A parent's number is below its child's. */
static bool walk_to(Expansion *expansion, const Graph *graph, StateId goal, Error *error) {
  const GraphState *states = graph->states.items;
  while (expansion->at != goal) {
    if (expansion->at > goal) {
      Step step = states[expansion->at].step;
      expansion->at = states[expansion->at].parent;
      ascend(expansion, graph, step, &expansion->path.items[--expansion->path.size]);
      continue;
    }
    if (!array_add(&expansion->ahead, goal, error)) return false;
    goal = states[goal].parent;
  }
  while (expansion->ahead.size > 0) {
    StateId next = expansion->ahead.items[--expansion->ahead.size];
    if (!array_grow(&expansion->path, error)) return false;
    Roll roll = is_throw(expansion, graph) ? states[next].roll : expansion->position.turn.roll;
    descend(expansion, graph, (Move){states[next].step, roll},
            &expansion->path.items[expansion->path.size++]);
    expansion->at = next;
  }
  return true;
}

static bool add_child(Expansion *expansion, Move move, unsigned kinds, Error *error) {
  Child child = {.move = move, .kinds = (uint8_t)kinds};
  return array_add(&expansion->children, child, error);
}

/* Every edge of a thrown roll can be played, so those are all of one kind. */
static bool list_moves(Expansion *expansion, const Chance *rolls, int roll_total, Error *error) {
  const Position *position = &expansion->position;
  Roll roll = position->turn.roll;
  if (!position_awaits_roll(position)) {
    Move moves[MAX_ROLL_MOVES];
    for (int i = 0, size = position_roll_moves(position, roll, moves); i < size; i++)
      if (!add_child(expansion, moves[i], 1, error)) return false;
    return true;
  }
  Step steps[MAX_STEPS];
  FaceSet able = 0;
  for (int i = 0, size = position_steps(position, roll, steps); i < size; i++) {
    able |= steps[i].faces;
    if (!add_child(expansion, (Move){steps[i]}, steps[i].faces, error)) return false;
  }
  for (int i = 0; i < roll_total; i++)
    if (!(roll_faces(rolls[i].roll) & able))
      return add_child(expansion, move_pass(0), 1U << PASS_EDGE, error);
  return true;
}

static bool list_children(Expansion *expansion, const Graph *graph, Error *error) {
  Chance rolls[MAX_ROLLS];
  int roll_total = position_rolls(&expansion->position, rolls);
  expansion->children.size = 0;
  if (!is_throw(expansion, graph)) return list_moves(expansion, rolls, roll_total, error);
  for (int i = 0; i < roll_total; i++)
    if (!add_child(expansion, move_pass(rolls[i].roll), 1, error)) return false;
  return true;
}

static bool add_edge(Expansion *expansion, const Graph *graph, const Child *child, Error *error) {
  StateId id = *graph_slot(graph, child->key);
  if (id == NO_STATE) {
    Undo undo;
    descend(expansion, graph, child->move, &undo);
    NewState found = {state_of_position(&expansion->position, child->key), expansion->edges.size};
    ascend(expansion, graph, child->move.step, &undo);
    found.state.parent = expansion->at;
    found.state.step = child->move.step;
    if (!array_add(&expansion->new_states, found, error)) return false;
  }
  Edge edge = {child->kinds & ((1U << EDGE_KINDS) - 1), id & (MOST_STATES - 1)};
  return array_add(&expansion->edges, edge, error);
}

/* A look-up misses the cache twice, so first the slots are prefetched, and then their states. */
static bool add_edges(Expansion *expansion, const Graph *graph, Error *error) {
  FOR_EACH (child, &expansion->children) {
    Undo undo;
    descend(expansion, graph, child->move, &undo);
    child->key = graph_key(graph, &expansion->position);
    ascend(expansion, graph, child->move.step, &undo);
    __builtin_prefetch(graph_first_slot(graph, child->key));
  }
  FOR_EACH (child, &expansion->children) {
    StateId id = *graph_first_slot(graph, child->key);
    __builtin_prefetch(&graph->states.items[id == NO_STATE ? 0 : id]);
  }
  FOR_EACH (child, &expansion->children) {
    if (!add_edge(expansion, graph, child, error)) return false;
  }
  return true;
}

bool expansion_add(Expansion *expansion, const Graph *graph, StateId id, Error *error) {
  return graph->states.items[id].kind == STATE_ENDED ||
         (walk_to(expansion, graph, id, error) && list_children(expansion, graph, error) &&
          add_edges(expansion, graph, error));
}

void expansion_free(Expansion *expansion) {
  free(expansion->path.items);
  free(expansion->ahead.items);
  free(expansion->children.items);
  free(expansion->edges.items);
  free(expansion->new_states.items);
}
