/* The statistics of matches, by seeded simulation. */
#include <math.h>

#include "stolb/play/ratings.h"
#include "unit.h"

/* `draws` is a part of the most that the Elo leaves room for. Twin games all end alike. */
typedef struct Match {
  double elo;
  int seats;
  double draws;
  bool twins;
} Match;

static double share_at(double elo, int seats) {
  return 1 / (1 + (seats - 1) * pow(10, -elo / 400));
}

/* The first agent's shares. */
static int play_round(Match match, double share, Rng *rng) {
  int seats = match.seats, shares = 0;
  double draws = match.draws * fmin(share * seats, (1 - share) * seats / (seats - 1)), luck = 0;
  for (int game = 0; game < seats; game++) {
    if (game == 0 || !match.twins) luck = rng_unit(rng);
    shares += luck < draws                           ? SHARES_IN_A_WIN / seats
              : luck < draws + share - draws / seats ? SHARES_IN_A_WIN
                                                     : 0;
  }
  return shares;
}

static Rounds play(Match match, int count, Rng *rng) {
  Rounds rounds = {count};
  double share = share_at(match.elo, match.seats);
  for (int round = 0; round < count; round++) {
    double won = (double)play_round(match, share, rng) / (match.seats * SHARES_IN_A_WIN);
    rounds.shares += won;
    rounds.squares += won * won;
  }
  return rounds;
}

TEST(the_interval_covers_the_truth_95_times_in_100) {
  static const Match MATCHES[] = {{0, 2},   {30, 2, 0.9},  {-120, 2, 0.3, true},
                                  {400, 2}, {100, 3, 0.5}, {-100, 4}};
  Rng rng = {1};
  for (int i = 0; i < LENGTH(MATCHES); i++)
    for (int count = 25; count <= 400; count *= 4) {
      int covered = 0;
      for (int trial = 0; trial < 4000; trial++) {
        Elo elo = rounds_elo(play(MATCHES[i], count, &rng), MATCHES[i].seats);
        covered += elo.low <= MATCHES[i].elo && MATCHES[i].elo <= elo.high;
        assert_true((elo.low > 0) == (elo.superiority > 0.975));
      }
      print_message("# Elo %.0f, %d rounds: %.1f%% cover\n", MATCHES[i].elo, count, covered / 40.0);
      assert_in_range(covered, 3760, count < 400 ? 3990 : 3860);
    }
}

static double error_rate(Sprt sprt, Match match, Decision truth, Rng *rng) {
  enum { TRIALS = 5000 };
  double share = share_at(sprt.elo[truth == ACCEPT_H1], match.seats), wrong = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    RoundCounts counts = {0};
    Decision decision;
    do counts.of[play_round(match, share, rng)]++;
    while (!(decision = sprt_decision(sprt_log_ratio(sprt, &counts, match.seats))));
    wrong += decision != truth;
  }
  return wrong / TRIALS;
}

TEST(neither_error_rate_of_the_test_is_over_6_in_100) {
  static const struct {
    double elo0, elo1;
    Match match;
  } TESTS[] = {{0, 30, {0, 2}},         {0, 10, {0, 2, 0.9}},         {0, 200, {0, 2}},
               {0, 200, {0, 2, 0.9}},   {-200, 200, {0, 2, 0, true}}, {300, 400, {0, 2}},
               {300, 400, {0, 2, 0.9}}, {-800, -600, {0, 2, 0.5}},    {0, 100, {0, 3, 0.2}},
               {300, 400, {0, 4}},      {0, 100, {0, 4, 0.9, true}}};
  Rng rng = {3};
  for (int i = 0; i < LENGTH(TESTS); i++) {
    Sprt sprt = {true, {TESTS[i].elo0, TESTS[i].elo1}};
    double alpha = error_rate(sprt, TESTS[i].match, ACCEPT_H0, &rng);
    double beta = error_rate(sprt, TESTS[i].match, ACCEPT_H1, &rng);
    print_message("# %.0f:%.0f among %d: %.1f%% and %.1f%% wrong\n", sprt.elo[0], sprt.elo[1],
                  TESTS[i].match.seats, 100 * alpha, 100 * beta);
    assert_true(alpha <= 0.06 && beta <= 0.06);
    /* A narrow test hardly overshoots its bounds, so lower rates would mean wasted games. */
    assert_true(i > 1 || (alpha > 0.03 && beta > 0.03));
  }
}

TEST(for_rounds_that_are_won_or_lost_whole_the_ratio_is_walds) {
  double worse = share_at(-20, 2), better = share_at(150, 2);
  for (uint64_t losses = 0; losses < 20; losses += 7) {
    RoundCounts counts = {{[0] = losses, [2 * SHARES_IN_A_WIN] = 9}};
    double walds = 9 * log(better / worse) + (double)losses * log((1 - better) / (1 - worse));
    assert_true(fabs(sprt_log_ratio((Sprt){true, {-20, 150}}, &counts, 2) - walds) < 1e-6);
  }
}

