/* Kremlin checkers, as the rest of stolb sees it. */
#include <string.h>

#include "variants/kremlin/move.h"
#include "variants/kremlin/notation/notation.h"
#include "variants/kremlin/search/evaluate.h"

DECLARE_KERNELS(Counter, kremlin_counter);
DECLARE_KERNELS(Encoder, kremlin_encoder);

static const Ending ENDINGS_ON_BOARD[] = {{""},
                                          {"capture", "by capture"},
                                          {"citadel", "by taking the citadel"},
                                          {"limit", "at the turn limit"},
                                          {0}};

static Shape shape(const Position *position) {
  const Board *board = board_of(position);
  return (Shape){board->files, board->ranks, board->open, board_occupied(board),
                 options_of(&position->rules)->citadel ? board->centre : 0};
}

/* The owner's checker is drawn in capitals. */
static Pile pile(const Position *position, Square square) {
  Tower tower = board_tower(board_of(position), square);
  Pile shown;
  shown.height = tower.height;
  for (int depth = 0; depth < tower.height; depth++) {
    Colour colour = tower_colour(tower, depth);
    char letter = COLOUR_LETTERS[colour];
    shown.pieces[tower.height - 1 - depth] =
        (Piece){(uint8_t)colour, (char)(depth ? letter : letter - 'a' + 'A'), {letter}};
  }
  return shown;
}

static BoardBytes pack(const Position *position) {
  PackedBoard packed = board_pack(board_of(position));
  BoardBytes bytes = {0};
  memcpy(&bytes, &packed, sizeof packed);
  return bytes;
}

static StepFacts facts(const Position *position, Step step) {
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

static void make(Position *position, Step step, Roll left, Undo *undo) {
  undo->turn = kremlin_make(position, step, left);
}

static void unmake(Position *position, Step step, const Undo *undo) {
  kremlin_unmake(position, step, undo->turn);
}

const Variant KREMLIN = {
    .name = "Kremlin checkers",
    .example_move = "Nb1-c3",
    .help = &KREMLIN_HELP,
    .score_decides = true,
    .options = KREMLIN_OPTIONS,
    .presets = KREMLIN_PRESETS,
    .endings = ENDINGS_ON_BOARD,
    .preset = kremlin_preset,

    .start = kremlin_start,
    .parse = kremlin_parse,
    .text = kremlin_text,
    .looks_like_board = kremlin_looks_like_board,
    .shape = shape,
    .pile = pile,
    .pack = pack,
    .key = kremlin_key,
    .score = kremlin_score,
    .outcome = kremlin_outcome,
    .has_moves = kremlin_has_moves,

    .put = kremlin_put,
    .clear = kremlin_clear,
    .carry = kremlin_carry,
    .remove = kremlin_remove,
    .transform = kremlin_transform,
    .settle = kremlin_settle,

    .steps = kremlin_steps,
    .moves = kremlin_moves,
    .allows = kremlin_allows,
    .parse_move = kremlin_parse_move,
    .facts = facts,
    .make = make,
    .unmake = unmake,

    .bulk_depth = 3,
    .counters = BY_KERNEL(kremlin_counter),
    .count_branches = kremlin_count_branches,

    .cases = KREMLIN_CASES,
    .cases_possible = kremlin_cases_possible,
    .cases_of = kremlin_cases,
    .sample = kremlin_sample,

    .evaluate = kremlin_evaluate,
    .features = kremlin_features,
    .encoders = BY_KERNEL(kremlin_encoder),
    .net_name = kremlin_net_name,
    .searcher = &KREMLIN_SEARCHER,
    .odds = kremlin_odds,
};
