/* The mover's choices at a node of a search, each with the rolls that allow it, so that one search
   of a step serves every roll that can make it. */
#pragma once

#include "stolb/variants/branch.h"
#include "variants/kremlin/move.h"

/* A set of indexes into Choices.rolls. */
typedef uint64_t RollSet;

typedef struct Choice {
  Step step;
  Roll left;
  RollSet rolls;
} Choice;

typedef struct Choices {
  Chance rolls[MAX_ROLLS];
  int roll_total;
  RollSet holding[FACES];
  RollSet stuck; /* the rolls that must pass */
  bool passed;
  bool ends_turn;
  int step_total;
  Step steps[MAX_STEPS]; /* the caller may reorder them before taking the first choice */
  int next_step, next_face;
  RollSet next_rolls;
} Choices;

static inline RollSet choices_all_rolls(const Choices *choices) {
  return (UINT64_C(1) << choices->roll_total) - 1;
}

static inline void choices_rewind(Choices *choices) {
  choices->passed = false;
  choices->next_step = choices->next_face = 0;
  choices->next_rolls = 0;
}

/* The position has moves. */
static inline void choices_open(Choices *choices, const Position *position) {
  choices->roll_total = position_rolls(position, choices->rolls);
  choices->step_total = kremlin_steps(position, choices->steps);
  choices->ends_turn = position_on_last_move(position);
  FaceSet able = 0;
  for (int i = 0; i < choices->step_total; i++) able |= choices->steps[i].faces;
  choices->stuck = choices_all_rolls(choices);
  for (Face face = 0; face < FACES; face++) {
    RollSet holding = 0;
    for (int i = 0; i < choices->roll_total; i++)
      holding |= (RollSet)(roll_count(choices->rolls[i].roll, face) > 0) << i;
    choices->holding[face] = holding;
    if (bits_have(able, face)) choices->stuck &= ~holding;
  }
  choices_rewind(choices);
}

/* Inside a turn the faces left matter, so a step is one choice for each face and roll. */
static inline bool choices_next_in_turn(Choices *choices, Choice *choice) {
  while (!choices->next_rolls) {
    if (choices->next_face == FACES) {
      choices->next_face = 0;
      choices->next_step++;
    }
    if (choices->next_step == choices->step_total) return false;
    Face face = choices->next_face++;
    if (bits_have(choices->steps[choices->next_step].faces, face))
      choices->next_rolls = choices->holding[face];
  }
  int roll = bits_first(choices->next_rolls);
  choices->next_rolls &= choices->next_rolls - 1;
  *choice = (Choice){choices->steps[choices->next_step],
                     (Roll)(choices->rolls[roll].roll - roll_of(choices->next_face - 1)),
                     UINT64_C(1) << roll};
  return true;
}

/* The pass, if there is one, comes first: no bound is known until every roll has a choice. */
static inline bool choices_next(Choices *choices, Choice *choice) {
  if (choices->stuck && !choices->passed) {
    *choice = (Choice){.rolls = choices->stuck};
    choices->passed = true;
    return true;
  }
  if (!choices->ends_turn) return choices_next_in_turn(choices, choice);
  if (choices->next_step == choices->step_total) return false;
  *choice = (Choice){.step = choices->steps[choices->next_step++]};
  FOR_EACH_BIT (face, choice->step.faces) choice->rolls |= choices->holding[face];
  return true;
}
