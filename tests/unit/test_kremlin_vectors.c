/* Every move, position after, score, result, tally and chance in edges.jsonl. */
#include <jansson.h>
#include <stdio.h>

#include "unit.h"

enum { EDGES = 22 };

static const char *text_at(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static void for_each_edge(void (*check)(const Position *, json_t *)) {
  FILE *file = fopen("tests/data/edges.jsonl", "r");
  assert_non_null(file);
  int edges = 0;
  for (json_t *edge; (edge = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); edges++) {
    Position position = position_of(text_at(edge, "position"), text_at(edge, "rules"));
    check(&position, edge);
    json_decref(edge);
  }
  fclose(file);
  assert_int_equal(edges, EDGES);
}

static void check_moves(const Position *position, json_t *edge) {
  json_t *after = json_object_get(edge, "after");
  MoveList moves = {0};
  MUST(position_moves(position, &moves, &error));
  CHECK(moves.size == json_object_size(after), position);
  for (size_t i = 0; i < moves.size; i++) {
    Position next = *position;
    position_play(&next, moves.items[i]);
    const char *expected = text_at(after, move_text(position, moves.items[i]).text);
    CHECK(expected && strcmp(expected, position_text(&next).text) == 0, position);
  }
  free(moves.items);
}

static void check_result(const Position *position, json_t *edge) {
  json_t *scores = json_object_get(edge, "scores"), *winners = json_object_get(edge, "winners");
  CHECK((size_t)bits_count(position->players) == json_object_size(scores), position);
  FOR_EACH_BIT (colour, position->players)
    CHECK(position_score(position, colour) ==
              json_integer_value(json_object_get(scores, colours_text(1U << colour).text)),
          position);
  Outcome outcome = position_outcome(position);
  CHECK(outcome.ending ? strcmp(variant_of(position)->endings[outcome.ending].name,
                                text_at(edge, "reason")) == 0
                       : !text_at(edge, "reason"),
        position);
  size_t index = 0;
  FOR_EACH_BIT (colour, outcome.winners)
    CHECK(COLOUR_LETTERS[colour] == *json_string_value(json_array_get(winners, index++)), position);
  CHECK(index == json_array_size(winners), position);
}

static void check_stats(const Position *position, json_t *edge) {
  static const char *const NAMES[KINDS] = {"nodes",    "captures", "splits",
                                           "releases", "passes",   "endings"};
  size_t index;
  json_t *row;
  for (Kernel kernel = KERNEL_PORTABLE; kernel <= kernel_fastest(); kernel++)
    json_array_foreach (json_object_get(edge, "stats"), index, row) {
      Totals totals;
      MUST(perft_by_kind((CountJob){position, (int)index + 1, WHOLE_JOB},
                         &(Control){.threads = 1, .kernel = kernel}, &totals, &error));
      for (int kind = 0; kind < KINDS; kind++)
        CHECK(totals.of[kind] == (Count)json_integer_value(json_object_get(row, NAMES[kind])),
              position);
    }
}

static void check_odds(const Position *position, json_t *edge) {
  Control control = control_of(1);
  size_t index;
  json_t *expected;
  json_array_foreach (json_object_get(edge, "odds"), index, expected) {
    Odds odds;
    MUST(variant_of(position)->odds(position, position->turn.side, (int)index + 1, &control, &odds,
                                    &error));
    char *rest;
    Count numerator = strtoull(json_string_value(expected), &rest, 10),
          denominator = *rest ? strtoull(rest + 1, NULL, 10) : 1;
    CHECK(odds.exact && odds.numerator == numerator && odds.denominator == denominator, position);
  }
}

TEST(moves_and_positions_after) { for_each_edge(check_moves); }
TEST(scores_and_results) { for_each_edge(check_result); }
TEST(stats_on_each_kernel) { for_each_edge(check_stats); }
TEST(odds_as_fractions) { for_each_edge(check_odds); }

RUN_TESTS(cmocka_unit_test(moves_and_positions_after), cmocka_unit_test(scores_and_results),
          cmocka_unit_test(stats_on_each_kernel), cmocka_unit_test(odds_as_fractions))
