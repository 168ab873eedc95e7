/* Finding the edges of some of a graph's states. Threads may do so at once for different states. */
#pragma once

#include "stolb/search/graph.h"
#include "stolb/variants/move.h"

/* An edge whose state is yet to be looked up. */
typedef struct Child {
  Key key;
  Move move;
  uint8_t kinds;
} Child;

/* A state that the graph lacked, and the place of the edge that waits for its number. */
typedef struct NewState {
  GraphState state;
  size_t edge;
} NewState;

/* Start it zeroed, with the root's position. */
typedef struct Expansion {
  Position position; /* that of the state `at` */
  StateId at;
  LIST(Undo) path; /* the way back to the root */
  LIST(StateId) ahead;
  LIST(Child) children; /* of `at` */
  LIST(Edge) edges;
  LIST(NewState) new_states;
} Expansion;

/* Adds the state's edges to the expansion's own. It only reads the graph. */
bool expansion_add(Expansion *expansion, const Graph *graph, StateId id, Error *error);
void expansion_free(Expansion *expansion);

/* The caller fills in the parent, the step and the edges. */
GraphState state_of_position(const Position *position, Key key);

static inline Key graph_key(const Graph *graph, const Position *position) {
  return variant_of(position)->key(position, graph->salt, true);
}

static inline StateId *graph_first_slot(const Graph *graph, Key key) {
  return &graph->slots[key.low & (graph->slot_total - 1)];
}

/* The slot that holds the key's state, or else the empty one where it belongs. */
static inline StateId *graph_slot(const Graph *graph, Key key) {
  for (size_t slot = key.low;; slot++) {
    StateId *id = &graph->slots[slot & (graph->slot_total - 1)];
    if (*id == NO_STATE || key_equal(graph->states.items[*id].key, key)) return id;
  }
}
