/* The twin, as the conformance suite sees it. */
#include "tavreli.h"

#include <stdlib.h>

#include "stolb/variants/position.h"
#include "stolb/variants/rules.h"

static Rules random_rules(Rng *rng) {
  char text[80];
  const char *split = rng_int(rng, 4) ? "on" : "off", *stack = rng_int(rng, 3) ? "on" : "off";
  const char *leap = rng_int(rng, 3) ? "off" : "on";
  snprintf(text, sizeof text, "tavreli,split=%s,stack=%s,leap=%s,limit=%d", split, stack, leap,
           rng_int(rng, 6) ? 0 : 1 + rng_int(rng, 20));
  Rules rules = rules_default();
  Error error;
  if (!rules_parse(text, NULL, &rules, NULL, &error)) abort();
  return rules;
}

static Position random_position(Rng *rng) {
  Rules rules = random_rules(rng);
  Position start, sample;
  position_start(&start, &rules);
  rules.variant->sample(&start, rng, &sample);
  return sample;
}

static void each_child(const Position *position, void (*visit)(const char *text, void *data),
                       void *data) {
  Grid grid = grid_of(position);
  GridMove moves[GRID_MOVES];
  for (int i = grid_moves(&grid, moves); i-- > 0;) {
    Grid after = grid_after(&grid, moves[i]);
    visit(grid_text(&after).text, data);
  }
}

static Tally tally(const Position *position, int depth) {
  Grid grid = grid_of(position);
  return grid_tally(&grid, depth);
}

const Twin TAVRELI_TWIN = {"tavreli", random_position, each_child, tally};
