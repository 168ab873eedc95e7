/* Random positions for testing move generators, and what a position exercises in one. */
#pragma once

#include "stolb/branch.h"
#include "stolb/rng.h"

/* A position under the model's rules, with its board and its players. */
void position_sample(const Position *model, Rng *rng, Position *sample);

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
  CASE_FINISHED,
  CASES,
};
typedef unsigned CaseSet;

const char *case_name(int kind);
/* The cases that the rules and the number of players allow. A board's shape may still bar some. */
CaseSet cases_possible(const Position *model);
CaseSet position_cases(const Position *position);
