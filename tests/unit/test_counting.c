#include "stolb/symmetry.h"
#include "unit.h"

static void compare_with_reference(uint64_t seed, int positions, int depth, Count most_nodes) {
  const Kernel *kernels[MAX_KERNELS];
  int kernel_total = kernel_list(kernels);
  Rng rng = {seed};
  Control control = control_of(1);
  for (int compared = 0; compared < positions;) {
    Position position = random_position(&rng);
    if (count_of(&position, depth > 2 ? 2 : 1, &control, NULL) > most_nodes / 4 ||
        count_of(&position, depth, &control, NULL) > most_nodes)
      continue;
    compared++;
    Plain plain;
    plain_from(&position, &plain);
    Tally expected = plain_tally(&plain, depth);
    for (int i = 0; i < kernel_total; i++) {
      control.kernel = kernels[i];
      Totals totals;
      MUST(perft_by_kind((CountJob){&position, depth, WHOLE_JOB}, &control, &totals, &error));
      for (int kind = 0; kind < KINDS; kind++)
        CHECK(totals.of[kind] == expected.of[kind], &position);
      CHECK(count_of(&position, depth, &control, NULL) == expected.of[NODES], &position);
    }
  }
}

TEST(one_move_equals_the_reference) { compare_with_reference(1, 1500, 1, 30000); }
TEST(two_moves_equal_the_reference) { compare_with_reference(2, 1500, 2, 30000); }
TEST(three_moves_equal_the_reference) { compare_with_reference(3, 300, 3, 30000); }
TEST(five_moves_equal_the_reference) { compare_with_reference(4, 100, 5, 20000); }

/* Reaches the positions that are too large for the reference, by the path that it has checked. */
TEST(two_moves_equal_one_after_each_move) {
  Rng rng = {5};
  Control control = control_of(1);
  MoveList moves = {0};
  for (int i = 0; i < 1500; i++) {
    Position position = random_position(&rng);
    MUST(position_moves(&position, &moves, &error));
    Totals whole, part, sum = {0};
    for (size_t j = 0; j < moves.size; j++) {
      Position after = position;
      position_play(&after, moves.items[j]);
      MUST(perft_by_kind((CountJob){&after, 1, WHOLE_JOB}, &control, &part, &error));
      for (int kind = 0; kind < KINDS; kind++) sum.of[kind] += part.of[kind];
    }
    MUST(perft_by_kind((CountJob){&position, 2, WHOLE_JOB}, &control, &whole, &error));
    for (int kind = 0; kind < KINDS; kind++) CHECK(whole.of[kind] == sum.of[kind], &position);
    CHECK(count_of(&position, 2, &control, NULL) == sum.of[NODES], &position);
  }
  free(moves.items);
}

TEST(rotating_keeps_the_count) {
  Rng rng = {6};
  Control control = control_of(1);
  for (int i = 0; i < 300; i++) {
    Position position = random_position(&rng), image = position;
    for (int quarter = 0; quarter < 4; quarter++) {
      position_rotate(&image);
      MUST(position_settle(&image, &error));
      CHECK(count_of(&image, 2, &control, NULL) == count_of(&position, 2, &control, NULL),
            &position);
    }
    CHECK(position_equal(&image, &position), &position);
    position_mirror(&image, i % 2);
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

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

TEST(distinct_positions_equal_distinct_texts) {
  enum { MOST = 4000, DEPTH = 3 };
  static LongText texts[MOST];
  static Position level[MOST], next[MOST];
  Rng rng = {7};
  Control control = control_of(1);
  MoveList moves = {0};
  for (int compared = 0; compared < 60;) {
    level[0] = random_position(&rng);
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
      qsort(texts, grown, sizeof *texts, compare_texts);
      for (size_t i = 0; i < grown; i++)
        different += i == 0 || strcmp(texts[i].text, texts[i - 1].text) != 0;
      CHECK(distinct[depth] == different, &root);
      size = grown;
      memcpy(level, next, size * sizeof *level);
    }
  }
  free(moves.items);
}

TEST(branches_are_counted_as_they_are_listed) {
  Rng rng = {14};
  static Branch first[MAX_BRANCHES], second[MAX_BRANCHES];
  for (int i = 0; i < 3000; i++) {
    Position position = random_position(&rng);
    uint64_t one = position_has_moves(&position) ? position_branches(&position, first) : 0, two = 0;
    for (uint64_t j = 0; j < one; j++) {
      Position after = position;
      position_advance(&after, first[j].step, first[j].left);
      if (position_has_moves(&after)) two += position_branches(&after, second);
    }
    CHECK(kernel_count_branches(control_of(1).kernel, &position, 1) == one, &position);
    CHECK(kernel_count_branches(control_of(1).kernel, &position, 2) == two, &position);
  }
}

RUN_TESTS(cmocka_unit_test(branches_are_counted_as_they_are_listed),
          cmocka_unit_test(one_move_equals_the_reference),
          cmocka_unit_test(two_moves_equal_the_reference),
          cmocka_unit_test(three_moves_equal_the_reference),
          cmocka_unit_test(five_moves_equal_the_reference),
          cmocka_unit_test(two_moves_equal_one_after_each_move),
          cmocka_unit_test(rotating_keeps_the_count),
          cmocka_unit_test(counts_stop_at_two_to_the_128),
          cmocka_unit_test(distinct_positions_equal_distinct_texts))
