/* The mover's choices at a node of a search, each with the rolls that allow it. Where rolls share
   their steps, all of them are one batch, so that one search of a step serves every roll that can
   make it. Otherwise each roll is a batch of its own. */
#pragma once

#include "stolb/variants/move.h"

/* A set of indexes into a batch's rolls. Three dice with chess pieces have 56 rolls. */
typedef uint64_t RollSet;
enum { MAX_BATCH = 64 };

typedef struct Choice {
  Move move;
  RollSet rolls;
} Choice;

typedef struct Choices {
  Chance all_rolls[MAX_ROLLS];
  int roll_total, rolls_begun;
  const Chance *rolls; /* of this batch */
  RollSet batch;
  RollSet holding[MAX_FACES];
  RollSet stuck; /* the rolls that must pass */
  bool passed;
  bool ends_turn;
  int step_total;
  Step steps[MAX_STEPS];
  int next_step, next_face;
  RollSet next_rolls;
} Choices;

/* The position has moves. */
static inline void choices_open(Choices *choices, const Position *position) {
  choices->roll_total = position_rolls(position, choices->all_rolls);
  choices->rolls_begun = 0;
  choices->ends_turn = position_on_last_move(position);
}

static inline void choices_rewind(Choices *choices) {
  choices->passed = false;
  choices->next_step = choices->next_face = 0;
  choices->next_rolls = 0;
}

static inline bool choices_next_batch(Choices *choices, const Position *position) {
  if (choices->rolls_begun == choices->roll_total) return false;
  bool shares = variant_of(position)->shares_steps;
  int size = shares ? choices->roll_total : 1;
  choices->rolls = choices->all_rolls + choices->rolls_begun;
  choices->rolls_begun += size;
  choices->batch = (UINT64_C(1) << size) - 1;
  choices->step_total =
      position_steps(position, shares ? position->turn.roll : choices->rolls->roll, choices->steps);
  FaceSet able = 0;
  for (int i = 0; i < choices->step_total; i++) able |= choices->steps[i].faces;
  choices->stuck = choices->step_total && !able ? 0 : choices->batch;
  for (Face face = 0; face < MAX_FACES; face++) {
    RollSet holding = 0;
    for (int i = 0; bits_have(able, face) && i < size; i++)
      holding |= (RollSet)(roll_count(choices->rolls[i].roll, face) > 0) << i;
    choices->holding[face] = holding;
    choices->stuck &= ~holding;
  }
  choices_rewind(choices);
  return true;
}

/* Inside a turn the faces left matter, so a step is one choice for each face and roll. */
static inline bool choices_next_in_turn(Choices *choices, Choice *choice) {
  while (!choices->next_rolls) {
    if (choices->next_face == MAX_FACES) {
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
  *choice = (Choice){move_with_face(choices->steps[choices->next_step], choices->next_face - 1,
                                    choices->rolls[roll].roll),
                     UINT64_C(1) << roll};
  return true;
}

/* The pass, if there is one, comes first: no bound is known until every roll has a choice. */
static inline bool choices_next(Choices *choices, Choice *choice) {
  if (choices->stuck && !choices->passed) {
    *choice = (Choice){move_pass(choices->rolls[bits_first(choices->stuck)].roll), choices->stuck};
    choices->passed = true;
    return true;
  }
  if (!choices->ends_turn) return choices_next_in_turn(choices, choice);
  if (choices->next_step == choices->step_total) return false;
  Step step = choices->steps[choices->next_step++];
  RollSet rolls = !step.faces;
  FOR_EACH_BIT (face, step.faces) rolls |= choices->holding[face];
  *choice = (Choice){{step, choices->rolls[bits_first(rolls)].roll}, rolls};
  return true;
}
