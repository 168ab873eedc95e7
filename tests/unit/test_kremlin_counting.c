#include "unit.h"
#include "variants/kremlin/position.h"

/* Reaches the positions that are too large for the reference, by the path that it has checked. */
static void check_against_each_move(int depth, int positions, uint64_t most_moves) {
  Rng rng = {5};
  Control control = control_of(1);
  MoveList moves = {0};
  for (int i = 0; i < positions; i++) {
    Position position = KREMLIN_TWIN.random_position(&rng);
    MUST(position_moves(&position, &moves, &error));
    if (moves.size > most_moves) continue;
    Totals whole, part, sum = {0};
    for (size_t j = 0; j < moves.size; j++) {
      Position after = position;
      position_play(&after, moves.items[j]);
      MUST(perft_by_kind((CountJob){&after, depth - 1, WHOLE_JOB}, &control, &part, &error));
      for (int kind = 0; kind < KINDS; kind++) sum.of[kind] += part.of[kind];
    }
    MUST(perft_by_kind((CountJob){&position, depth, WHOLE_JOB}, &control, &whole, &error));
    for (int kind = 0; kind < KINDS; kind++) CHECK(whole.of[kind] == sum.of[kind], &position);
    CHECK(count_of(&position, depth, &control, NULL) == sum.of[NODES], &position);
  }
  free(moves.items);
}

TEST(two_moves_equal_one_after_each_move) { check_against_each_move(2, 1500, UINT64_MAX); }

/* Here the kernel keeps what it knows of each tower from one move to the next. */
TEST(three_moves_equal_two_after_each_move) { check_against_each_move(3, 1500, 2000); }

TEST(rotating_keeps_the_count) {
  Rng rng = {6};
  Control control = control_of(1);
  for (int i = 0; i < 300; i++) {
    Position position = KREMLIN_TWIN.random_position(&rng), image = position;
    for (int quarter = 0; quarter < 4; quarter++) {
      MUST(variant_of(&image)->transform(&image, ROTATE_CLOCKWISE, &error));
      MUST(position_settle(&image, &error));
      CHECK(count_of(&image, 2, &control, NULL) == count_of(&position, 2, &control, NULL),
            &position);
    }
    CHECK(position_equal(&image, &position), &position);
    MUST(variant_of(&image)->transform(&image, i % 2 ? MIRROR_RANKS : MIRROR_FILES, &error));
    MUST(position_settle(&image, &error));
    int depth = bits_count(position.players) > 2 ? 1 : 2;
    CHECK(count_of(&image, depth, &control, NULL) == count_of(&position, depth, &control, NULL),
          &position);
  }
}

TEST(counts_stop_at_two_to_the_128) {
  Control control = control_of(1);
  Position passes = position_of("w*b/***", "kremlin"),
           limited = position_of("w*b/***", "kremlin,limit=60");
  Count nodes;
  Totals totals;
  assert_string_equal(count_text(count_of(&passes, 49, &control, NULL)).text,
                      "134713546244127343440523266742756048896");
  REFUSED(perft((CountJob){&passes, 50, WHOLE_JOB}, &control, &nodes, &error), ERROR_LIMIT,
          "2^128");
  REFUSED(perft((CountJob){&passes, 100, WHOLE_JOB}, &control, &nodes, &error), ERROR_LIMIT,
          "2^128");
  REFUSED(perft_by_kind((CountJob){&passes, 50, WHOLE_JOB}, &control, &totals, &error), ERROR_LIMIT,
          "2^128");
  /* The tree passes 2^128 on the way, but has nothing at this depth. */
  assert_true(count_of(&limited, 61, &control, NULL) == 0);
}

TEST(distinct_positions_equal_distinct_texts) {
  enum { MOST = 4000, DEPTH = 3 };
  static LongText texts[MOST];
  static Position level[MOST], next[MOST];
  Rng rng = {7};
  Control control = control_of(1);
  MoveList moves = {0};
  for (int compared = 0; compared < 60;) {
    level[0] = KREMLIN_TWIN.random_position(&rng);
    Position root = level[0];
    bool small = true;
    for (int depth = 1; small && depth <= DEPTH; depth++)
      small = count_of(&root, depth, &control, NULL) <= MOST;
    if (!small) continue;
    compared++;
    uint64_t distinct[MAX_DEPTH + 1];
    MUST(count_distinct(&root, DEPTH, &control, distinct, &error));
    for (size_t depth = 1, size = 1; depth <= DEPTH; depth++) {
      size_t grown = 0, different = 0;
      for (size_t i = 0; i < size; i++) {
        MUST(position_moves(&level[i], &moves, &error));
        for (size_t j = 0; j < moves.size; j++, grown++) {
          next[grown] = level[i];
          position_play(&next[grown], moves.items[j]);
          texts[grown] = position_text(&next[grown]);
        }
      }
      qsort(texts, grown, sizeof *texts, text_compare);
      for (size_t i = 0; i < grown; i++)
        different += i == 0 || strcmp(texts[i].text, texts[i - 1].text) != 0;
      CHECK(distinct[depth] == different, &root);
      size = grown;
      memcpy(level, next, size * sizeof *level);
    }
  }
  free(moves.items);
}

RUN_TESTS(cmocka_unit_test(two_moves_equal_one_after_each_move),
          cmocka_unit_test(three_moves_equal_two_after_each_move),
          cmocka_unit_test(rotating_keeps_the_count),
          cmocka_unit_test(counts_stop_at_two_to_the_128),
          cmocka_unit_test(distinct_positions_equal_distinct_texts))
