/* Threads, tables and shards change nothing. This also runs under ThreadSanitizer. */
#include "stolb/play/train.h"
#include "unit.h"

static Count sharded_count(const Position *position, int depth, uint32_t shards,
                           const Control *control, Table *table) {
  Count sum = 0, part;
  for (uint32_t index = 0; index < shards; index++, sum += part)
    MUST(perft((CountJob){position, depth, {index, shards}, table}, control, &part, &error));
  return sum;
}

TEST(counts_are_the_same_however_they_are_cut) {
  Rng rng = {11};
  Control one = control_of(1), many = control_of(5);
  Table *shared = table_new(1, &error);
  for (int i = 0; i < 80; i++) {
    Position position = KREMLIN_TWIN.random_position(&rng);
    uint64_t steps[MAX_DEPTH + 1];
    MUST(count_distinct(&position, 1, &one, steps, &error));
    int depth = i % 8 == 0 ? i % 3 : steps[1] < 8 ? 5 : steps[1] < 25 ? 4 : steps[1] < 150 ? 3 : 2;
    Count expected = count_of(&position, depth, &one, NULL);
    CHECK(count_of(&position, depth, &many, NULL) == expected, &position);
    CHECK(count_of(&position, depth, &many, shared) == expected, &position);
    CHECK(sharded_count(&position, depth, 2 + (uint32_t)i % 7, &many, i % 2 ? shared : NULL) ==
              expected,
          &position);
  }
  table_free(shared);
}

TEST(a_small_table_shared_by_many_threads) {
  Position position = position_of("2b/w1(bw)", "kremlin,limit=12");
  Control many = control_of(8);
  Table *table = table_new(1, &error);
  assert_string_equal(count_text(count_of(&position, 12, &many, table)).text, "4665803404979993");
  table_free(table);
}

TEST(a_table_grows_while_threads_use_it) {
  Position position = position_of("1b1/(bw)1r", "kremlin,stack=on"),
           duel = position_of(NULL, "duel");
  Control many = control_of(4);
  Table *table = table_new(11, &error);
  assert_true(count_of(&duel, 5, &many, table) == 80146810888);
  assert_string_equal(count_text(count_of(&position, 20, &many, table)).text,
                      "183934187950580970583620002");
  table_free(table);
}

TEST(shards_are_even_when_the_root_has_one_move) {
  Position position = position_of("bbbbbb/bbbbbb/6/6/2*3/w1*3 w N", "kremlin");
  Control control = control_of(2);
  assert_true(count_of(&position, 1, &control, NULL) == 1);
  Count whole = count_of(&position, 5, &control, NULL), part;
  for (uint32_t index = 0; index < 16; index++) {
    MUST(perft((CountJob){&position, 5, {index, 16}}, &control, &part, &error));
    assert_true(part * 16 < 2 * whole && 2 * part * 16 > whole);
  }
}

static PairingSums play(Series series, int threads) {
  Control control = control_of(threads);
  PairingSums sums = {0};
  MUST(series_play(&series, &control, &(Results){&sums}, &error));
  for (int place = 0; place < COLOURS; place++) sums.of[SUM_NANOSECONDS + place] = 0;
  return sums;
}

TEST(games_depend_only_on_the_seed) {
  Position start = position_of("2b/r1b/ww1", "kremlin,dice=2,play=all");
  Agent agents[] = {{AGENT_SEARCH, .budget.nodes = 60}, {AGENT_GREEDY}, {AGENT_RANDOM}};
  Series series = {
      MATCH, &start, 1, agents, 3, .games = 100, .seed = 5, .most_turns = 20, .shard = WHOLE_JOB};
  PairingSums alone = play(series, 1), together = play(series, 6);
  assert_memory_equal(&alone, &together, sizeof alone);
  Count squares = 0;
  for (series.shard = (Shard){0, 7}; series.shard.index < 7; series.shard.index++)
    squares += play(series, 2).of[SUM_TURNS_SQUARED];
  assert_true(squares == alone.of[SUM_TURNS_SQUARED]);
  series.shard = WHOLE_JOB;
  series.seed++;
  assert_true(play(series, 2).of[SUM_TURNS_SQUARED] != alone.of[SUM_TURNS_SQUARED]);
}

TEST(a_test_stops_at_the_same_round_on_any_number_of_threads) {
  Position start = position_of("bb1/3/1ww", "kremlin");
  Agent agents[] = {{AGENT_GREEDY}, {AGENT_RANDOM}};
  Series series = {MATCH,
                   &start,
                   1,
                   agents,
                   2,
                   .games = 100000,
                   .seed = 5,
                   .most_turns = 50,
                   .sprt = {true, {0, 10}},
                   .shard = WHOLE_JOB};
  PairingSums alone = play(series, 1), together = play(series, 6);
  assert_memory_equal(&alone, &together, sizeof alone);
  assert_true(alone.of[SUM_PLAYED] == 2 * alone.of[SUM_ROUNDS] && alone.of[SUM_PLAYED] < 1000);
  assert_true(alone.of[SUM_AGENT_SHARES] > alone.of[SUM_AGENT_SHARES + 1]);
}

