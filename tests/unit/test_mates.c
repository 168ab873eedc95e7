/* Mates and dead positions of Tavreli, beside the plain twin. */
#include "../reference/tavreli.h"
#include "unit.h"
#include "variants/tavreli/search/evaluate.h"

static bool grid_is_mate(const Grid *grid) { return strcmp(grid_ending(grid), "mate") == 0; }

/* Whether the side to move mates within so many plies if they are odd, or is mated if even. */
static bool plain_mate(const Grid *grid, int plies) {
  if (plies == 0 || *grid_ending(grid)) return plies % 2 == 0 && grid_is_mate(grid);
  GridMove moves[GRID_MOVES];
  for (int i = grid_moves(grid, moves); i-- > 0;) {
    Grid after = grid_after(grid, moves[i]);
    if (plain_mate(&after, plies - 1) == plies % 2) return plies % 2;
  }
  return plies % 2 == 0;
}

/* The plies of the move's shortest mate, by either side, or 0 if that takes more than `most`. */
static int plain_distance(Position position, Move move, int most) {
  position_play(&position, move);
  Grid grid = grid_of(&position);
  for (int plies = 1; plies <= most; plies++)
    if (plain_mate(&grid, plies - 1)) return plies;
  return 0;
}

static void check_line(Position position, const Rating *rating) {
  const Position start = position;
  CHECK(rating->line->size == rating->plies && move_equal(rating->line->moves[0], rating->move),
        &start);
  for (int i = 0; i < rating->line->size; i++) {
    CHECK(variant_of(&position)->allows(&position, rating->line->moves[i]), &start);
    position_play(&position, rating->line->moves[i]);
  }
  Grid end = grid_of(&position);
  CHECK(grid_is_mate(&end) && (rating->value == 1) == (rating->plies % 2), &start);
}

/* The plies of the longest mate, by either side, that a short search sees after any move. */
static int longest_mate(const Position *position, const Control *control) {
  Ranking ranking = {0};
  int longest = 0;
  MUST(agent_rank(&(Agent){AGENT_SEARCH, {.depth = 6}}, position, NULL, NULL, control, &ranking,
                  &error));
  for (size_t i = 0; i < ranking.size; i++)
    if (ranking.items[i].plies > longest) longest = ranking.items[i].plies;
  ranking_close(&ranking);
  return longest;
}

/* The twin is slow, so the position is small. It has a mate of at least so many plies. */
static Position small_position(Rng *rng, int plies, const Control *control) {
  for (;;) {
    Position position = TAVRELI_TWIN.random_position(rng);
    if (position_has_moves(&position) && count_of(&position, 4, control, NULL) <= 12000 &&
        longest_mate(&position, control) >= plies)
      return position;
  }
}

TEST(mate_and_hint_give_the_distances_of_the_twin) {
  Rng rng = {61};
  Control control = control_of(1);
  Control threads = control_of(3);
  Ranking hint = {0}, keys = {0};
  int seen[7] = {0};
  for (int i = 0; i < 24; i++) {
    Position position = small_position(&rng, i % 6, &control);
    MUST(search_mates(&position, NULL, 3, &threads, &keys, &error));
    MUST(agent_rank(&(Agent){AGENT_SEARCH, {.nodes = 30000}}, &position, NULL, NULL, &control,
                    &hint, &error));
    for (const Rating *rating = hint.items; rating < hint.items + hint.size; rating++) {
      int plies = plain_distance(position, rating->move, 6);
      const Rating *key = ranking_find(&keys, rating->move);
      CHECK((rating->plies <= 6 ? rating->plies : 0) == plies, &position);
      CHECK((key ? key->plies : 0) == (plies % 2 ? plies : 0), &position);
      if (rating->plies) check_line(position, rating);
      if (key) check_line(position, key);
      seen[plies]++;
    }
  }
  for (int plies = 0; plies <= 6; plies++) assert_in_range(seen[plies], 1, 1000);
  ranking_close(&hint);
  ranking_close(&keys);
}

TEST(the_line_of_every_mate_that_a_search_finds_ends_in_it) {
  Rng rng = {62};
  Control control = control_of(1);
  Ranking ranking = {0};
  int long_mates = 0;
  for (int i = 0; i < 20; i++) {
    Position position = small_position(&rng, 5, &control);
    Agent agent = {AGENT_SEARCH, {.nodes = 60000}};
    SearchJob job = agent_job(&agent, &position, NULL);
    job.lines = 1 + (size_t)i % 3;
    job.exact = i % 4 == 0;
    MUST(agent_search(&agent, &job, &control, &ranking, &error));
    for (const Rating *rating = ranking.items; rating < ranking.items + ranking.size; rating++) {
      if (rating->plies) check_line(position, rating);
      long_mates += rating->plies > 6;
    }
  }
  assert_true(long_mates > 10);
  ranking_close(&ranking);
}

/* A mate with one minor piece is rare, so each game takes any mate in one that it can. */
TEST(a_side_that_may_not_mate_never_does) {
  Rng rng = {63};
  int powerless = 0, mates = 0;
  for (int i = 0; i < 20000; i++) {
    Position position = TAVRELI_TWIN.random_position(&rng);
    bool may[COLOURS] = {
        [WHITE] = tavreli_may_mate(&position, WHITE), [BLACK] = tavreli_may_mate(&position, BLACK)};
    if (may[WHITE] && may[BLACK]) continue;
    powerless++;
    for (int ply = 0; ply < 20 && position_has_moves(&position); ply++) {
      Step steps[MAX_STEPS];
      Colour side = position.turn.side;
      CHECK(may[side] || !tavreli_may_mate(&position, side), &position);
      for (int left = tavreli_steps(&position, steps); left-- > 0;) {
        Position after = position;
        position_play(&after, (Move){steps[left]});
        bool has_mated = position_outcome(&after).ending == ENDING_MATE;
        CHECK(may[side] || !has_mated, &position);
        mates += has_mated;
      }
      position_play(&position, random_move(&position, &rng));
    }
  }
  assert_true(powerless > 1000 && mates > 100);
}

RUN_TESTS(cmocka_unit_test(mate_and_hint_give_the_distances_of_the_twin),
          cmocka_unit_test(the_line_of_every_mate_that_a_search_finds_ends_in_it),
          cmocka_unit_test(a_side_that_may_not_mate_never_does))
