/* Playing many games. A game's dice and choices depend only on the seed and its number. */
#pragma once

#include "stolb/count/shard.h"
#include "stolb/play/agent.h"
#include "stolb/play/estimate.h"
#include "stolb/record/game.h"
#include "stolb/variants/variant.h"

/* A win is twelve shares, which one to four winners can split evenly. */
enum { SHARES_IN_A_WIN = 12 };

typedef struct Played {
  uint64_t number;   /* from 0 */
  size_t first_move; /* its place among the series' */
  uint8_t agent_at[COLOURS];
  Outcome outcome; /* with no ending if the game was cut */
  uint32_t turns;
  bool finished;
  MoveList moves; /* only if the games are recorded */
} Played;

typedef struct Series {
  const Position *start;
  Agent agents[COLOURS]; /* one for each player, in seat order */
  bool rotate; /* move the agents on a seat each game, and throw the same dice for a full round */
  uint64_t games, seed;
  uint32_t most_turns;
  MoveList first_moves; /* if it has any, each game is played once after each of them */
  bool counts_luck;
  uint32_t random_moves; /* that open each round */
  Shard shard;
  /* May be NULL. Called on the caller's thread, in the order of the games' numbers. */
  bool (*record)(void *host, const Played *game, Error *error);
  void *host;
} Series;

/* Without dice, and with no random opening, a match would play the same few games again and again.
 */
static inline uint32_t usual_random_moves(const Position *start) {
  return start->rules.dice.count ? 0 : 4;
}

typedef struct Results {
  uint64_t games;
  uint64_t seat_shares[COLOURS], agent_shares[COLOURS];
  Score *scores; /* may be NULL. The mover's after each first move, or with none each colour's */
  uint64_t endings[MAX_ENDINGS]; /* 0 counts the games that were cut */
  Count turns, turns_squared;
  uint32_t shortest, longest;
} Results;

/* Adds to the results. After a failure too, the games that were finished are recorded and in the
 * results. */
bool series_play(const Series *series, const Control *control, Results *results, Error *error);

/* A played game as a record that names its seed and its agents. NULL after an error. */
Game *series_record(const Series *series, const Played *played, Error *error);
