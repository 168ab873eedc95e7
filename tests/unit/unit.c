#include "unit.h"

#include "stolb/sample.h"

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

static bool one_in(Rng *rng, int n) { return rng_int(rng, n) == 0; }

static Rules random_rules(Rng *rng, const Board *board) {
  Rules rules = rules_default();
  if (one_in(rng, 2)) {
    for (int face = 0; face < FACES; face++)
      rules.die[face] = (uint8_t)(one_in(rng, 2) ? 0 : 1 + rng_int(rng, 3));
    rules.die[rng_int(rng, FACES)] = 1;
  }
  rules.dice = (uint8_t)(one_in(rng, 3) ? 2 + rng_int(rng, 2) : 1);
  rules.play_all = one_in(rng, 2);
  rules.pawn_any = one_in(rng, 3);
  rules.split = !one_in(rng, 4);
  rules.stack = one_in(rng, 3);
  rules.citadel = board->centre && !(board->centre & ~board->open) && one_in(rng, 2);
  rules.score = (uint8_t)rng_int(rng, 3);
  rules.limit = one_in(rng, 4) ? 1 + (uint32_t)rng_int(rng, 30) : 0;
  if (one_in(rng, 4)) rules.start = board_pack(board);
  return rules;
}

Position random_position(Rng *rng) {
  Position model = {.players = 1 + (ColourSet)rng_int(rng, 15)}, position;
  board_init(&model.board, 2 + rng_int(rng, 7), 2 + rng_int(rng, 7));
  if (one_in(rng, 3)) model.board.open &= rng_next(rng) | bits_mix(rng->state + 1) | 1;
  model.rules = random_rules(rng, &model.board);
  position_sample(&model, rng, &position);
  int square = bits_first(board_occupied(&position.board));
  for (int left = one_in(rng, 12) ? rng_int(rng, 80) : 0;
       left > 0 && board_checkers(&position.board) < MAX_CHECKERS; left--)
    board_put(&position.board, square,
              tower_cover(tower_of(rng_int(rng, COLOURS)), board_tower(&position.board, square)));
  /* Now and then a crowded board. */
  FOR_EACH_BIT (empty, one_in(rng, 12)
                           ? position.board.open & ~board_occupied(&position.board) & rng_next(rng)
                           : 0)
    if (board_checkers(&position.board) < MAX_CHECKERS)
      board_put(&position.board, empty, tower_of(rng_int(rng, COLOURS)));
  MUST(position_settle(&position, &error));
  return position;
}

Move random_move(const Position *position, Rng *rng) {
  MoveList moves = {0};
  MUST(position_moves(position, &moves, &error));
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
