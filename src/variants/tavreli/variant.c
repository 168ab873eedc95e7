/* Tavreli, as the rest of stolb sees it. */
#include <string.h>

#include "variants/tavreli/make.h"
#include "variants/tavreli/notation/notation.h"
#include "variants/tavreli/search/evaluate.h"

DECLARE_KERNELS(Counter, tavreli_counter);
DECLARE_KERNELS(Encoder, tavreli_encoder);

static const Ending ENDINGS_OF_GAME[] = {{""},
                                         {"mate", "by mate"},
                                         {"stalemate", "by stalemate"},
                                         {"limit", "at the turn limit"},
                                         {"repetition", "by repetition"},
                                         {0}};

static Shape shape(const Position *position) {
  return (Shape){MAX_SIDE, MAX_SIDE, EVERY_SQUARE, board_occupied(board_of(position))};
}

static BoardBytes pack(const Position *position) {
  PackedBoard packed = tavreli_board_pack(board_of(position));
  BoardBytes bytes = {0};
  memcpy(&bytes, &packed, sizeof packed);
  return bytes;
}

static void make(Position *position, Step step, Roll left, Undo *undo) {
  (void)left;
  tavreli_make(position, step, undo);
}

/* Without dice, each branch is one move. */
static uint64_t count_branches(Position *position, int depth, const Counter *counter) {
  return counter->count(position, depth);
}

const Variant TAVRELI = {
    .name = "Tavreli",
    .example_move = "b1-c3",
    .help = &TAVRELI_HELP,
    .numbers_pairs = true,
    .has_piece_kinds = true,
    .options = TAVRELI_OPTIONS,
    .presets = TAVRELI_PRESETS,
    .endings = ENDINGS_OF_GAME,
    .preset = tavreli_preset,

    .start = tavreli_start,
    .parse = tavreli_parse,
    .text = tavreli_text,
    .looks_like_board = tavreli_looks_like_board,
    .shape = shape,
    .pile = tavreli_pile,
    .pack = pack,
    .key = tavreli_key,
    .score = tavreli_score,
    .outcome = tavreli_outcome,
    .has_moves = tavreli_has_moves,
    .repetition_key = tavreli_hash,

    .put = tavreli_put,
    .clear = tavreli_clear,
    .carry = tavreli_carry,
    .remove = tavreli_remove,
    .transform = tavreli_transform,
    .settle = tavreli_settle,
    .check = tavreli_check,

    .steps = tavreli_steps,
    .moves = tavreli_moves,
    .allows = tavreli_allows,
    .parse_move = tavreli_parse_move,
    .facts = tavreli_facts,
    .make = make,
    .unmake = tavreli_unmake,

    .bulk_depth = 3,
    .counters = BY_KERNEL(tavreli_counter),
    .count_branches = count_branches,

    .cases = TAVRELI_CASES,
    .cases_possible = tavreli_cases_possible,
    .cases_of = tavreli_cases,
    .sample = tavreli_sample,

    .evaluate = tavreli_evaluate,
    .features = tavreli_features,
    .encoders = BY_KERNEL(tavreli_encoder),
    .net_name = tavreli_net_name,
    .is_quiet = tavreli_is_quiet,
    .searcher = &TAVRELI_SEARCHER,
    .odds = tavreli_odds,
};
