/* Checkers are dropped at random rather than played into place, so that tall towers, crowded
   corners and last captures are common. */
#include "stolb/sample.h"

enum { MOST_CHECKERS = 24 };

static int pick_bit(uint64_t bits, Rng *rng) {
  for (int skipped = rng_int(rng, bits_count(bits)); skipped > 0; skipped--) bits &= bits - 1;
  return bits_first(bits);
}

static void drop_checker(Board *board, int square, int colour) {
  board_put(board, square, tower_cover(board_tower(board, square), tower_of(colour)));
}

static ColourSet players_of(const Position *model) {
  return model->players ? model->players : 1U << WHITE | 1U << BLACK;
}

static void scatter(Position *sample, ColourSet players, Rng *rng) {
  Board *board = &sample->board;
  FOR_EACH_BIT (colour, players) drop_checker(board, pick_bit(board->open, rng), colour);
  int favourite = pick_bit(players, rng), piling = rng_int(rng, 4);
  for (int left = rng_int(rng, 1 + rng_int(rng, MOST_CHECKERS)); left > 0; left--) {
    Bitboard squares = rng_int(rng, 4) < piling ? board_occupied(board) : board->open;
    drop_checker(board, pick_bit(squares, rng),
                 rng_int(rng, 4) ? pick_bit(players, rng) : favourite);
  }
  if (sample->rules.citadel && rng_int(rng, 3) == 0)
    FOR_EACH_BIT (square, board->centre & ~square_bit(pick_bit(board->centre, rng)))
      drop_checker(board, square, favourite);
}

void position_sample(const Position *model, Rng *rng, Position *sample) {
  const Rules *rules = &model->rules;
  *sample = (Position){.rules = *rules};
  board_init(&sample->board, model->board.files, model->board.ranks);
  sample->board.open = model->board.open;
  if (sample->board.open) scatter(sample, players_of(model), rng);
  sample->turn.side = (uint8_t)pick_bit(players_of(model), rng);
  if (rules->limit) {
    uint32_t left =
        1 + (uint32_t)rng_below(rng, rng_int(rng, 2) || rules->limit < 3 ? rules->limit : 3);
    sample->turn.counter = rules->limit - left;
  }
  if (rng_int(rng, 4) == 0) {
    Rules fewer = *rules;
    if (rules->play_all) fewer.dice = (uint8_t)(1 + rng_int(rng, rules->dice));
    sample->turn.roll = rules_throw(&fewer, rng);
  }
  Error impossible;
  position_settle(sample, &impossible);
}

const char *case_name(int kind) {
  static const char *const NAMES[CASES] = {
      "king",           "queen",          "rook",         "bishop",  "knight",
      "pawn",           "capture",        "split",        "release", "stack",
      "pass",           "skipped_seat",   "revived_seat", "thrown",  "mid_turn",
      "capture_ending", "citadel_ending", "limit_ending", "finished"};
  return NAMES[kind];
}

static CaseSet case_if(int kind, bool holds) { return (CaseSet)holds << kind; }

CaseSet cases_possible(const Position *model) {
  const Rules *rules = &model->rules;
  int players = bits_count(players_of(model));
  return rules_faces(rules) | 1U << CASE_PASS | 1U << CASE_THROWN |
         case_if(CASE_CAPTURE, players > 1) | case_if(CASE_SPLIT, rules->split) |
         case_if(CASE_RELEASE, rules->split && players > 1) | case_if(CASE_STACK, rules->stack) |
         case_if(CASE_SKIP, players > 2) | case_if(CASE_REVIVAL, rules->split && players > 2) |
         case_if(CASE_MID_TURN, rules->play_all && rules->dice > 1) |
         case_if(CASE_CAPTURE_ENDING, players > 1) | case_if(CASE_CITADEL_ENDING, rules->citadel) |
         case_if(CASE_LIMIT_ENDING, rules->limit) |
         case_if(CASE_FINISHED, players > 1 || rules->citadel);
}

static CaseSet step_cases(Position *position, Step step) {
  const Board *board = &position->board;
  int side = position->turn.side;
  bool releases = step_releases(step, position);
  CaseSet cases =
      step.faces | case_if(CASE_CAPTURE, step_captures(step, position)) |
      case_if(CASE_SPLIT, step_splits(step, position)) | case_if(CASE_RELEASE, releases) |
      case_if(CASE_STACK, bits_have(board->owned[side], step.to)) |
      case_if(CASE_REVIVAL,
              releases && !board->owned[tower_colour(board_tower(board, step.from), step.count)]);
  bool ends_turn = position_on_last_move(position);
  Turn before = position_advance(position, step, 0);
  Ending ending = position_ending(position);
  if (ending && (ends_turn || ending != ENDING_LIMIT))
    cases |= 1U << (CASE_CAPTURE_ENDING + ending - ENDING_CAPTURE);
  for (int seat = (side + 1) % COLOURS; ends_turn && !ending && seat != position->turn.side;
       seat = (seat + 1) % COLOURS)
    cases |= case_if(CASE_SKIP, bits_have(position->players, seat));
  position_retreat(position, step, before);
  return cases;
}

CaseSet position_cases(const Position *position) {
  if (!position_has_moves(position)) return case_if(CASE_FINISHED, position->players);
  Position scratch = *position;
  Roll roll = position->turn.roll;
  FaceSet faces = position_faces(position);
  CaseSet cases =
      case_if(CASE_THROWN, roll) |
      case_if(CASE_MID_TURN, roll && roll_size(roll) < position->rules.dice) |
      case_if(CASE_PASS,
              position_passes(position, bits_count(faces & ~position_able_faces(position, faces))));
  Step steps[MAX_STEPS];
  for (int i = position_steps(position, faces, steps); i-- > 0;)
    cases |= step_cases(&scratch, steps[i]);
  return cases;
}
