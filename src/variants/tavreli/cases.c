/* The corners of the rules that a position's moves exercise. */
#include "variants/tavreli/make.h"

/* The first cases are the kinds of piece that can move. */
enum {
  CASE_CAPTURE = NO_KIND,
  CASE_SPLIT,
  CASE_RELEASE,
  CASE_STACK,
  CASE_DOUBLE_STEP,
  CASE_LEAP,
  CASE_EN_PASSANT,
  CASE_CASTLING,
  CASE_TURN_OVER,
  CASE_TURN_BACK,
  CASE_CHECK,
  CASE_PIN,
  CASE_UNCOVERED_ATTACK,
  CASE_MATE_ENDING,
  CASE_STALEMATE_ENDING,
  CASE_LIMIT_ENDING,
  CASE_FINISHED,
  CASES
};

/* The spare place at the end is NULL. */
const char *const TAVRELI_CASES[CASES + 1] = {
    "volkhv",       "knyaz",
    "ratoborets",   "luchnik",
    "vsadnik",      "ratnik",
    "helgi",        "capture",
    "split",        "release",
    "stack",        "double_step",
    "leap",         "en_passant",
    "castling",     "turn_over",
    "turn_back",    "check",
    "pin",          "uncovered_attack",
    "mate_ending",  "stalemate_ending",
    "limit_ending", "finished",
};

CaseSet tavreli_cases_possible(const Position *model) {
  const Options *options = options_of(&model->rules);
  CaseSet splits = 1U << CASE_SPLIT | 1U << CASE_RELEASE | 1U << CASE_UNCOVERED_ATTACK;
  CaseSet impossible = (options->split ? 0 : splits) | case_if(CASE_STACK, !options->stack) |
                       case_if(CASE_LEAP, !options->leap) |
                       case_if(CASE_LIMIT_ENDING, !model->rules.limit);
  return ((1U << CASES) - 1) & ~impossible;
}

static CaseSet turning_cases(const Board *board, Step step) {
  Man moved = board_top(board, step.from);
  Man under = board->men[board_slot_under(board, step.from, step.count)];
  return case_if(CASE_TURN_OVER,
                 man_on_top(moved, step.to) != moved || man_on_top(under, step.from) != under) |
         case_if(CASE_TURN_BACK, man_is_turned(board_top(board, step.to)));
}

static CaseSet step_cases(const Position *position, Step step) {
  const Board *board = board_of(position);
  Man moved = board_top(board, step.from);
  StepFacts facts = tavreli_facts(position, (Move){step});
  bool doubles = is_double_step(moved, step);
  return 1U << man_kind(moved) | case_if(CASE_CAPTURE, facts.captured != NOBODY) |
         case_if(CASE_SPLIT, facts.count < facts.height) |
         case_if(CASE_RELEASE, facts.freed != NOBODY) |
         case_if(CASE_STACK, bits_have(board->owned[position->turn.side], step.to)) |
         case_if(CASE_DOUBLE_STEP, doubles) |
         case_if(CASE_LEAP, doubles && board->height[step_middle(step)]) |
         case_if(CASE_EN_PASSANT, is_en_passant(moved, step, board->passed)) |
         case_if(CASE_CASTLING, is_castling(moved, step)) | turning_cases(board, step);
}

static CaseSet ending_case(Position *position, Step step) {
  Undo undo;
  tavreli_make(position, step, &undo);
  int ending = tavreli_outcome(position).ending;
  tavreli_unmake(position, step, &undo);
  return case_if(CASE_MATE_ENDING + ending - ENDING_MATE, ending);
}

/* Whether some split would show an heir that attacks the mover's volkhv. */
static bool split_uncovers_check(const Mover *mover) {
  const Board *board = mover->board;
  FOR_EACH_BIT (from, mover->split ? mover->own & ~board->tops[KING] : 0)
    for (int slot = board->top[from]; slot != NO_SLOT; slot = board->below[slot])
      if (split_mask(mover, from, board->men[slot]) != EVERY_SQUARE) return true;
  return false;
}

CaseSet tavreli_cases(const Position *position) {
  if (!tavreli_has_moves(position)) return case_if(CASE_FINISHED, !board_of(position)->illegal);
  Mover mover = position_mover(position);
  CaseSet cases = case_if(CASE_CHECK, mover.checkers) | case_if(CASE_PIN, mover.pinned) |
                  case_if(CASE_UNCOVERED_ATTACK, split_uncovers_check(&mover));
  Position scratch = *position;
  Step steps[MAX_STEPS];
  for (int i = tavreli_steps(position, steps); i-- > 0;)
    cases |= step_cases(position, steps[i]) | ending_case(&scratch, steps[i]);
  return cases;
}