TEST(a_clean_sweep_is_finite_and_its_mirror_image_is_its_opposite) {
  Elo won = rounds_elo((Rounds){10, 10, 10}, 2), lost = rounds_elo((Rounds){10}, 2);
  assert_true(0 < won.low && won.low < won.elo && won.elo < won.high && isfinite(won.high));
  assert_true(fabs(won.elo + lost.elo) < 1e-6 && fabs(won.low + lost.high) < 1e-6);
}

enum { AGENTS = 5, PAIRS = AGENTS * (AGENTS - 1) / 2 };

/* Each has a mean of 0. The last two give scores of 100%. */
static const double FIELDS[][AGENTS] = {
    {0}, {200, 100, 0, -100, -200}, {1200, 300, -500, -500, -500}, {600, -400, 600, -400, -400}};

static void play_tournament(const double *field, double draws, Rounds pairs[PAIRS], Rng *rng) {
  for (int second = 1; second < AGENTS; second++)
    for (int first = 0; first < second; first++)
      *pairs++ = play((Match){field[first] - field[second], 2, draws}, 50, rng);
}

TEST(a_tournaments_intervals_cover_the_truth_95_times_in_100) {
  Rng rng = {4};
  for (int i = 0; i < 2 * LENGTH(FIELDS); i++) {
    const double *field = FIELDS[i / 2];
    int covered = 0;
    for (int trial = 0; trial < 800; trial++) {
      Rounds pairs[PAIRS];
      Elo ratings[AGENTS];
      play_tournament(field, i % 2 * 0.8, pairs, &rng);
      ratings_fit(pairs, AGENTS, ratings);
      double sum = 0;
      for (int agent = 0; agent < AGENTS; agent++) {
        covered += ratings[agent].low <= field[agent] && field[agent] <= ratings[agent].high;
        sum += ratings[agent].elo;
      }
      assert_true(fabs(sum) < 1e-3);
    }
    print_message("# field %d: %.1f%% cover\n", i / 2, covered / 40.0);
    assert_in_range(covered, 3760, i < 4 ? 3900 : 4000);
  }
}

TEST(a_difference_stays_within_its_interval_when_others_are_entered) {
  Rng rng = {5};
  for (int i = 0; i < 2 * LENGTH(FIELDS); i++) {
    int stayed = 0;
    for (int trial = 0; trial < 200; trial++) {
      Rounds pairs[PAIRS];
      Elo alone[2], among[AGENTS];
      play_tournament(FIELDS[i / 2], i % 2 * 0.8, pairs, &rng);
      ratings_fit(pairs, 2, alone);
      ratings_fit(pairs, AGENTS, among);
      double difference = among[0].elo - among[1].elo;
      stayed += 2 * alone[0].low <= difference && difference <= 2 * alone[0].high;
    }
    assert_in_range(stayed, 190, 200);
  }
}

TEST(a_lead_by_a_clean_sweep_does_not_shrink_as_weak_agents_are_entered) {
  const Rounds sweep = {50, 50, 50}, even = {50, 25, 18};
  const Rounds pairs[PAIRS] = {sweep, sweep, sweep, sweep, sweep, even, sweep, sweep, even, even};
  for (int agents = 2; agents <= AGENTS; agents++) {
    Elo ratings[AGENTS];
    ratings_fit(pairs, agents, ratings);
    assert_true(fabs(ratings[0].elo - ratings[1].elo - rounds_elo(sweep, 2).elo) < 5);
    assert_true(ratings[0].low > 0 && isfinite(ratings[0].high));
  }
}

TEST(agents_with_the_same_results_get_the_same_rating) {
  const Rounds sweep = {4, 4, 4}, even = {4, 2, 2};
  Elo ratings[3];
  ratings_fit((Rounds[]){sweep, sweep, even}, 3, ratings);
  assert_true(fabs(ratings[1].elo - ratings[2].elo) < 0.01 && ratings[0].elo > 200);
}

RUN_TESTS(cmocka_unit_test(agents_with_the_same_results_get_the_same_rating),
          cmocka_unit_test(the_interval_covers_the_truth_95_times_in_100),
          cmocka_unit_test(neither_error_rate_of_the_test_is_over_6_in_100),
          cmocka_unit_test(for_rounds_that_are_won_or_lost_whole_the_ratio_is_walds),
          cmocka_unit_test(a_clean_sweep_is_finite_and_its_mirror_image_is_its_opposite),
          cmocka_unit_test(a_tournaments_intervals_cover_the_truth_95_times_in_100),
          cmocka_unit_test(a_difference_stays_within_its_interval_when_others_are_entered),
          cmocka_unit_test(a_lead_by_a_clean_sweep_does_not_shrink_as_weak_agents_are_entered))
