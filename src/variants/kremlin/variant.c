/* Kremlin checkers, as the rest of stolb sees it. */
#include "stolb/variants/defaults.h"
#include "variants/kremlin/branch.h"
#include "variants/kremlin/move.h"
#include "variants/kremlin/search/evaluate.h"

DECLARE_KERNELS(Counter, kremlin_counter);
DECLARE_KERNELS(Encoder, kremlin_encoder);

static const Ending ENDINGS_ON_BOARD[] = {{""},
                                          {"capture", N_("by capture")},
                                          {"citadel", N_("by taking the citadel")},
                                          {"limit", N_("at the turn limit")},
                                          {0}};

static const Piece CHECKERS[] = {{WHITE, .glyph = 'w', "w"},
                                 {RED, .glyph = 'r', "r"},
                                 {BLACK, .glyph = 'b', "b"},
                                 {GREEN, .glyph = 'g', "g"},
                                 {0}};

static Shape shape(const Position *position) {
  const Board *board = board_of(position);
  return (Shape){board->files,
                 board->ranks,
                 {{board->open}},
                 {{board_occupied(board)}},
                 options_of(&position->rules)->citadel};
}

/* The owner's checker is drawn in capitals. */
static Pile pile(const Position *position, Square square) {
  Tower tower = board_tower(board_of(position), square);
  Pile shown;
  shown.height = tower.height;
  for (int depth = 0; depth < tower.height; depth++)
    shown.pieces[tower.height - 1 - depth] = CHECKERS[tower_colour(tower, depth)];
  if (tower.height) shown.pieces[tower.height - 1].glyph += 'A' - 'a';
  return shown;
}

static bool clear(Position *position, int files, int ranks, Error *error) {
  (void)error;
  board_init(board_of(position), files, ranks);
  return true;
}

static bool place(Position *position, Square square, const Pile *shown, Error *error) {
  (void)error;
  Tower tower = {0};
  for (int i = 0; shown && i < shown->height; i++)
    tower = tower_cover(tower, tower_of(shown->pieces[i].colour));
  board_put(board_of(position), square, tower);
  board_set_wall(board_of(position), square, !shown);
  return true;
}

static StepFacts facts(const Position *position, Move move) {
  Step step = move.step;
  if (step_is_pass(step)) return (StepFacts){.name = "pass", .captured = NOBODY, .freed = NOBODY};
  Tower from = board_tower(board_of(position), step.from),
        to = board_tower(board_of(position), step.to);
  return (StepFacts){
      .piece = face_name(bits_first(step.faces)),
      .from = step.from,
      .to = step.to,
      .count = step.count,
      .height = (uint8_t)from.height,
      .captured = (int8_t)(step_captures(step, position) ? tower_owner(to) : NOBODY),
      .taken = step.to,
      .freed = (int8_t)(step_releases(step, position) ? tower_colour(from, step.count) : NOBODY)};
}

static void make(Position *position, Move move, Undo *undo) {
  undo->turn = kremlin_make(position, move.step, kremlin_roll_after(move, &position->rules));
}

static void unmake(Position *position, Step step, const Undo *undo) {
  kremlin_unmake(position, step, undo->turn);
}

/* A move covers at most one enemy tower, and takes or uncovers at most one central square each. */
static bool may_win_within(const Position *position, Colour side, int depth) {
  const Board *board = board_of(position);
  Bitboard own = board->owned[side];
  if (position_at_limit(position, (uint32_t)depth)) return true;
  if (options_of(&position->rules)->citadel && bits_count(board->centre & ~own) <= depth)
    return true;
  return bits_several(position->players) && bits_count(board_occupied(board) & ~own) <= depth;
}

const Variant KREMLIN = {
    VARIANT_DEFAULTS,
    .name = N_("Kremlin checkers"),
    .example_moves = N_("Nb1-c3, Qd4(2)-d7 or pass"),
    .help = &KREMLIN_HELP,
    .options = KREMLIN_OPTIONS,
    .presets = KREMLIN_PRESETS,
    .endings = ENDINGS_ON_BOARD,
    .pieces = CHECKERS,
    .largest_side = MAX_SIDE,
    .most_pieces = MAX_CHECKERS,
    .score_decides = true,
    .shares_steps = true,
    .nodes_a_second = 2000000,

    .preset = kremlin_preset,
    .start = kremlin_start,
    .shape = shape,
    .pile = pile,
    .clear = clear,
    .place = place,
    .settle = kremlin_settle,
    .steps = kremlin_steps,
    .facts = facts,
    .make = make,
    .outcome = kremlin_outcome,
    .score = kremlin_score,

    .key = kremlin_key,
    .has_moves = kremlin_has_moves,
    .moves = kremlin_moves,
    .allows = kremlin_allows,
    .unmake = unmake,
    .bulk_depth = 3,
    .counters = BY_KERNEL(kremlin_counter),
    .branches = kremlin_branches,
    .count_branches = kremlin_count_branches,
    .cases = KREMLIN_CASES,
    .cases_possible = kremlin_cases_possible,
    .cases_of = kremlin_cases,
    .sample = kremlin_sample,
    .evaluate = kremlin_evaluate,
    .features = kremlin_features,
    .encoders = BY_KERNEL(kremlin_encoder),
    .net_name = kremlin_net_name,
    .may_win_within = may_win_within,
};
