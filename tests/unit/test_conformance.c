/* What every variant must do. A new one needs only its twin, in the list below. */
#include "unit.h"

static const Twin *const TWINS[] = {&KREMLIN_TWIN, &TAVRELI_TWIN};

typedef void Check(const Twin *twin, const Position *position, Rng *rng);

static const Twin *twin_of(const Variant *variant) {
  for (int i = 0; i < LENGTH(TWINS); i++)
    if (strcmp(TWINS[i]->preset, variant->presets[0]) == 0) return TWINS[i];
  FAIL("%s has no twin", variant->name);
}

static void for_random_positions(uint64_t seed, int positions, Check *check) {
  for (const Variant *const *variant = VARIANTS; *variant; variant++) {
    Rng rng = {seed};
    for (int i = 0; i < positions; i++) {
      Position position = twin_of(*variant)->random_position(&rng);
      check(twin_of(*variant), &position, &rng);
    }
  }
}

#define CONFORMANCE(name, positions)                                                               \
  static Check check_##name;                                                                       \
  TEST(name) { for_random_positions(__LINE__, positions, check_##name); }                          \
  static void check_##name(const Twin *twin __attribute__((unused)), const Position *position,     \
                           Rng *rng __attribute__((unused)))

static MoveList moves_of(const Position *position) {
  static MoveList moves;
  MUST(position_moves(position, &moves, &error));
  return moves;
}

static bool same_key(const Position *a, const Position *b) {
  Key first = variant_of(a)->key(a, position_salt(a), false),
      second = variant_of(b)->key(b, position_salt(b), false);
  return first.low == second.low && first.high == second.high;
}

static int pieces_of(const Position *position, Colour colour) {
  int pieces = 0;
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    Pile pile = position_pile(position, square);
    for (int i = 0; i < pile.height; i++) pieces += pile.pieces[i].colour == colour;
  }
  return pieces;
}

TEST(presets_start_a_game_and_keep_their_names) {
  for (int i = 0; preset_name(i); i++) {
    Position start = position_of(NULL, preset_name(i));
    CHECK(position_has_moves(&start) && strcmp(rules_text(&start.rules).text, preset_name(i)) == 0,
          &start);
    Rules same;
    CHECK(rules_starting_at(&start, &same, &error) && rules_equal(&same, &start.rules), &start);
  }
}

CONFORMANCE(positions_and_rules_read_back, 3000) {
  Position again =
      position_of(position_text(position).text,
                  (rng_int(rng, 2) ? rules_text : rules_full_text)(&position->rules).text);
  CHECK(position_equal(&again, position) && same_key(&again, position), position);
  CHECK(looks_like_board(position_text(position).text), position);
}

CONFORMANCE(moves_are_sorted_and_read_back, 600) {
  MoveList moves = moves_of(position);
  CHECK(position_has_moves(position) == (moves.size > 0), position);
  CHECK(!position_outcome(position).ending || moves.size == 0, position);
  for (size_t i = 0; i < moves.size; i++) {
    MoveText text = move_text(position, moves.items[i]);
    Move parsed;
    CHECK(i == 0 || strcmp(move_text(position, moves.items[i - 1]).text, text.text) < 0, position);
    MUST(move_parse(text.text, position, &parsed, &error));
    CHECK(move_equal(parsed, moves.items[i]) && variant_of(position)->allows(position, parsed),
          position);
    CHECK(looks_like_move(text.text) && move_length(text.text) == strlen(text.text), position);
  }
}

static void add_text(const char *text, void *sum) {
  Key key = {0};
  for (; *text; text++) key = key_with(key, (unsigned char)*text);
  *(uint64_t *)sum += key.high;
}

CONFORMANCE(make_agrees_with_the_twin_and_unmake_undoes_it, 600) {
  MoveList moves = moves_of(position);
  Position scratch = *position;
  uint64_t ours = 0, theirs = 0;
  for (size_t i = 0; i < moves.size; i++) {
    Undo undo;
    position_make(&scratch, moves.items[i], &undo);
    add_text(position_text(&scratch).text, &ours);
    if (i % 16 == 0)
      FOR_EACH_BIT (colour, position->players)
        CHECK(pieces_of(&scratch, colour) == pieces_of(position, colour), position);
    position_unmake(&scratch, moves.items[i].step, &undo);
    CHECK(position_equal(&scratch, position) && same_key(&scratch, position), position);
  }
  twin->each_child(position, add_text, &theirs);
  CHECK(ours == theirs, position);
}

