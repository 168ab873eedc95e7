#include <math.h>

#include "stolb/play/elo.h"
#include "unit.h"

/* Two agents whose games share their luck: with that chance a round goes by the seats, one each. */
typedef struct Pair {
  double elo, by_seats, draws;
} Pair;

static double play_game(double share, double draws, Rng *rng) {
  double luck = rng_unit(rng);
  return luck < draws ? 0.5 : luck < share + draws / 2;
}

static Rounds with_round(Rounds rounds, Pair pair, Rng *rng) {
  double share = 1 / (1 + pow(10, -pair.elo / 400));
  double otherwise = (share - pair.by_seats / 2) / (1 - pair.by_seats), won = 0.5;
  if (rng_unit(rng) >= pair.by_seats)
    won = (play_game(otherwise, pair.draws, rng) + play_game(otherwise, pair.draws, rng)) / 2;
  return (Rounds){rounds.count + 1, rounds.shares + won, rounds.squares + won * won};
}

static Rounds play(Pair pair, int count, Rng *rng) {
  Rounds rounds = {0};
  while (rounds.count < count) rounds = with_round(rounds, pair, rng);
  return rounds;
}

static const Pair PAIRS[] = {{0, 0, 0}, {30, 0.6, 0}, {-120, 0.2, 0.3}, {400, 0, 0}};

TEST(the_interval_covers_the_truth_95_times_in_100) {
  Rng rng = {1};
  for (int i = 0; i < LENGTH(PAIRS); i++)
    for (int count = 25; count <= 400; count *= 4) {
      int covered = 0;
      for (int match = 0; match < 4000; match++) {
        Elo elo = rounds_elo(play(PAIRS[i], count, &rng));
        covered += elo.low <= PAIRS[i].elo && PAIRS[i].elo <= elo.high;
        assert_true((elo.low > 0) == (elo.superiority > 0.975));
      }
      print_message("# Elo %.0f, %d rounds: %.1f%% cover\n", PAIRS[i].elo, count, covered / 40.0);
      assert_in_range(covered, 3740, count < 400 ? 3900 : 3860);
    }
}

TEST(so_does_that_against_several_opponents) {
  Rng rng = {2};
  int covered = 0;
  for (int tournament = 0; tournament < 4000; tournament++) {
    Elo elo =
        rounds_elo(rounds_pooled(play((Pair){200}, 100, &rng), play((Pair){-200}, 100, &rng)));
    covered += elo.low <= 0 && 0 <= elo.high;
  }
  assert_in_range(covered, 3740, 3860);
}

TEST(both_error_rates_of_the_test_are_about_5_in_100) {
  static const Sprt TESTS[] = {{true, {0, 20}}, {true, {-10, 40}}};
  Rng rng = {3};
  for (int i = 0; i < 2 * LENGTH(TESTS); i++)
    for (int truth = 0; truth < 2; truth++) {
      Sprt sprt = TESTS[i / 2];
      int wrong = 0;
      for (int match = 0; match < 2000; match++) {
        Rounds rounds = {0};
        while (!sprt_decision(sprt, rounds))
          rounds = with_round(rounds, (Pair){sprt.elo[truth], i % 2 * 0.6}, &rng);
        wrong += sprt_decision(sprt, rounds) != (truth ? ACCEPT_H1 : ACCEPT_H0);
      }
      print_message("# %.0f:%.0f, H%d true: %.1f%% wrong\n", sprt.elo[0], sprt.elo[1], truth,
                    wrong / 20.0);
      assert_in_range(wrong, 60, 135);
    }
}

TEST(a_clean_sweep_is_finite_and_its_mirror_image_is_its_opposite) {
  Rounds sweep = {10, 10, 10};
  Elo won = rounds_elo(sweep), lost = rounds_elo(rounds_reversed(sweep));
  assert_true(0 < won.low && won.low < won.elo && won.elo < won.high && isfinite(won.high));
  assert_true(fabs(won.elo + lost.elo) < 1e-6 && fabs(won.low + lost.high) < 1e-6);
}

RUN_TESTS(cmocka_unit_test(the_interval_covers_the_truth_95_times_in_100),
          cmocka_unit_test(so_does_that_against_several_opponents),
          cmocka_unit_test(both_error_rates_of_the_test_are_about_5_in_100),
          cmocka_unit_test(a_clean_sweep_is_finite_and_its_mirror_image_is_its_opposite))
