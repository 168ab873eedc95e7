/* Kremlin checkers, as the rest of stolb sees it. */
#include "stolb/variants/defaults.h"
#include "variants/kremlin/branch.h"
#include "variants/kremlin/move.h"
#include "variants/kremlin/search/evaluate.h"

_Static_assert(sizeof(Board) <= sizeof((Position *)0)->board &&
                   sizeof(Options) <= sizeof((Rules *)0)->options,
               "the interface has room for them");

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

static void start(Position *position) {
  board_unpack(board_of(position), &options_of(&position->rules)->start);
  position->players = board_players(board_of(position));
  if (!board_of(position)->owned[WHITE]) position->turn.side = (uint8_t)next_side(position, WHITE);
}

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
  board_of(position)->open &= ~square_bit(square);
  if (shown) board_of(position)->open |= square_bit(square);
  return true;
}

static bool check_citadel(const Rules *rules, const Board *board, Error *error) {
  if (!options_of(rules)->citadel) return true;
  if (!board->centre)
    return fail(error, ERROR_ILLEGAL,
                "citadel=on needs an even number of files and of ranks, and the board is %dx%d",
                board->files, board->ranks);
  if (board->centre & ~board->open)
    return fail(error, ERROR_ILLEGAL, "citadel=on allows no wall on the four central squares");
  return true;
}

static bool settle(Position *position, Error *error) {
  const Board *board = board_of(position);
  int checkers = board_checkers(board);
  if (checkers > MAX_CHECKERS)
    return fail(error, ERROR_LIMIT, "%d checkers: a board holds at most %d", checkers,
                MAX_CHECKERS);
  if (!check_citadel(&position->rules, board, error)) return false;
  position->players = board_players(board);
  if (!board->owned[position->turn.side])
    position->turn.side = (uint8_t)next_side(position, position->turn.side);
  return true;
}

static StepFacts facts(const Position *position, Move move) {
  Step step = move.step;
  if (step_is_pass(step)) return (StepFacts){.name = "pass", .captured = NOBODY, .freed = NOBODY};
  Tower from = board_tower(board_of(position), step.from),
        to = board_tower(board_of(position), step.to);
  Colour side = position->turn.side, covered = to.height ? tower_owner(to) : side,
         heir = step.count < from.height ? tower_colour(from, step.count) : side;
  return (StepFacts){.piece = face_name(bits_first(step.faces)),
                     .from = step.from,
                     .to = step.to,
                     .count = step.count,
                     .height = (uint8_t)from.height,
                     .captured = (int8_t)(covered == side ? NOBODY : covered),
                     .taken = step.to,
                     .freed = (int8_t)(heir == side ? NOBODY : heir)};
}

static void make(Position *position, Move move, Undo *undo) {
  undo->turn = kremlin_make(position, move.step, kremlin_roll_after(move, &position->rules));
}

static void unmake(Position *position, Step step, const Undo *undo) {
  kremlin_unmake(position, step, undo->turn);
}

static Outcome outcome(const Position *position) {
  const Board *board = board_of(position);
  int ending = kremlin_ending(position);
  switch (ending) {
  case ENDING_CAPTURE: return (Outcome){ending, 1U << position->turn.side};
  case ENDING_CITADEL:
    return (Outcome){ending, 1U << tower_owner(board_tower(board, bits_first(board->centre)))};
  case ENDING_LIMIT: return (Outcome){ending, position_leaders(position)};
  default: return (Outcome){0};
  }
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
    .start = start,
    .shape = shape,
    .pile = pile,
    .clear = clear,
    .place = place,
    .settle = settle,
    .steps = kremlin_steps,
    .facts = facts,
    .make = make,
    .outcome = outcome,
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