CONFORMANCE(keys_tell_positions_apart, 3000) {
  if (!position_has_moves(position)) return;
  Position a = *position, b = *position;
  position_play(&a, random_move(position, rng));
  position_play(&b, random_move(position, rng));
  Position read = position_of(position_text(&a).text, rules_text(&a.rules).text);
  CHECK(same_key(&a, &read) && position_equal(&a, &read), position);
  CHECK(a.turn.counter != b.turn.counter || same_key(&a, &b) == position_equal(&a, &b), position);
}

static void compare_counts(const Twin *twin, const Position *position, int depth) {
  const Count most_nodes = 30000;
  Control control = control_of(1);
  /* The twin walks every level, even of a tree that a limit leaves no leaves. */
  for (int level = 1; level <= depth; level++)
    if (count_of(position, level, &control, NULL) > (level < depth ? most_nodes / 4 : most_nodes))
      return;
  Tally expected = twin->tally(position, depth);
  for (control.kernel = KERNEL_PORTABLE; control.kernel <= kernel_fastest(); control.kernel++) {
    Totals totals;
    MUST(perft_by_kind((CountJob){position, depth, WHOLE_JOB}, &control, &totals, &error));
    for (int kind = 0; kind < KINDS; kind++) CHECK(totals.of[kind] == expected.of[kind], position);
    CHECK(count_of(position, depth, &control, NULL) == expected.of[NODES], position);
  }
}

CONFORMANCE(counts_agree_with_the_twin_at_depth_1, 1500) { compare_counts(twin, position, 1); }
CONFORMANCE(counts_agree_with_the_twin_at_depth_2, 1800) { compare_counts(twin, position, 2); }
CONFORMANCE(counts_agree_with_the_twin_at_depth_3, 600) { compare_counts(twin, position, 3); }
CONFORMANCE(counts_agree_with_the_twin_at_depth_5, 300) { compare_counts(twin, position, 5); }

CONFORMANCE(branches_are_counted_as_they_are_listed, 3000) {
  static Branch first[MAX_ROLL_MOVES], second[MAX_ROLL_MOVES];
  if (!position_has_moves(position)) return;
  Position scratch = *position;
  uint64_t one = variant_of(position)->branches(position, first), two = 0;
  for (uint64_t i = 0; i < one; i++) {
    Undo undo;
    position_make(&scratch, first[i].move, &undo);
    if (position_has_moves(&scratch)) two += variant_of(position)->branches(&scratch, second);
    position_unmake(&scratch, first[i].move.step, &undo);
  }
  const Variant *variant = variant_of(position);
  const Counter *counter = variant->counters[kernel_fastest()];
  for (int depth = 1; depth <= 2; depth++)
    CHECK((variant->count_branches ? variant->count_branches(&scratch, depth, counter)
                                   : counter->count(&scratch, depth)) == (depth == 1 ? one : two),
          position);
}

CONFORMANCE(samples_have_only_possible_cases, 1000) {
  const Variant *variant = variant_of(position);
  Position sample;
  variant->sample(position, rng, &sample);
  Position read = position_of(position_text(&sample).text, rules_text(&position->rules).text);
  CHECK(position_equal(&sample, &read), &sample);
  int finished = 0;
  while (variant->cases[finished + 1]) finished++;
  CHECK(!(variant->cases_of(&sample) & ~variant->cases_possible(position) & ~(1U << finished)),
        &sample);
}

CONFORMANCE(chances_add_up, 1000) {
  double chances[COLOURS], total = 0;
  variant_of(position)->evaluate(position, chances);
  FOR_EACH_BIT (colour, position->players) total += chances[colour];
  CHECK(total > 1 - 1e-12 && total < 1 + 1e-12, position);
}

RUN_TESTS(cmocka_unit_test(presets_start_a_game_and_keep_their_names),
          cmocka_unit_test(positions_and_rules_read_back),
          cmocka_unit_test(moves_are_sorted_and_read_back),
          cmocka_unit_test(make_agrees_with_the_twin_and_unmake_undoes_it),
          cmocka_unit_test(keys_tell_positions_apart),
          cmocka_unit_test(counts_agree_with_the_twin_at_depth_1),
          cmocka_unit_test(counts_agree_with_the_twin_at_depth_2),
          cmocka_unit_test(counts_agree_with_the_twin_at_depth_3),
          cmocka_unit_test(counts_agree_with_the_twin_at_depth_5),
          cmocka_unit_test(branches_are_counted_as_they_are_listed),
          cmocka_unit_test(samples_have_only_possible_cases), cmocka_unit_test(chances_add_up))
