/* Finding the positions in which one move beats every other. The threads change no result. */
#pragma once

#include "stolb/io/collection.h"
#include "stolb/play/agent.h"

typedef struct Puzzle {
  Position position; /* with its roll */
  ExpectedLine line; /* from the answer on */
  double lead;       /* of the answer's chance to win, over the next move's */
  uint64_t game;     /* that it came from, counted from 1 */
} Puzzle;

typedef LIST(Puzzle) Puzzles;

typedef struct PuzzleHunt {
  Agent judge; /* which gives chances */
  double margin;
  uint64_t count, most_games;
  Collection *collection; /* or NULL for self-play, which is what the rest is for */
  const Position *start;
  Agent player;
  uint64_t seed;
} PuzzleHunt;

/* Adds distinct puzzles until there are enough, or the games run out. Those that it has added stay
   after a failure. The caller frees `puzzles->items`. */
bool puzzles_find(const PuzzleHunt *hunt, const Control *control, Puzzles *puzzles, Error *error);
