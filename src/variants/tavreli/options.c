/* The options and the preset of Tavreli. */
#include "stolb/variants/rules.h"
#include "variants/tavreli/position.h"

/* White moves first, with every castling right that the board allows. */
static bool parse_start(const char *text, Rules *rules, Error *error) {
  Position start = {.turn.side = WHITE};
  Board *board = board_of(&start);
  if (!tavreli_board_parse(text, board, error) || !tavreli_check(&start, error))
    return fail_at(error, "start");
  board->unmoved |= tavreli_board_castling_corners(board);
  options_of(rules)->start = tavreli_board_pack(board);
  return true;
}

const RuleOption TAVRELI_OPTIONS[] = {
    {"start", N_("the set-up"), OWN_FIELD(start), .form = "BOARD", parse_start, start_text},
    {"split", N_("the top part of a tower may move alone"), OWN_FIELD(split), {"off", "on"}},
    {"stack", N_("a side may land on its own tower"), OWN_FIELD(stack), {"off", "on"}},
    {"leap",
     N_("the double step may pass over its own side's tower"),
     OWN_FIELD(leap),
     {"off", "on"}},
    {"limit", N_("the game is shared after so many turns; 0 for never"), LIMIT_FIELD},
    {0},
};

const char *const TAVRELI_PRESETS[] = {"tavreli", NULL};

Rules tavreli_preset(const Variant *variant, int index) {
  (void)index;
  Rules rules = {variant};
  options_of(&rules)->split = options_of(&rules)->stack = true;
  parse_start("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", &rules, IGNORED);
  return rules;
}
