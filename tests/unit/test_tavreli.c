/* Tavreli against its vectors, its twin and the published chess counts; its texts and its edits. */
#include "unit.h"

#include <jansson.h>

#include "../reference/tavreli.h"
#include "variants/tavreli/make.h"

#define CHESS "tavreli,split=off,stack=off"

static MoveList moves_of(const Position *position) {
  static MoveList moves;
  MUST(position_moves(position, &moves, &error));
  return moves;
}

static bool reads(const Position *position, const char *text) {
  return text && strcmp(position_text(position).text, text) == 0;
}

static Position after_move(Position position, Move move) {
  position_play(&position, move);
  return position;
}

static uint64_t count_with(Kernel kernel, Position position, int depth) {
  Control control = control_of(1);
  control.kernel = kernel;
  return (uint64_t)count_of(&position, depth, &control, NULL);
}

static const char *string_in(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static void check_ending(const Position *position, const json_t *edge) {
  Outcome outcome = position_outcome(position);
  const char *reason = string_in(edge, "reason");
  CHECK(strcmp(VARIANTS[1]->endings[outcome.ending].name, reason ? reason : "") == 0, position);
  ColourSet winners = 0;
  size_t i;
  json_t *winner;
  json_array_foreach (json_object_get(edge, "winners"), i, winner)
    winners |= 1U << letter_index(COLOUR_LETTERS, *json_string_value(winner));
  CHECK(outcome.winners == winners, position);
}

static void check_edge(const json_t *edge) {
  Position position = position_of(string_in(edge, "position"), string_in(edge, "rules"));
  const json_t *expected = json_object_get(edge, "moves");
  MoveList moves = moves_of(&position);
  CHECK(reads(&position, string_in(edge, "position")), &position);
  CHECK(moves.size == json_object_size(expected), &position);
  for (size_t i = 0; i < moves.size; i++) {
    MoveText text = move_text(&position, moves.items[i]);
    Position after = after_move(position, moves.items[i]);
    CHECK(reads(&after, string_in(expected, text.text)), &position);
    CHECK(i == 0 || strcmp(move_text(&position, moves.items[i - 1]).text, text.text) < 0,
          &position);
  }
  check_ending(&position, edge);
}

TEST(edges_have_their_moves_and_endings) {
  FILE *file = fopen("tests/data/tavreli-edges.jsonl", "r");
  assert_non_null(file);
  int edges = 0;
  for (json_t *edge; (edge = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); edges++) {
    check_edge(edge);
    json_decref(edge);
  }
  assert_true(edges > 0 && feof(file));
  fclose(file);
}

/* A line is POSITION ;rules RULES ;id NAME ;D1 COUNT ;D2 COUNT... */
static void check_counts(char *line, uint64_t most) {
  const char *text = strsep(&line, ";"), *rules = strsep(&line, ";") + strlen("rules ");
  Position position = position_of(text, rules);
  for (char *field = line; (field = strstr(field, ";D"));) {
    int depth = (int)strtol(field + 2, &field, 10);
    uint64_t nodes = strtoull(field, NULL, 10);
    for (Kernel kernel = 0; kernel <= kernel_fastest() && nodes <= most; kernel++)
      CHECK(count_with(kernel, position, depth) == nodes, &position);
  }
}

static void check_suite(const char *path, uint64_t most) {
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  for (char line[1024]; fgets(line, sizeof line, file);) check_counts(line, most);
  fclose(file);
}

TEST(vectors_have_their_counts) {
  check_suite("tests/data/tavreli.epd", UINT64_MAX);
  check_suite("tests/data/tavreli-deep.epd", 5000000);
}

/* The standard perft positions, as deep as no pawn promotes. */
TEST(chess_has_its_published_counts) {
  static const struct {
    const char *fen;
    int depth;
    uint64_t nodes;
  } COUNTS[] = {
      {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119060324},
      {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97862},
      {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674624},
      {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 1, 6},
      {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3894594}};
  for (int i = 0; i < LENGTH(COUNTS); i++) {
    Position position = position_of(COUNTS[i].fen, CHESS);
    CHECK(count_with(kernel_fastest(), position, COUNTS[i].depth) == COUNTS[i].nodes, &position);
  }
}

static void for_random_positions(uint64_t seed, int positions, void (*check)(const Position *)) {
  Rng rng = {seed};
  for (int i = 0; i < positions; i++) {
    Position position = TAVRELI_TWIN.random_position(&rng);
    check(&position);
  }
}

static Move move_named(const Position *position, MoveList moves, const char *text) {
  for (size_t i = 0; i < moves.size; i++)
    if (strcmp(move_text(position, moves.items[i]).text, text) == 0) return moves.items[i];
  FAIL("no move %s in '%s'", text, position_text(position).text);
}

/* A position that is read from its text must have the same hash as one that was played into. */
static void check_make(const Position *position, Step step, const char *expected) {
  Position scratch = *position, read;
  Undo undo;
  tavreli_make(&scratch, step, &undo);
  CHECK(reads(&scratch, expected), position);
  MUST(position_parse(expected, &position->rules, &read, &error));
  CHECK(position_equal(&read, &scratch) && tavreli_hash(&read) == tavreli_hash(&scratch), position);
  CHECK(tavreli_hash(&scratch) != tavreli_hash(position), position);
  tavreli_unmake(&scratch, step, &undo);
  CHECK(position_equal(&scratch, position), position);
  CHECK(memcmp(scratch.board, position->board, sizeof scratch.board) == 0, position);
}

static void check_moves(const Position *position) {
  Grid grid = grid_of(position);
  GridMove expected[GRID_MOVES];
  MoveList moves = moves_of(position);
  CHECK(moves.size == (size_t)grid_moves(&grid, expected), position);
  CHECK(strcmp(VARIANTS[1]->endings[position_outcome(position).ending].name, grid_ending(&grid)) ==
            0,
        position);
  for (size_t i = 0; i < moves.size; i++) {
    Move move = move_named(position, moves, grid_move_text(&grid, expected[i]).text);
    Grid after = grid_after(&grid, expected[i]);
    CHECK(tavreli_allows(position, move), position);
    check_make(position, move.step, grid_text(&after).text);
  }
}

TEST(moves_agree_with_the_twin) { for_random_positions(1, 1500, check_moves); }

static void check_tallies(const Position *position) {
  Position scratch = *position;
  for (int depth = 1; depth <= VARIANTS[1]->bulk_depth && position_has_moves(position); depth++) {
    if (VARIANTS[1]->counters[KERNEL_PORTABLE]->count(&scratch, depth) > 2000) return;
    Tally expected = TAVRELI_TWIN.tally(position, depth);
    for (Kernel kernel = 0; kernel <= kernel_fastest(); kernel++) {
      Tally tally = VARIANTS[1]->counters[kernel]->tally(&scratch, depth);
      CHECK(memcmp(&tally, &expected, sizeof tally) == 0, position);
      CHECK(VARIANTS[1]->counters[kernel]->count(&scratch, depth) == expected.of[NODES], position);
    }
  }
}

TEST(counts_agree_with_the_twin) { for_random_positions(2, 500, check_tallies); }

static uint64_t count_by_listing(Position *position, int depth) {
  Step steps[MAX_STEPS];
  int size = tavreli_steps(position, steps);
  uint64_t nodes = depth == 1 ? (uint64_t)size : 0;
  for (int i = 0; depth > 1 && i < size; i++) {
    Undo undo;
    tavreli_make(position, steps[i], &undo);
    nodes += count_by_listing(position, depth - 1);
    tavreli_unmake(position, steps[i], &undo);
  }
  return nodes;
}

/* The kernel's short cuts have rare exceptions, which need more positions than the twin has time
   for. */
static void check_short_cuts(const Position *position) {
  if (!position_has_moves(position)) return;
  Position scratch = *position;
  uint64_t expected = count_by_listing(&scratch, 2);
  for (Kernel kernel = 0; kernel <= kernel_fastest(); kernel++)
    CHECK(VARIANTS[1]->counters[kernel]->count(&scratch, 2) == expected, position);
  CHECK(memcmp(scratch.board, position->board, sizeof scratch.board) == 0, position);
}

TEST(counts_agree_with_listing) { for_random_positions(3, 30000, check_short_cuts); }

TEST(samples_cover_every_case) {
  static const char *const RULES[] = {"tavreli", "tavreli,leap=on,limit=50", CHESS};
  for (int i = 0; i < LENGTH(RULES); i++) {
    Position model = position_of(NULL, RULES[i]), sample;
    Rng rng = {4};
    CaseSet seen = 0;
    for (int tries = 0; tries < 2000; tries++) {
      tavreli_sample(&model, &rng, &sample);
      MUST(tavreli_check(&sample, &error));
      seen |= tavreli_cases(&sample);
    }
    assert_int_equal(seen, tavreli_cases_possible(&model));
  }
}

TEST(positions_are_read_leniently) {
  static const char *const PAIRS[][2] = {
      {"4k3/8/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/4K3 w - - 0"},
      {" “....k3/8/8/8/8/8/8/(H)3K3\tBLACK – - 7” ", "4k3/8/8/8/8/8/8/H~3K3 b - - 7"},
      {"4k3/8/8/3pP3/8/8/(NP)P6/4K3 w - D6 5 12", "4k3/8/8/3p=qP=H3/8/8/(NP=R)P6/4K3 w - d6 22"},
      {"4k3/8/8/8/8/8/8/4K3 b - - 0 1", "4k3/8/8/8/8/8/8/4K3 b - - 1"},
      {"4k3/8/8/3p4/8/8/8/4K3 w - d6", "4k3/8/8/3p=q4/8/8/8/4K3 w - - 0"},
      {"4k3/3n4/8/3pP3/8/8/8/4K3 w - d6", "4k3/3n4/8/3p=qP=H3/8/8/8/4K3 w - - 0"},
      {"4k3/8/8/3q~P3/8/8/8/4K3 w - d6", "4k3/8/8/3q~P=H3/8/8/8/4K3 w - - 0"},
      {"4k3/8/8/K2pP2r/8/8/8/8 w - d6", "4k3/8/8/K2p=qP=H2r/8/8/8/8 w - - 0"},
      {"4k3/8/8/8/8/8/8/4K3 w - a1", "4k3/8/8/8/8/8/8/4K3 w - - 0"}};
  for (int i = 0; i < LENGTH(PAIRS); i++) {
    Position position = position_of(PAIRS[i][0], "tavreli");
    assert_string_equal(position_text(&position).text, PAIRS[i][1]);
  }
}

TEST(bad_positions_say_why) {
  static const struct {
    const char *text;
    ErrorKind kind;
    const char *cause;
  } BAD[] = {
      {"", ERROR_MALFORMED, "8 ranks"},
      {"4k3/8/8/8/8/8/4K3", ERROR_MALFORMED, "this has 7"},
      {"4k3/8/8/8/8/8/7/4K3", ERROR_MALFORMED, "rank 2: 7 squares"},
      {"4k3/8/8/8/8/8/8N/4K3", ERROR_MALFORMED, "more than 8 squares"},
      {"4k3/8/8/8/8/8/44/4K3", ERROR_MALFORMED, "two digits"},
      {"4k3/8/8/8/8/8/w7/4K3", ERROR_MALFORMED, "unexpected 'w'"},
      {"4k3/8/8/8/8/8/8/4K~3", ERROR_MALFORMED, "unexpected '~'"},
      {"4k3/8/8/8/8/8/(NB7/4K3", ERROR_MALFORMED, "between ( and )"},
      {"4k3/8/8/8/8/8/()7/4K3", ERROR_MALFORMED, "between ( and )"},
      {"4k3/8/8/8/8/8/P=q7/4K3", ERROR_MALFORMED, "one of RNBQH"},
      {"4k3/8/8/8/8/8/p=k7/4K3", ERROR_MALFORMED, "one of rnbqh"},
      {"4k3/8/8/8/8/8/8/4K2P=", ERROR_MALFORMED, "second piece"},
      {"4k3/8/8/8/8/8/8/4K3 r", ERROR_MALFORMED, "w or b"},
      {"4k3/8/8/8/8/8/8/R3K2R w QK", ERROR_MALFORMED, "in that order"},
      {"4k3/8/8/8/8/8/8/4K3 w - e9", ERROR_MALFORMED, "passed square"},
      {"4k3/8/8/8/8/8/8/4K3 w - - x", ERROR_MALFORMED, "turn counter"},
      {"4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", ERROR_MALFORMED, "unexpected '2'"},
      {"4k3/8/8/8/8/8/8/4K3 w - - 0 999999999", ERROR_LIMIT, "is past"},
      {"8/8/8/8/8/8/8/4K3", ERROR_ILLEGAL, "black needs exactly one volkhv, and has 0"},
      {"4k3/8/8/8/8/8/8/K3K3", ERROR_ILLEGAL, "white needs exactly one volkhv, and has 2"},
      {"4k3/8/8/8/8/8/8/4(KN)3", ERROR_ILLEGAL, "volkhv on e1 is covered"},
      {"4k3/8/8/8/8/8/(Q~n)7/4K3", ERROR_ILLEGAL, "turned ratnik on a2 is covered"},
      {"P3k3/8/8/8/8/8/8/4K3", ERROR_ILLEGAL, "a8 is on top on its far rank"},
      {"4k3/8/8/8/8/8/8/4(NK)2R w K", ERROR_ILLEGAL, "right K needs the volkhv alone on e1"},
      {"4k3/8/8/8/8/8/8/(NR)3K3 w Q", ERROR_ILLEGAL, "bottom of a1"},
      {"r~3k3/8/8/8/8/8/8/4K3 w q", ERROR_ILLEGAL, "bottom of a8"},
      {"4k3/8/8/8/8/8/4R3/4K3 w", ERROR_ILLEGAL, "black is in check from e2"},
      {"8/8/8/8/8/8/4k3/4K3 w", ERROR_ILLEGAL, "black is in check from e1"},
      {"rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/RNBQKBNR", ERROR_ILLEGAL, "more than 32 pieces"}};
  Rules rules = rules_of("tavreli");
  Position position;
  for (int i = 0; i < LENGTH(BAD); i++)
    REFUSED(position_parse(BAD[i].text, &rules, &position, &error), BAD[i].kind, BAD[i].cause);
}

TEST(boards_are_told_from_other_lines) {
  assert_true(VARIANTS[1]->looks_like_board("r(np=bp=qB~)bqkb2/p7/7"));
  assert_true(VARIANTS[1]->looks_like_board(" \"8/8/8/8/8/8/8/8 w\""));
  assert_false(VARIANTS[1]->looks_like_board("12/10/1997"));
  assert_false(VARIANTS[1]->looks_like_board("1/2-1/2"));
  assert_false(VARIANTS[1]->looks_like_board("e3(2)-g5"));
}

TEST(the_start_is_an_option) {
  Rules rules = rules_of("tavreli");
  MUST(VARIANTS[1]->options->parse("r3k3/8/8/8/8/8/P7/(RN)3K2R~", &rules, &error));
  Position start;
  position_start(&start, &rules);
  assert_string_equal(position_text(&start).text, "r3k3/8/8/8/8/8/P7/(RN)3K2R~ w Qq - 0");
  REFUSED(VARIANTS[1]->options->parse("8/8/8/8/8/8/8/8", &rules, &error), ERROR_ILLEGAL,
          "one volkhv");
}

TEST(scores_count_own_pieces_in_own_towers) {
  Position position = position_of("6k1/8/8/3(Rp=qn)4/8/H~7/4(PqQ)3/4K3", "tavreli");
  assert_int_equal(position_score(&position, WHITE), 12 + 1 + 9);
  assert_int_equal(position_score(&position, BLACK), 1 + 3);
}

static void settles_as(Position *position, const char *text) {
  MUST(position_settle(position, &error));
  assert_string_equal(position_text(position).text, text);
  if (board_of(position)->illegal) return;
  Position read = position_of(text, "tavreli");
  CHECK(position_equal(&read, position) && tavreli_hash(&read) == tavreli_hash(position), position);
}

TEST(edits_may_pass_through_illegal_positions) {
  Position position = position_of(NULL, "tavreli");
  MUST(tavreli_put(&position, square_at(0, 3), "Nn", &error));
  REFUSED(position_settle(&position, &error), ERROR_ILLEGAL, "more than 32 pieces");
  REFUSED(tavreli_put(&position, 0, "N2", &error), ERROR_MALFORMED, "unexpected '2'");
  REFUSED(tavreli_clear(&position, 6, 6, &error), ERROR_USAGE, "8x8");
  MUST(tavreli_clear(&position, 8, 8, &error));
  MUST(tavreli_put(&position, square_at(3, 1), "PK", &error));
  settles_as(&position, "8/8/8/8/8/8/3(PK)4/8 w - - 0");
  assert_false(position_has_moves(&position) || position_outcome(&position).ending);
  REFUSED(tavreli_check(&position, &error), ERROR_ILLEGAL, "black needs exactly one volkhv");
  MUST(tavreli_put(&position, square_at(7, 7), " (k) ", &error));
  settles_as(&position, "7k/8/8/8/8/8/3(PK)4/8 w - - 0");
  assert_true(position_has_moves(&position));
}

TEST(edits_drop_rights_that_no_longer_hold) {
  Position position = position_of("r3k2r/8/8/3pP3/8/8/(PNB)P6/R3K2R w KQkq d6", "tavreli");
  MUST(tavreli_put(&position, square_at(0, 0), "RN", &error));
  MUST(tavreli_put(&position, square_at(7, 0), ".", &error));
  Pile pile = position_pile(&position, square_at(0, 1));
  pile.pieces[1] = pile.pieces[--pile.height];
  MUST(tavreli_place(&position, square_at(0, 1), &pile, &error));
  settles_as(&position, "r3k2r/8/8/3p=qP=H3/8/8/(PB)P6/(RN)3K3 w Qkq d6 0");
  tavreli_carry(&position, square_at(4, 7), square_at(3, 6), 1, &error);
  tavreli_carry(&position, square_at(1, 1), square_at(0, 1), 1, &error);
  settles_as(&position, "r6r/3k4/8/3p=qP=H3/8/8/(PBP=N)7/(RN)3K3 w Q - 0");
}

static void check_mirror(const Position *position) {
  Position image = *position;
  MUST(tavreli_transform(&image, MIRROR_RANKS, &error) && position_settle(&image, &error));
  CHECK(count_with(kernel_fastest(), image, 2) == count_with(kernel_fastest(), *position, 2),
        position);
  MUST(tavreli_transform(&image, MIRROR_RANKS, &error) && position_settle(&image, &error));
  CHECK(position_equal(&image, position), position);
}

TEST(mirrors_keep_the_moves) {
  for_random_positions(5, 200, check_mirror);
  Position position = position_of("r3k3/8/8/3pP3/8/8/3P4/4K3 w q d6", "tavreli");
  REFUSED(tavreli_transform(&position, ROTATE_CLOCKWISE, &error), ERROR_USAGE, "not rotated");
  MUST(tavreli_transform(&position, MIRROR_FILES, &error));
  settles_as(&position, "3k3r/8/8/3P=Hp=q3/8/8/4P3/3K4 w - e6 0");
}

RUN_TESTS(cmocka_unit_test(edges_have_their_moves_and_endings),
          cmocka_unit_test(vectors_have_their_counts),
          cmocka_unit_test(chess_has_its_published_counts),
          cmocka_unit_test(moves_agree_with_the_twin), cmocka_unit_test(counts_agree_with_the_twin),
          cmocka_unit_test(counts_agree_with_listing), cmocka_unit_test(samples_cover_every_case),
          cmocka_unit_test(positions_are_read_leniently), cmocka_unit_test(bad_positions_say_why),
          cmocka_unit_test(boards_are_told_from_other_lines),
          cmocka_unit_test(the_start_is_an_option),
          cmocka_unit_test(scores_count_own_pieces_in_own_towers),
          cmocka_unit_test(edits_may_pass_through_illegal_positions),
          cmocka_unit_test(edits_drop_rights_that_no_longer_hold),
          cmocka_unit_test(mirrors_keep_the_moves))
