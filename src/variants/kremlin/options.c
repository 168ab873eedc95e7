/* The options and presets of Kremlin checkers. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/rules.h"
#include "variants/kremlin/position.h"

static bool parse_start(const char *text, Rules *rules, Error *error) {
  Position start = {*rules};
  if (!default_parse_board(text, &start, error)) return fail_at(error, "start");
  options_of(rules)->start = board_pack(board_of(&start));
  return true;
}

const RuleOption KREMLIN_OPTIONS[] = {
    {"start", N_("the board and the set-up"), OWN_FIELD(start), .form = "BOARD", parse_start,
     start_text},
    {"die", N_("1 to 20 of KQRBNP; a repeated one is likelier"), DIE_FIELD},
    DICE_OPTIONS,
    {"pawn",
     N_("the directions in which P steps and captures"),
     OWN_FIELD(pawn_any),
     {"forward", "any"}},
    {"split", N_("the top part of a tower may move alone"), OWN_FIELD(split), {"off", "on"}},
    {"stack", N_("a side may land on its own tower"), OWN_FIELD(stack), {"off", "on"}},
    {"citadel", N_("the four central squares win the game"), OWN_FIELD(citadel), {"off", "on"}},
    {"score",
     N_("count free checkers, all held, or towers"),
     OWN_FIELD(score),
     {"free", "held", "towers"}},
    {"limit", N_("the score decides after so many turns; 0 for never"), LIMIT_FIELD},
    {"capture",
     N_("whether a face that can capture has to"),
     OWN_FIELD(must_capture),
     {"free", "must"},
     .is_extension = true},
    {0},
};

enum { PRESET_KREMLIN, PRESET_CITADEL, PRESET_DUEL, PRESET_SIEGE };

const char *const KREMLIN_PRESETS[] = {"kremlin", "citadel", "duel", "siege", NULL};

Rules kremlin_preset(const Variant *variant, int index) {
  Rules rules = {variant, .dice = {FACE_LETTERS, .sides = {1, 1, 1, 1, 1, 1}, .count = 1}};
  options_of(&rules)->split = true;
  options_of(&rules)->citadel = index == PRESET_CITADEL;
  options_of(&rules)->must_capture = index == PRESET_SIEGE;
  parse_start(index == PRESET_DUEL ? "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww"
                                   : "1bbbbbb1/r6g/r6g/r6g/r6g/r6g/r6g/1wwwwww1",
              &rules, IGNORED);
  return rules;
}
