#include "unit.h"

Error error;

Rules rules_of(const char *text) {
  Rules rules = rules_default();
  MUST(rules_parse(text, NULL, &rules, NULL, &error));
  return rules;
}

Position position_of(const char *text, const char *rules_text) {
  Rules rules = rules_of(rules_text);
  Position position;
  position_start(&position, &rules);
  if (text) MUST(position_parse(text, &rules, &position, &error));
  return position;
}

Move random_move(const Position *position, Rng *rng) {
  MoveList moves = {0};
  MUST(position_moves(position, &moves, &error) && moves.items);
  Move move = moves.items[rng_below(rng, moves.size)];
  free(moves.items);
  return move;
}

Control control_of(int threads) {
  Control control = {.threads = threads, .share = 1};
  MUST(kernel_choose(NULL, &control.kernel, &error));
  return control;
}

Count count_of(const Position *position, int depth, const Control *control, Table *table) {
  Count nodes;
  MUST(perft((CountJob){position, depth, WHOLE_JOB, table}, control, &nodes, &error));
  return nodes;
}
