/* Slow, plain twins of the variants. Each is written from the rules, and shares no move logic with
   the engine. */
#pragma once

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

/* Expectiminimax with no pruning and nothing shared between rolls: the team's chance to win. */
double plain_search(const Position *position, int depth, ColourSet team);
