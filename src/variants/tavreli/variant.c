/* Tavreli, as the rest of stolb sees it. */
#include "stolb/variants/defaults.h"
#include "variants/tavreli/make.h"
#include "variants/tavreli/search/evaluate.h"

DECLARE_KERNELS(Counter, tavreli_counter);
DECLARE_KERNELS(Encoder, tavreli_encoder);

static const Ending ENDINGS_OF_GAME[] = {{""},
                                         {"mate", N_("by mate")},
                                         {"stalemate", N_("by stalemate")},
                                         {"limit", N_("at the turn limit")},
                                         {"repetition", N_("by repetition")},
                                         {0}};

/* The `start` option holds only legal boards. */
static void start(Position *position) {
  tavreli_board_unpack(board_of(position), &options_of(&position->rules)->start);
  position->players = BOTH_SIDES;
}

static Shape shape(const Position *position) {
  return (Shape){MAX_SIDE, MAX_SIDE, {{EVERY_SQUARE}}, {{board_occupied(board_of(position))}}};
}

static void make(Position *position, Move move, Undo *undo) {
  tavreli_make(position, move.step, undo);
}

static int score(const Position *position, Colour colour) {
  const Board *board = board_of(position);
  int score = 0;
  FOR_EACH_BIT (square, board->owned[colour] & board_occupied(board))
    score += board_own_value(board, square);
  return score;
}

static const char *net_name(const Position *position) {
  const Options *options = options_of(&position->rules);
  return options->split && options->stack ? "tavreli" : NULL;
}

static const Searcher *searcher(const Position *position) {
  (void)position;
  return &TAVRELI_SEARCHER;
}

const Variant TAVRELI = {
    VARIANT_DEFAULTS,
    .name = N_("Tavreli"),
    .example_moves = N_("b1-c3, e3(2)-g5 or 0-0"),
    .help = &TAVRELI_HELP,
    .options = TAVRELI_OPTIONS,
    .presets = TAVRELI_PRESETS,
    .endings = ENDINGS_OF_GAME,
    .largest_side = MAX_SIDE,
    .has_piece_kinds = true,
    .numbers_pairs = true,
    .nodes_a_second = 1200000,

    .preset = tavreli_preset,
    .start = start,
    .shape = shape,
    .pile = tavreli_pile,
    .clear = tavreli_clear,
    .place = tavreli_place,
    .settle = tavreli_settle,
    .steps = tavreli_steps,
    .facts = tavreli_facts,
    .make = make,
    .outcome = tavreli_outcome,
    .score = score,

    .parse = tavreli_parse,
    .text = tavreli_text,
    .looks_like_board = tavreli_looks_like_board,
    .key = tavreli_key,
    .has_moves = tavreli_has_moves,
    .check = tavreli_check,
    .repetition_key = tavreli_hash,
    .put = tavreli_put,
    .carry = tavreli_carry,
    .transform = tavreli_transform,
    .allows = tavreli_allows,
    .parse_move = tavreli_parse_move,
    .unmake = tavreli_unmake,
    .bulk_depth = 3,
    .counters = BY_KERNEL(tavreli_counter),
    .cases = TAVRELI_CASES,
    .cases_possible = tavreli_cases_possible,
    .cases_of = tavreli_cases,
    .sample = tavreli_sample,
    .evaluate = tavreli_evaluate,
    .features = tavreli_features,
    .encoders = BY_KERNEL(tavreli_encoder),
    .net_name = net_name,
    .searcher = searcher,
    .odds = tavreli_odds,
};
