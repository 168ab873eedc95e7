#include <math.h>

#include "stolb/search/solve.h"
#include "unit.h"

static const char *const BOARDS[][2] = {
    {"2/wb", "kremlin"},
    {"1b/2/w1 b N", "kremlin"},
    {"2b/w2", "die=KNPP,dice=2"},
    {"1b/w1", "die=KRP,dice=2,play=all"},
    {"1b/w1 w KP", "die=KP,dice=2,play=all,pawn=any"},
    {"bb/ww", "die=RP,stack=on"},
    {"rb/w1", "die=KB"},
    {"1b/w*", "die=RN"},
    {"1b/2/w1", "limit=5,score=held"},
    {"(ww)(bb)/w1", "die=R,citadel=on,split=off"},
    {"2b/3/w2", "die=N"},
    {"2b/w2", "siege,die=KRN"},
};

static double solved(const Position *position, Colour side, int threads, uint64_t *positions) {
  Control control = control_of(threads);
  double chance;
  MUST(solve(position, side, 64, &control, &chance, positions, &error));
  return chance;
}

TEST(solve_agrees_with_its_twin) {
  for (int i = 0; i < LENGTH(BOARDS); i++) {
    Position position = position_of(BOARDS[i][0], BOARDS[i][1]);
    uint64_t positions;
    FOR_EACH_BIT (side, position.players)
      CHECK(fabs(solved(&position, side, 1, &positions) - plain_solve(&position, side, 3000)) <
                1e-6,
            &position);
  }
}

TEST(odds_rise_to_the_solution) {
  Position position = position_of("2b/3/w2", "kremlin");
  Control control = control_of(1);
  uint64_t positions;
  double limit = solved(&position, WHITE, 1, &positions), gap = 1;
  for (int depth = 10; depth <= 100; depth += 30) {
    Odds odds;
    MUST(variant_of(&position)->odds(&position, WHITE, depth, &control, &odds, &error));
    gap = limit - (double)odds.numerator / (double)odds.denominator;
    assert_true(gap > -1e-6);
  }
  assert_true(gap < 1e-6);
}

TEST(threads_change_no_solution) {
  Position position = position_of("1bb1/4/1ww1", "kremlin");
  uint64_t alone, together;
  assert_true(solved(&position, WHITE, 1, &alone) == solved(&position, WHITE, 5, &together));
  assert_true(alone == together && alone > 5000);
}

TEST(too_many_positions_are_a_limit) {
  Position position = position_of(NULL, "duel");
  Control control = control_of(1);
  double chance;
  uint64_t positions;
  REFUSED(solve(&position, WHITE, 2, &control, &chance, &positions, &error), ERROR_LIMIT, "2 MB");
}

RUN_TESTS(cmocka_unit_test(solve_agrees_with_its_twin), cmocka_unit_test(odds_rise_to_the_solution),
          cmocka_unit_test(threads_change_no_solution),
          cmocka_unit_test(too_many_positions_are_a_limit))
