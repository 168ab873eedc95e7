/* The game graph: every position that can be reached from one, with mirror images as one. */
#pragma once

#include "stolb/base/control.h"
#include "stolb/base/key.h"
#include "stolb/variants/values.h"

typedef uint32_t StateId;

#define NO_STATE UINT32_MAX

/* An edge is played with any of some faces, or else is a pass. Unless the dice are yet to be
   thrown, all have face 0. */
enum { PASS_EDGE = FACES, EDGE_KINDS, CHILD_BITS = 32 - EDGE_KINDS, MOST_STATES = 1 << CHILD_BITS };

typedef struct Edge {
  uint32_t kinds : EDGE_KINDS, child : CHILD_BITS;
} Edge;

typedef enum StateKind {
  STATE_CHOICE, /* the side throws, unless it has a roll, and moves */
  STATE_THROW,  /* where rolls share no steps: its edges are the rolls, in order */
  STATE_ENDED,
} StateKind;

typedef struct GraphState {
  Key key;
  uint32_t edges_end; /* its edges follow those of the state before it */
  StateId parent;     /* with the step from there, which is all that is kept of the board */
  Step step;
  Roll roll;
  uint8_t kind;
  uint8_t sides; /* the set of the side to move, or of the winners */
} GraphState;

/* The states are numbered breadth first, so the root is 0. */
typedef struct Graph {
  Dice dice;
  ColourSet teams[COLOURS];
  Key salt; /* of the root's rules and board */
  LIST(GraphState) states;
  LIST(Edge) edges;
  StateId *slots; /* by key: open addressing, never more than half full */
  size_t slot_total;
} Graph;

/* The megabytes cover the graph, and `bytes_for_each` more for each state. Free it either way. */
bool graph_build(Graph *graph, const Position *root, uint64_t megabytes, size_t bytes_for_each,
                 const Control *control, Error *error);
void graph_free(Graph *graph);
/* NO_STATE if it is not there. */
StateId graph_find(const Graph *graph, const Position *position);