TEST(a_search_is_the_same_on_any_kernel_and_number_of_threads) {
  static const char *const PRESETS[] = {"duel,die=KN", "tavreli"};
  static const Budget BUDGETS[] = {{.depth = 3}, {.nodes = 20000}};
  for (int i = 0; i < 2 * LENGTH(PRESETS); i++) {
    Position position = position_of(NULL, PRESETS[i / 2]);
    Ranking rankings[KERNELS + 1] = {0};
    for (int run = 0; run <= (int)kernel_fastest() + 1; run++) {
      Control control = control_of(1 + 2 * run);
      control.kernel = (Kernel)(run ? run - 1 : 0);
      MUST(agent_rank(&(Agent){AGENT_SEARCH, BUDGETS[i % 2]}, &position, NULL, NULL, &control,
                      &rankings[run], &error));
      assert_int_equal(rankings[0].nodes, rankings[run].nodes);
      for (size_t j = 0; j < rankings[0].size; j++)
        assert_true(rankings[0].items[j].value == rankings[run].items[j].value);
    }
    for (int run = 0; run < LENGTH(rankings); run++) ranking_close(&rankings[run]);
  }
}

/* The depth ends each search; the time only lets the threads share it. */
TEST(threads_that_share_a_table_from_move_to_move_give_legal_lines) {
  Position position = position_of(NULL, "tavreli");
  Control control = control_of(4);
  SearchMemory memory = {0};
  Agent agent = {AGENT_SEARCH, {.depth = 6, .seconds = 1000}, .memory = &memory};
  Ranking ranking = {0};
  for (int ply = 0; ply < 6; ply++) {
    SearchJob job = agent_job(&agent, &position, NULL);
    job.lines = (size_t)ply % 3;
    MUST(agent_search(&agent, &job, &control, &ranking, &error));
    assert_int_equal(ranking.depth, 6);
    Position end = position;
    const ExpectedLine *line = ranking.items->line;
    for (const Move *move = line->moves; move < line->moves + line->size; move++) {
      CHECK(variant_of(&end)->allows(&end, *move), &position);
      position_play(&end, *move);
    }
    position_play(&position, ranking.items->move);
  }
  search_forget(&memory);
  ranking_close(&ranking);
}

TEST(a_second_search_builds_on_the_table_of_the_first) {
  Position position = position_of(NULL, "tavreli");
  Control control = control_of(1);
  SearchMemory memory = {0};
  Agent agent = {AGENT_SEARCH, {.depth = 7}, .memory = &memory};
  SearchJob job = agent_job(&agent, &position, NULL);
  Ranking ranking = {0};
  MUST(agent_search(&agent, &job, &control, &ranking, &error));
  uint64_t first = ranking.nodes;
  MUST(agent_search(&agent, &job, &control, &ranking, &error));
  assert_true(ranking.nodes < first / 2);
  search_forget(&memory);
  ranking_close(&ranking);
}

TEST(training_is_the_same_on_any_number_of_threads) {
  Position position = position_of("bb1/3/1ww", "kremlin");
  char folder[] = "/tmp/stolb-XXXXXX", name[32];
  uint64_t checksums[2];
  assert_non_null(mkdtemp(folder));
  stpcpy(stpcpy(name, folder), "/net");
  for (int run = 0; run < 2; run++) {
    Control control = control_of(1 + 4 * run);
    NetFile *nets = NULL;
    Saver saver = {.written = &(Written){0}};
    MUST(target_find(&saver.target, name, &error) &&
         train(&(Training){&saver, NULL, &position, .most_games = 70, .notices = &(Notices){0}},
               &control, &error) &&
         net_file_open(&nets, name, NULL, &error));
    checksums[run] = nets->image->checksum;
    net_files_close(nets);
    remove(name);
  }
  remove(folder);
  assert_true(checksums[0] == checksums[1]);
}

static bool stop_soon(void *calls, double done) { return done >= 0 && ++*(int *)calls < 20; }

TEST(work_stops_when_asked) {
  Position position = position_of(NULL, "kremlin");
  int calls = 0;
  Control control = control_of(4);
  control.proceed = stop_soon;
  control.host = &calls;
  Count nodes;
  REFUSED(perft((CountJob){&position, 12, WHOLE_JOB}, &control, &nodes, &error), ERROR_INTERRUPTED,
          "interrupted");
  control.threads = 1;
  REFUSED(perft((CountJob){&position, 4, WHOLE_JOB}, &control, &nodes, &error), ERROR_INTERRUPTED,
          "interrupted");
}

RUN_TESTS(cmocka_unit_test(counts_are_the_same_however_they_are_cut),
          cmocka_unit_test(a_small_table_shared_by_many_threads),
          cmocka_unit_test(a_table_grows_while_threads_use_it),
          cmocka_unit_test(shards_are_even_when_the_root_has_one_move),
          cmocka_unit_test(games_depend_only_on_the_seed),
          cmocka_unit_test(a_test_stops_at_the_same_round_on_any_number_of_threads),
          cmocka_unit_test(a_search_is_the_same_on_any_kernel_and_number_of_threads),
          cmocka_unit_test(threads_that_share_a_table_from_move_to_move_give_legal_lines),
          cmocka_unit_test(a_second_search_builds_on_the_table_of_the_first),
          cmocka_unit_test(training_is_the_same_on_any_number_of_threads),
          cmocka_unit_test(work_stops_when_asked))
