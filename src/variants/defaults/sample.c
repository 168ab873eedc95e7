/* Positions for tests come from random games, as only the rules know which others are legal. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"

enum { LONGEST_GAME = 120, SAMPLES_OF_A_SURVEY = 400 };
enum {
  CASE_QUIET,
  CASE_CAPTURE,
  CASE_SPLIT,
  CASE_RELEASE,
  CASE_RUN,
  CASE_PASS,
  CASE_ENDING,
  CASE_THROWN,
  CASE_FINISHED
};

const char *const DEFAULT_CASES[] = {"quiet", "capture", "split",  "release",  "run",
                                     "pass",  "ending",  "thrown", "finished", NULL};

void default_sample(const Position *model, Rng *rng, Position *sample) {
  const Dice *dice = &model->rules.dice;
  Position position = *model;
  if (!position_has_moves(model)) position_start(&position, &model->rules);
  *sample = position;
  for (int left = rng_int(rng, LONGEST_GAME); left > 0 && position_has_moves(&position); left--) {
    Move moves[MAX_ROLL_MOVES];
    Roll roll = position.turn.roll ? position.turn.roll : dice_throw(dice, rng);
    *sample = position;
    position_play(&position, moves[rng_int(rng, position_roll_moves(&position, roll, moves))]);
  }
  if (rng_int(rng, 2)) *sample = position;
  if (position_awaits_roll(sample) && position_has_moves(sample) && rng_int(rng, 4) == 0)
    sample->turn.roll = dice_throw(dice, rng);
}

CaseSet default_cases(const Position *position) {
  if (!position_has_moves(position)) return case_if(CASE_FINISHED, position->players);
  Position scratch = *position;
  Tally tally = DEFAULT_COUNTER.tally(&scratch, 1);
  const uint64_t *of = tally.of;
  CaseSet cases = case_if(CASE_QUIET, of[NODES] > of[CAPTURES] + of[PASSES]) |
                  case_if(CASE_CAPTURE, of[CAPTURES]) | case_if(CASE_SPLIT, of[SPLITS]) |
                  case_if(CASE_RELEASE, of[RELEASES]) | case_if(CASE_PASS, of[PASSES]) |
                  case_if(CASE_ENDING, of[ENDINGS]) | case_if(CASE_THROWN, position->turn.roll);
  Chance rolls[MAX_ROLLS];
  Step steps[MAX_STEPS];
  for (int i = position_rolls(position, rolls); i-- > 0;)
    for (int j = position_steps(position, rolls[i].roll, steps); j-- > 0;)
      cases |= case_if(CASE_RUN, steps[j].count > MAX_PIECES);
  return cases;
}

/* A case that is too rare for this survey would hold up a search for it. */
CaseSet default_cases_possible(const Position *model) {
  Rng rng = {0};
  CaseSet cases = 0;
  for (int i = 0; i < SAMPLES_OF_A_SURVEY; i++) {
    Position sample;
    default_sample(model, &rng, &sample);
    cases |= default_cases(&sample);
  }
  return cases;
}
