/* Checkers are dropped at random rather than played into place, so that tall towers, crowded
   corners and last captures are common. */
#include "variants/kremlin/branch.h"
#include "variants/kremlin/move.h"

enum { MOST_CHECKERS = 24 };

/* The first six are the faces: a move with that face. */
enum {
  CASE_CAPTURE = FACES,
  CASE_SPLIT,
  CASE_RELEASE,
  CASE_STACK,
  CASE_PASS,
  CASE_SKIP,    /* a player who owns no tower is passed over */
  CASE_REVIVAL, /* and one is uncovered */
  CASE_THROWN,
  CASE_MID_TURN,
  CASE_CAPTURE_ENDING,
  CASE_CITADEL_ENDING,
  CASE_LIMIT_ENDING,
  CASE_FORCED, /* capture=must leaves a face only its captures */
  CASE_FINISHED,
  CASES,
};

static void drop_checker(Board *board, Square square, Colour colour) {
  board_put(board, square, tower_cover(board_tower(board, square), tower_of(colour)));
}

static ColourSet players_of(const Position *model) {
  return model->players ? model->players : 1U << WHITE | 1U << BLACK;
}

static void scatter(Position *sample, ColourSet players, Rng *rng) {
  Board *board = board_of(sample);
  FOR_EACH_BIT (colour, players) drop_checker(board, rng_bit(rng, board->open), colour);
  int favourite = rng_bit(rng, players), piling = rng_int(rng, 4);
  for (int left = rng_int(rng, 1 + rng_int(rng, MOST_CHECKERS)); left > 0; left--) {
    Bitboard squares = rng_int(rng, 4) < piling ? board_occupied(board) : board->open;
    drop_checker(board, rng_bit(rng, squares), rng_int(rng, 4) ? rng_bit(rng, players) : favourite);
  }
  if (options_of(&sample->rules)->citadel && rng_int(rng, 3) == 0)
    FOR_EACH_BIT (square, board->centre & ~square_bit(rng_bit(rng, board->centre)))
      drop_checker(board, square, favourite);
}

void kremlin_sample(const Position *model, Rng *rng, Position *sample) {
  const Rules *rules = &model->rules;
  *sample = (Position){.rules = *rules};
  board_init(board_of(sample), board_of(model)->files, board_of(model)->ranks);
  board_of(sample)->open = board_of(model)->open;
  if (board_of(sample)->open) scatter(sample, players_of(model), rng);
  sample->turn.side = (uint8_t)rng_bit(rng, players_of(model));
  if (rules->limit) {
    uint32_t left =
        1 + (uint32_t)rng_below(rng, rng_int(rng, 2) || rules->limit < 3 ? rules->limit : 3);
    sample->turn.counter = (uint32_t)rules->limit - left;
  }
  if (rng_int(rng, 4) == 0) {
    Dice fewer = rules->dice;
    if (rules->dice.play_all) fewer.count = (uint8_t)(1 + rng_int(rng, rules->dice.count));
    sample->turn.roll = dice_throw(&fewer, rng);
  }
  position_settle(sample, IGNORED);
}

const char *const KREMLIN_CASES[CASES + 1] = {
    "king",           "queen",    "rook",     "bishop",         "knight",         "pawn",
    "capture",        "split",    "release",  "stack",          "pass",           "skipped_seat",
    "revived_seat",   "thrown",   "mid_turn", "capture_ending", "citadel_ending", "limit_ending",
    "forced_capture", "finished", NULL};

CaseSet kremlin_cases_possible(const Position *model) {
  const Rules *rules = &model->rules;
  int players = bits_count(players_of(model));
  return dice_faces(&rules->dice) | 1U << CASE_PASS | 1U << CASE_THROWN |
         case_if(CASE_CAPTURE, players > 1) | case_if(CASE_SPLIT, options_of(rules)->split) |
         case_if(CASE_RELEASE, options_of(rules)->split && players > 1) |
         case_if(CASE_STACK, options_of(rules)->stack) | case_if(CASE_SKIP, players > 2) |
         case_if(CASE_REVIVAL, options_of(rules)->split && players > 2) |
         case_if(CASE_MID_TURN, rules->dice.play_all && rules->dice.count > 1) |
         case_if(CASE_CAPTURE_ENDING, players > 1) |
         case_if(CASE_CITADEL_ENDING, options_of(rules)->citadel) |
         case_if(CASE_LIMIT_ENDING, rules->limit) |
         case_if(CASE_FORCED, options_of(rules)->must_capture && players > 1) |
         case_if(CASE_FINISHED, players > 1 || options_of(rules)->citadel);
}

static CaseSet step_cases(Position *position, Step step) {
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  StepFacts facts = move_facts(position, (Move){step});
  CaseSet cases = step.faces | case_if(CASE_CAPTURE, facts.captured != NOBODY) |
                  case_if(CASE_SPLIT, facts.count < facts.height) |
                  case_if(CASE_RELEASE, facts.freed != NOBODY) |
                  case_if(CASE_STACK, bits_have(board->owned[side], step.to)) |
                  case_if(CASE_REVIVAL, facts.freed != NOBODY && !board->owned[facts.freed]);
  bool ends_turn = position_on_last_move(position);
  Turn before = kremlin_make(position, step, 0);
  int ending = kremlin_ending(position);
  if (ending && (ends_turn || ending != ENDING_LIMIT))
    cases |= 1U << (CASE_CAPTURE_ENDING + ending - ENDING_CAPTURE);
  for (int seat = (side + 1) % COLOURS; ends_turn && !ending && seat != position->turn.side;
       seat = (seat + 1) % COLOURS)
    cases |= case_if(CASE_SKIP, bits_have(position->players, seat));
  kremlin_unmake(position, step, before);
  return cases;
}

CaseSet kremlin_cases(const Position *position) {
  if (!kremlin_has_moves(position)) return case_if(CASE_FINISHED, position->players);
  Position scratch = *position;
  Roll roll = position->turn.roll;
  FaceSet faces = kremlin_faces(position);
  CaseSet cases =
      case_if(CASE_THROWN, roll) | case_if(CASE_FORCED, kremlin_forced_faces(position)) |
      case_if(CASE_MID_TURN, roll && roll_size(roll) < position->rules.dice.count) |
      case_if(CASE_PASS,
              position_passes(position, bits_count(faces & ~kremlin_able_faces(position, faces))));
  Step steps[MAX_STEPS];
  for (int i = kremlin_steps(position, steps); i-- > 0;) cases |= step_cases(&scratch, steps[i]);
  return cases;
}
