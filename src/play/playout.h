/* One game of a series. */
#pragma once

#include "stolb/play/series.h"

/* What one thread needs for its games. Start it zeroed, but for the first two fields. */
typedef struct Playout {
  const Series *series;
  const Control *control;
  Played *game;
  Agent seats[COLOURS];
  SearchMemory memories[COLOURS];
  Position position;
  History history;
  Clocks clocks;
  Ranking ranking;   /* for the luck */
  Rng dice, choices; /* the dice also make a round's random opening */
} Playout;

/* Gives the game that has this number its start, and each agent its seat. */
void played_seat(const Series *series, Played *game);
const Agent *played_agent(const Series *series, const Played *game, Colour colour);
uint64_t played_seed(const Series *series, const Played *game);
/* Of a game that stops here, with no forfeit. */
Outcome playout_outcome(const History *history, const Position *position);

/* Plays the game that has this number, pairing and first move, and fills in the rest. */
bool playout_play(Playout *playout, Played *game, Error *error);
void playout_close(Playout *playout);
