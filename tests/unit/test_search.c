#include <math.h>

#include "stolb/play/agent.h"
#include "unit.h"

static Agent agent_of(const char *text) {
  Agent agent;
  MUST(agent_parse(text, &(Roster){0}, &agent, &error));
  return agent;
}

static double plain_value(const Position *position, Move move, const Agent *agent) {
  Position after = *position;
  position_play(&after, move);
  return plain_search(&after, agent->budget.depth - 1, agent_team(agent, position));
}

static void compare_with_plain(uint64_t seed, int positions, int depth) {
  Rng rng = {seed};
  Control control = control_of(1);

  Ranking ranking = {0};
  for (int compared = 0; compared < positions;) {
    Position position = KREMLIN_TWIN.random_position(&rng);
    if (!position.turn.roll) position.turn.roll = dice_throw(&position.rules.dice, &rng);
    if (!position_has_moves(&position) || count_of(&position, 2, &control, NULL) > 5000 ||
        count_of(&position, depth, &control, NULL) > 20000)
      continue;
    Agent agent = {AGENT_CLASSIC, .budget.depth = depth,
                   .allies = compared++ % 4 ? 0 : 1U << rng_int(&rng, COLOURS)};
    MUST(agent_rank(&agent, &position, NULL, &rng, &control, &ranking, &error));
    for (size_t i = 0; i < ranking.size; i++)
      CHECK(fabs(ranking.items[i].value - plain_value(&position, ranking.items[i].move, &agent)) <
                1e-12,
            &position);
    Move chosen;
    MUST(agent_choose(&agent, &position, NULL, &rng, &control, &chosen, &error));
    CHECK(fabs(ranking.items[0].value - plain_value(&position, chosen, &agent)) < 1e-12, &position);
  }

  ranking_close(&ranking);
}

TEST(pruning_changes_no_value_at_depth_2) { compare_with_plain(31, 200, 2); }
TEST(pruning_changes_no_value_at_depth_3) { compare_with_plain(32, 150, 3); }
TEST(pruning_changes_no_value_at_depth_5) { compare_with_plain(33, 60, 5); }

TEST(agents_move_legally_and_chances_add_up) {
  static const char *const AGENTS[] = {"random", "greedy,ally=rb", "search,depth=1",
                                       "search,nodes=100,ally=g"};
  Rng rng = {34};
  Control control = control_of(1);
  for (int i = 0; i < 2000; i++) {
    Position position = KREMLIN_TWIN.random_position(&rng);
    double chances[COLOURS];
    variant_of(&position)->evaluate(&position, chances);
    CHECK(fabs(chances[WHITE] + chances[RED] + chances[BLACK] + chances[GREEN] - 1) < 1e-12,
          &position);
    if (!position_has_moves(&position)) continue;
    if (!position.turn.roll) position.turn.roll = dice_throw(&position.rules.dice, &rng);
    Agent agent = agent_of(AGENTS[i % LENGTH(AGENTS)]);
    Move move;
    MUST(agent_choose(&agent, &position, NULL, &rng, &control, &move, &error));
    CHECK(variant_of(&position)->allows(&position, move), &position);
  }
}

/* How often in 600 choices the agent makes a move whose text starts so. */
static int times_chosen(const char *agent_name, Position position, const char *start) {
  Agent agent = agent_of(agent_name);
  Control control = control_of(1);
  Rng rng = {35};
  int times = 0;
  for (int i = 0; i < 600; i++) {
    Move move;
    MUST(agent_choose(&agent, &position, NULL, &rng, &control, &move, &error));
    times += strncmp(move_text(&position, move).text, start, strlen(start)) == 0;
  }
  return times;
}

TEST(random_gives_every_move_the_same_chance) {
  /* Three king moves and two rook moves, which make two of the king's steps. */
  assert_in_range(times_chosen("random", position_of("1b/w1 w KR", "dice=2"), "R"), 200, 280);
}

TEST(a_pact_holds_while_there_is_a_choice_and_an_enemy) {
  static const char *const AGENTS[] = {"random,ally=r", "greedy,ally=r", "search,depth=1,ally=r"};
  for (int i = 0; i < LENGTH(AGENTS); i++) {
    assert_int_equal(
        times_chosen(AGENTS[i], position_of("3b/4/(rrr)3/w3 w K", "kremlin"), "Ka1-a2"), 0);
    assert_int_equal(
        times_chosen(AGENTS[i], position_of("3b/4/(rrr)*2/w*2 w K", "kremlin"), "Ka1-a2"), 600);
    assert_true(times_chosen(AGENTS[i], position_of("4/4/(brr)3/w3 w K", "kremlin"), "Ka1-a2") >
                100);
  }
  Position jailer = position_of("5b/6/6/6/6/(rrrrw)5 w K", "kremlin");
  assert_int_equal(times_chosen("greedy", jailer, "Ka1(1)"), 0);
  assert_int_equal(times_chosen("greedy,ally=r", jailer, "Ka1(1)"), 600);
  assert_int_equal(times_chosen("search,depth=1,ally=r", jailer, "Ka1(1)"), 600);
}

TEST(agents_as_text) {
  Agent agent = agent_of("Search, Time=0,5, ally=GR, depth=3");
  assert_string_equal(agent_text(&agent).text, "search,depth=3,time=0.5,ally=rg");
  REFUSED(agent_parse("gredy", &(Roster){0}, &agent, &error), ERROR_USAGE, "did you mean 'greedy'");
  REFUSED(agent_parse("search,depth=0", &(Roster){0}, &agent, &error), ERROR_USAGE,
          "from 1 to 100");
  REFUSED(agent_parse("search,depth=101", &(Roster){0}, &agent, &error), ERROR_LIMIT, "100");
  REFUSED(agent_parse("search,time=-1", &(Roster){0}, &agent, &error), ERROR_USAGE, "above 0");
  REFUSED(agent_parse("search,time=nan", &(Roster){0}, &agent, &error), ERROR_USAGE, "above 0");
  REFUSED(agent_parse("search,nodes=0", &(Roster){0}, &agent, &error), ERROR_USAGE, "nodes");
  REFUSED(agent_parse("greedy,depth=2", &(Roster){0}, &agent, &error), ERROR_USAGE,
          "means nothing to greedy");
}

RUN_TESTS(cmocka_unit_test(pruning_changes_no_value_at_depth_2),
          cmocka_unit_test(pruning_changes_no_value_at_depth_3),
          cmocka_unit_test(pruning_changes_no_value_at_depth_5),
          cmocka_unit_test(agents_move_legally_and_chances_add_up),
          cmocka_unit_test(random_gives_every_move_the_same_chance),
          cmocka_unit_test(a_pact_holds_while_there_is_a_choice_and_an_enemy),
          cmocka_unit_test(agents_as_text))
