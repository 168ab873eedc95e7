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

int kremlin_score(const Position *position, Colour colour) {
  const Board *board = board_of(position);
  int score = bits_count(board->owned[colour]);
  if (options_of(&position->rules)->score == SCORE_TOWERS) return score;
  FOR_EACH_BIT (square, board->owned[colour] & board->tall) {
    Tower tower = board_tower(board, square);
    bool held = options_of(&position->rules)->score == SCORE_HELD;
    score += (held ? tower.height - tower_prisoners(tower) : tower_free(tower)) - 1;
  }
  return score;
}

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

/* A built-in net serves its preset's set-up, die and splits. Under the other options it has been
   measured to be no worse than the classic evaluation (tests/bench/README.md), but for a limit with
   another score. */
const char *kremlin_net_name(const Position *position) {
  static const uint8_t FAIR_DIE[MAX_FACES] = {1, 1, 1, 1, 1, 1};
  const Bitboard edges = UINT64_C(0x7E8181818181817E), camps = UINT64_C(0x3F3F00003F3F);
  const Rules *rules = &position->rules;
  const Options *options = options_of(rules);
  const PackedBoard *start = &options->start;
  if (!options->split || memcmp(rules->dice.sides, FAIR_DIE, sizeof FAIR_DIE) != 0 ||
      (rules->limit && options->score != SCORE_FREE) || start->bottoms != 0xFFFFFF ||
      board_of(position)->open != start->open)
    return NULL;
  if (start->occupied == camps && start->open == bitboard_area(6, 6))
    return position->players == (1U << WHITE | 1U << BLACK) && !options->citadel ? "duel" : NULL;
  if (start->occupied != edges || start->open != EVERY_SQUARE ||
      position->players != (1U << COLOURS) - 1)
    return NULL;
  return options->citadel        ? options->must_capture ? NULL : "citadel"
         : options->must_capture ? "siege"
                                 : "kremlin";
}
