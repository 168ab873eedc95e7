/* Learning a net by self-play. Unless time limits it, a seed gives the same net on any machine. */
#pragma once

#include "stolb/io/saver.h"
#include "stolb/play/series.h"

typedef struct Training {
  Saver *saver;
  const Presets *presets;   /* for the rules of a net that it goes on from */
  const Position *position; /* its board and its rules are learned */
  uint64_t most_games;      /* 0 for no limit, as with the seconds */
  double most_seconds;
  uint64_t nodes;           /* for each move of a game without dice */
  uint64_t percent_limited; /* of the games, which get a limit of random length */
  uint64_t seed;
  const Notices *notices; /* for the progress */

  /* What came of it, even if it was interrupted. */
  uint64_t games, total_games;
  Interval share; /* of the last match alone against classic, both at depth 1 */
} Training;

/* It goes on from the file if there is one, and writes it now and then, and when it ends. */
bool train(Training *training, const Control *control, Error *error);
