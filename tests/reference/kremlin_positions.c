#include <stdlib.h>

#include "kremlin_positions.h"
#include "stolb/variants/rules.h"
#include "variants/kremlin/position.h"

static bool one_in(Rng *rng, int n) { return rng_int(rng, n) == 0; }

static Rules random_rules(Rng *rng, const Board *board) {
  Rules rules = rules_default();
  if (one_in(rng, 2)) {
    for (int face = 0; face < FACES; face++)
      rules.dice.sides[face] = (uint8_t)(one_in(rng, 2) ? 0 : 1 + rng_int(rng, 3));
    rules.dice.sides[rng_int(rng, FACES)] = 1;
  }
  rules.dice.count = (uint8_t)(one_in(rng, 3) ? 2 + rng_int(rng, 2) : 1);
  rules.dice.play_all = one_in(rng, 2);
  options_of(&rules)->pawn_any = one_in(rng, 3);
  options_of(&rules)->split = !one_in(rng, 4);
  options_of(&rules)->stack = one_in(rng, 3);
  options_of(&rules)->citadel = board->centre && !(board->centre & ~board->open) && one_in(rng, 2);
  options_of(&rules)->score = (uint8_t)rng_int(rng, 3);
  options_of(&rules)->must_capture = one_in(rng, 3);
  rules.limit = one_in(rng, 4) ? 1 + (uint32_t)rng_int(rng, 30) : 0;
  if (one_in(rng, 4)) options_of(&rules)->start = board_pack(board);
  return rules;
}

Position kremlin_random_position(Rng *rng) {
  Position model = {.players = 1 + (ColourSet)rng_int(rng, 15)}, position;
  board_init(board_of(&model), 2 + rng_int(rng, 7), 2 + rng_int(rng, 7));
  if (one_in(rng, 3)) board_of(&model)->open &= rng_next(rng) | bits_mix(rng->state + 1) | 1;
  model.rules = random_rules(rng, board_of(&model));
  kremlin_sample(&model, rng, &position);
  int square = bits_first(board_occupied(board_of(&position)));
  for (int left = one_in(rng, 12) ? rng_int(rng, 80) : 0;
       left > 0 && board_checkers(board_of(&position)) < MAX_CHECKERS; left--)
    board_put(
        board_of(&position), square,
        tower_cover(tower_of(rng_int(rng, COLOURS)), board_tower(board_of(&position), square)));
  /* Now and then a crowded board. */
  FOR_EACH_BIT (empty, one_in(rng, 12) ? board_of(&position)->open &
                                             ~board_occupied(board_of(&position)) & rng_next(rng)
                                       : 0)
    if (board_checkers(board_of(&position)) < MAX_CHECKERS)
      board_put(board_of(&position), empty, tower_of(rng_int(rng, COLOURS)));
  Error error;
  if (!position_settle(&position, &error)) abort();
  return position;
}
