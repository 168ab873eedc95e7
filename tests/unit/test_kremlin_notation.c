#include "unit.h"

TEST(moves_as_people_type_them) {
  static const char *const FORMS[][2] = {
      {"Nb2c4", "Nb2-c4"},     {"Nb2xc4", "Nb2-c4"},  {"Nb2:c4", "Nb2-c4"},
      {"Nb2–c4", "Nb2-c4"},    {"Nb2—c4", "Nb2-c4"},  {"Nb2×c4", "Nb2-c4"},
      {"nb2-c4", "Nb2-c4"},    {"NB2-C4", "Nb2-c4"},  {"bb2-c3", "Bb2-c3"},
      {"b2-c4", "Nb2-c4"},     {"B2C4", "Nb2-c4"},    {"Pa3", "Pa2-a3"},
      {"N:Nb2-c4", "Nb2-c4"},  {"N:b2-c4", "Nb2-c4"}, {"Nb2(1)-c4", "Nb2-c4"},
      {"Nb2-c4!?", "Nb2-c4"},  {"Nb2-c4+", "Nb2-c4"}, {"♘b2-c4", "Nb2-c4"},
      {"♞b2-c4", "Nb2-c4"},    {"♛a2-a5", "Qa2-a5"},  {"Крb2-b3", "Kb2-b3"},
      {"Kpb2-b3", "Kb2-b3"},   {"КРb2b3", "Kb2-b3"},  {"Фа2ха5", "Qa2-a5"},
      {"Ле2:е5", "Re2-e5"},    {"Сс2-е4", "Bc2-e4"},  {"Cc2-e4", "Bc2-e4"},
      {"Кb2-с4", "Nb2-c4"},    {"па3", "Pa2-a3"},     {"Nbc4", "Nb2-c4"},
      {"N2a4", "Nb2-a4"},      {"ba3", "Bb2-a3"},     {"R:a5", "Ra2-a5"},
      {"Кр:Крb2-b3", "Kb2-b3"}};
  Position duel = position_of(NULL, "duel"), two = position_of(NULL, "duel,dice=2"),
           stuck = position_of("2/wb w", "kremlin");
  Move move;
  for (int i = 0; i < LENGTH(FORMS); i++) {
    MUST(move_parse(FORMS[i][0], &duel, &move, &error));
    assert_string_equal(move_text(&duel, move).text, FORMS[i][1]);
  }
  MUST(move_parse("NQ:Nb2-c4", &two, &move, &error));
  assert_string_equal(move_text(&two, move).text, "QN:Nb2-c4");
  MUST(move_parse("kp:Pa2-a3", &two, &move, &error));
  assert_string_equal(move_text(&two, move).text, "KP:Pa2-a3");
  MUST(move_parse("PASS", &stuck, &move, &error));
  assert_string_equal(move_text(&stuck, move).text, "N:pass");
}

TEST(bad_moves_name_their_cause) {
  Position start = position_of(NULL, "kremlin"), duel = position_of(NULL, "duel"),
           over = position_of("2/1(bw)", "kremlin");
  Position whole = position_of("2b/3/(ww)2 w Q", "kremlin,split=off"),
           two = position_of(NULL, "duel,dice=2");
  Move move;
  REFUSED(move_parse("Nb1-b3", &start, &move, &error), ERROR_ILLEGAL,
          "illegal move Nb1-b3: a knight on b1 reaches a3, c3, d2");
  REFUSED(move_parse("a2-a3", &duel, &move, &error), ERROR_AMBIGUOUS,
          "Ka2-a3, Pa2-a3, Qa2-a3, Ra2-a3");
  REFUSED(move_parse("cxb4", &duel, &move, &error), ERROR_AMBIGUOUS, "Bd2-b4, Nc2-b4");
  REFUSED(move_parse("Nc4", &duel, &move, &error), ERROR_AMBIGUOUS, "Nb2-c4, Nd2-c4");
  REFUSED(move_parse("Nb2-c4", &two, &move, &error), ERROR_AMBIGUOUS, "NN:Nb2-c4");
  REFUSED(move_parse("N:Nb2-c4", &two, &move, &error), ERROR_ILLEGAL, "dice=2");
  REFUSED(move_parse("Kb2-c4", &duel, &move, &error), ERROR_ILLEGAL,
          "as a knight, Nb2-c4 is legal");
  REFUSED(move_parse("Кb2-b3", &duel, &move, &error), ERROR_ILLEGAL, "as a king, Kb2-b3 is legal");
  REFUSED(move_parse("Qa2-a9", &duel, &move, &error), ERROR_ILLEGAL, "off the board");
  REFUSED(move_parse("Qa5-a4", &duel, &move, &error), ERROR_ILLEGAL, "black's");
  REFUSED(move_parse("Qa3-a4", &duel, &move, &error), ERROR_ILLEGAL, "no tower on a3");
  REFUSED(move_parse("Qa2(2)-a4", &duel, &move, &error), ERROR_ILLEGAL, "only 1 high");
  REFUSED(move_parse("Qa2(0)-a4", &duel, &move, &error), ERROR_ILLEGAL, "at least one");
  REFUSED(move_parse("pass", &duel, &move, &error), ERROR_ILLEGAL, "compulsory");
  REFUSED(move_parse("Qa1(1)-a2", &whole, &move, &error), ERROR_ILLEGAL, "split=off");
  REFUSED(move_parse("Ra1-a2", &whole, &move, &error), ERROR_ILLEGAL, "the roll is Q");
  REFUSED(move_parse("Kb1-a1", &over, &move, &error), ERROR_ILLEGAL, "the game is over");
  REFUSED(move_parse("Zb2-c4", &duel, &move, &error), ERROR_MALFORMED, "not a move");
  REFUSED(move_parse("", &duel, &move, &error), ERROR_MALFORMED, "not a move");
}

