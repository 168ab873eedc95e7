#include <math.h>
#include <stdlib.h>

#include "stolb/variants/move.h"
#include "twin.h"

typedef struct Node {
  Position position;
  MoveList moves;
  int *children;
  double value;
} Node;

static int number_of(Position position, Node *nodes, int *size) {
  if (!position.rules.limit) position.turn.counter = 0;
  for (int i = 0; i < *size; i++)
    if (nodes[i].position.turn.side == position.turn.side &&
        position_equal(&nodes[i].position, &position))
      return i;
  nodes[*size].position = position;
  return (*size)++;
}

static double backed_up(const Node *node, const Node *nodes, Colour side) {
  const Position *position = &node->position;
  if (!node->moves.size) return position_outcome(position).winners == 1U << side;
  Chance rolls[MAX_ROLLS];
  bool ours = position->turn.side == side;
  double value = 0;
  for (int i = position_rolls(position, rolls); i-- > 0;) {
    double best = !ours;
    for (size_t j = 0; j < node->moves.size; j++)
      if (node->moves.items[j].roll == rolls[i].roll)
        best = (ours ? fmax : fmin)(best, nodes[node->children[j]].value);
    value += best * rolls[i].ways / dice_throws(&position->rules.dice);
  }
  return value;
}

double plain_solve(const Position *position, Colour side, int most) {
  Node *nodes = calloc((size_t)most + 1, sizeof *nodes);
  int size = 0;
  Error error;
  if (!nodes) abort();
  number_of(*position, nodes, &size);
  for (Node *node = nodes; node < nodes + size && size <= most; node++) {
    if (!position_moves(&node->position, &node->moves, &error)) abort();
    if (!(node->children = calloc(node->moves.size + 1, sizeof(int)))) abort();
    for (size_t j = 0; j < node->moves.size && size <= most; j++) {
      Position after = node->position;
      position_play(&after, node->moves.items[j]);
      node->children[j] = number_of(after, nodes, &size);
    }
  }
  for (double rise = 1; size <= most && rise > 1e-13;) {
    rise = 0;
    for (Node *node = nodes + size; node-- > nodes;) {
      double value = backed_up(node, nodes, side);
      rise = fmax(rise, value - node->value);
      node->value = value;
    }
  }
  double value = size <= most ? nodes->value : -1;
  for (int i = 0; i < size; i++) {
    free(nodes[i].moves.items);
    free(nodes[i].children);
  }
  free(nodes);
  return value;
}
