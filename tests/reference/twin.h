/* Slow, plain twins of the variants. Each is written from the rules, and shares no move logic with
   the engine. */
#pragma once

#include "stolb/play/agent.h"
#include "stolb/variants/variant.h"

typedef struct Twin {
  const char *preset; /* the first of its variant */
  /* Under any options, and rich in the corners of the rules. */
  Position (*random_position)(Rng *rng);
  /* Gives the text of the position after each legal move, in any order. */
  void (*each_child)(const Position *position, void (*visit)(const char *text, void *data),
                     void *data);
  /* The moves at this depth, which is at least 1, by kind. */
  Tally (*tally)(const Position *position, int depth);
} Twin;

extern const Twin KREMLIN_TWIN, TAVRELI_TWIN;

/* Max-n with no filter and nothing shared between rolls, over an agent's evaluation. */
void plain_maxn(const Position *position, int depth, const Agent *agent, double chances[COLOURS]);
/* A net's strengths by seat, from all its inputs and in wide integers. */
void plain_strengths(const Net *net, const Inputs *inputs, ColourSet seats,
                     float strengths[COLOURS]);
/* The chance that the side wins alone, by plain value iteration. Below 0 if more than `most`
   positions can be reached. */
double plain_solve(const Position *position, Colour side, int most);