TEST(positions_as_people_type_them) {
  static const char *const FORMS[][2] = {
      {"\"2/wb  w\"", "2/wb w - 0"}, {"2/WB\tW\u00a0n", "2/wb w N 0"},
      {"../(w)b", "2/wb w - 0"},     {"«2/wb black – 7»", "2/wb b - 7"},
      {"2/wb r", "2/wb b - 0"},      {"2/wb w Кр", "2/wb w K 0"},
      {"2/wb w Kp", "2/wb w K 0"}};
  for (int i = 0; i < LENGTH(FORMS); i++) {
    Position position = position_of(FORMS[i][0], "kremlin");
    assert_string_equal(position_text(&position).text, FORMS[i][1]);
  }
}

TEST(bad_positions_name_their_cause) {
  static const struct {
    const char *text, *rules;
    ErrorKind kind;
    const char *cause;
  } CASES[] = {{"", "kremlin", ERROR_MALFORMED, "ranks"},
               {"3/wb", "kremlin", ERROR_MALFORMED, "rank 1 has 2 squares"},
               {"11/wb", "kremlin", ERROR_MALFORMED, "two digits"},
               {"9/9", "kremlin", ERROR_MALFORMED, "more than 8 files"},
               {"2/w(b", "kremlin", ERROR_MALFORMED, "between ( and )"},
               {"2/w()", "kremlin", ERROR_MALFORMED, "between ( and )"},
               {"2/wx", "kremlin", ERROR_MALFORMED, "unexpected 'x'"},
               {"2/w0b", "kremlin", ERROR_MALFORMED, "unexpected '0'"},
               {"2/wb x", "kremlin", ERROR_MALFORMED, "not a colour"},
               {"2/wb w - -1", "kremlin", ERROR_MALFORMED, "turn counter"},
               {"2/wb w - 0 1", "kremlin", ERROR_MALFORMED, "unexpected '1'"},
               {"2/wb w - 1000000001", "kremlin", ERROR_LIMIT, "1000000000"},
               {"2/wb w N", "die=KQ", ERROR_ILLEGAL, "not on the die"},
               {"2/wb w N", "dice=2", ERROR_ILLEGAL, "dice=2"},
               {"2/wb w NNNN", "dice=3", ERROR_ILLEGAL, "4 faces"},
               {"3/wb1", "citadel", ERROR_ILLEGAL, "even"},
               {"*1/wb", "citadel", ERROR_ILLEGAL, "wall"},
               {"2/w(bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb)", "kremlin",
                ERROR_LIMIT, "65 checkers"},
               {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "kremlin",
                ERROR_MALFORMED, "chess FEN"}};
  for (int i = 0; i < LENGTH(CASES); i++) {
    Rules rules = rules_of(CASES[i].rules);
    Position position;
    REFUSED(position_parse(CASES[i].text, &rules, &position, &error), CASES[i].kind,
            CASES[i].cause);
  }
}

