#include <math.h>

#include "stolb/play/agent.h"
#include "unit.h"

static Agent agent_of(const char *text) {
  Agent agent;
  MUST(agent_parse(text, &(Roster){0}, &agent, &error));
  return agent;
}

/* Three moves deep with no filter. The search is plain max-n for the last two (test_net.c). */
static double unfiltered_value(const Position *position, Move move, Ranking *replies) {
  Position after = *position;
  Control control = control_of(1);
  position_play(&after, move);
  if (!position_has_moves(&after))
    return share_of(position_outcome(&after).winners, position->turn.side);
  MUST(agent_rank(&(Agent){AGENT_SEARCH, {.depth = 2}}, &after, NULL, NULL, &control, replies,
                  &error));
  return ranking_expected(replies, &after).chances[position->turn.side];
}

TEST(the_move_filters_lose_little) {
  enum { POSITIONS = 24 };
  Rng rng = {31};
  Control control = control_of(1);
  Ranking moves = {0}, replies = {0};
  double total = 0;
  for (int i = 0; i < POSITIONS; i++) {
    Position position = position_of(NULL, i % 2 ? "duel" : "siege");
    Move chosen;
    for (int ply = 0; ply <= 12 + i / 2; ply++) {
      if (ply) position_play(&position, chosen);
      if (!position.turn.roll) position.turn.roll = dice_throw(&position.rules.dice, &rng);
      Agent agent = {AGENT_SEARCH, {.depth = ply < 12 + i / 2 ? 1 : 3}};
      MUST(agent_choose(&agent, &position, NULL, &rng, &control, &chosen, &error));
    }
    MUST(ranking_list(&moves, &position, &error));
    double value = unfiltered_value(&position, chosen, &replies), loss = 0;
    for (size_t j = 0; j < moves.size; j++)
      loss = fmax(loss, unfiltered_value(&position, moves.items[j].move, &replies) - value);
    CHECK(loss < 0.02, &position);
    total += loss;
  }
  assert_true(total / POSITIONS < 0.002);
  ranking_close(&moves);
  ranking_close(&replies);
}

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

RUN_TESTS(cmocka_unit_test(the_move_filters_lose_little),
          cmocka_unit_test(agents_move_legally_and_chances_add_up),
          cmocka_unit_test(random_gives_every_move_the_same_chance),
          cmocka_unit_test(a_pact_holds_while_there_is_a_choice_and_an_enemy),
          cmocka_unit_test(agents_as_text))