TEST(rules_are_written_from_the_nearest_preset) {
  static const char *const FORMS[][2] = {{"Duel, Citadel=YES, Dice=2", "duel,dice=2,citadel=on"},
                                         {"kremlin,citadel=true", "citadel"},
                                         {"citadel,citadel=no", "kremlin"},
                                         {"Capture=MUST", "siege"},
                                         {"siege,capture=free", "kremlin"},
                                         {"duel,capture=must", "duel,capture=must"},
                                         {"die=KpФЛСКп", "kremlin"},
                                         {"die=pqpp limit=1,000", "kremlin,die=QPPP,limit=1000"},
                                         {"duel,start=2/WB", "kremlin,start=2/wb"},
                                         {"start=2/wb,citadel=on", "citadel,start=2/wb"}};
  for (int i = 0; i < LENGTH(FORMS); i++) {
    Rules rules = rules_of(FORMS[i][0]);
    assert_string_equal(rules_text(&rules).text, FORMS[i][1]);
  }
  Rules rules = rules_of("duel"), before = rules;
  assert_string_equal(rules_full_text(&rules).text,
                      "start=bbbbbb/bbbbbb/6/6/wwwwww/"
                      "wwwwww,die=KQRBNP,dice=1,play=one,pawn=forward,split=on,stack=off,citadel="
                      "off,score=free,limit=0");
  Rules siege = rules_of("siege");
  assert_non_null(strstr(rules_full_text(&siege).text, ",limit=0,capture=must"));
  REFUSED(rules_parse("dule", NULL, &rules, NULL, &error), ERROR_USAGE, "did you mean 'duel'");
  REFUSED(rules_parse("dice=2,stak=on", NULL, &rules, NULL, &error), ERROR_USAGE,
          "did you mean 'stack'");
  REFUSED(rules_parse("dice=4", NULL, &rules, NULL, &error), ERROR_USAGE, "1, 2 or 3");
  REFUSED(rules_parse("die=KKKKKKKKKKKKKKKKKKKKK", NULL, &rules, NULL, &error), ERROR_USAGE,
          "1 to 20");
  REFUSED(rules_parse("limit=1000000001", NULL, &rules, NULL, &error), ERROR_LIMIT, "limit");
  REFUSED(rules_parse("dice=2,kremlin", NULL, &rules, NULL, &error), ERROR_USAGE,
          "must come first");
  assert_true(rules_equal(&rules, &before));
}

TEST(a_quiet_move_is_refused_with_a_capture_of_its_face) {
  Position position = position_of("b3/4/4/w2w w RN", "siege,dice=2");
  Move move;
  static const char *const QUIET[] = {"Rd1-d2", "Ra1-a2", "d1d2", "Rd2"};
  for (int i = 0; i < LENGTH(QUIET); i++)
    REFUSED(variant_of(&position)->parse_move(QUIET[i], &position, &move, &error), ERROR_ILLEGAL,
            "capturing is compulsory here, as in Ra1-a4");
  REFUSED(variant_of(&position)->parse_move("Rd1-c3", &position, &move, &error), ERROR_ILLEGAL,
          "a rook on d1 has no move; capturing is compulsory");
  MUST(variant_of(&position)->parse_move("Nd1-c3", &position, &move, &error));
}

TEST(counts_as_people_write_them) {
  static const char *const FORMS[] = {"17488", "17,488", "17 488", "17_488", "17\u202f488"};
  Count count;
  for (int i = 0; i < LENGTH(FORMS); i++)
    assert_true(count_parse(FORMS[i], &count, &error) && count == 17488);
  REFUSED(count_parse("1.87E+09", &count, &error), ERROR_MALFORMED, "spreadsheet");
  REFUSED(count_parse("1,87E+09", &count, &error), ERROR_MALFORMED, "spreadsheet");
  REFUSED(count_parse("17,48", &count, &error), ERROR_MALFORMED, "not a count");
  REFUSED(count_parse("17.488", &count, &error), ERROR_MALFORMED, "not a count");
  assert_true(count_parse("340282366920938463463374607431768211455", &count, &error) &&
              count == COUNT_MAX);
  REFUSED(count_parse("340282366920938463463374607431768211456", &count, &error), ERROR_LIMIT,
          "2^128");
}

TEST(the_turn_counter_stops_at_its_limit) {
  Position position = position_of("w*b/*** w - 1000000000", "kremlin");
  position_play(&position, move_pass(roll_of(KING)));
  assert_string_equal(position_text(&position).text, "w*b/*** b - 1000000000");
}

TEST(each_reading_of_the_score) {
  static const char *const RULES[] = {"score=towers", "score=free", "score=held"};
  for (int i = 0; i < LENGTH(RULES); i++) {
    Position position = position_of("b1/(wbww)1", RULES[i]);
    assert_int_equal(position_score(&position, WHITE), i + 1);
  }
}

RUN_TESTS(cmocka_unit_test(moves_as_people_type_them), cmocka_unit_test(bad_moves_name_their_cause),
          cmocka_unit_test(positions_as_people_type_them),
          cmocka_unit_test(bad_positions_name_their_cause),
          cmocka_unit_test(rules_are_written_from_the_nearest_preset),
          cmocka_unit_test(a_quiet_move_is_refused_with_a_capture_of_its_face),
          cmocka_unit_test(counts_as_people_write_them),
          cmocka_unit_test(the_turn_counter_stops_at_its_limit),
          cmocka_unit_test(each_reading_of_the_score))
