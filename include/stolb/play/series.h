/* Playing many games. A game's dice and choices depend only on the seed and its number. */
#pragma once

#include "stolb/count/shard.h"
#include "stolb/play/agent.h"
#include "stolb/play/estimate.h"
#include "stolb/play/ratings.h"
#include "stolb/variants/variant.h"

enum { DEFAULT_TURNS = 1000 };

/* A round's games have the same start and the same dice, and the agents move on a seat for each. */
typedef enum SeriesKind {
  ROLLOUT,    /* an agent for each player, and one game to a round */
  MATCH,      /* an agent for each player */
  TOURNAMENT, /* every pair of agents plays a match, in alternate seats */
} SeriesKind;

/* The time that a seat's agent took over its moves. */
typedef struct Thinking {
  uint64_t moves, nanoseconds;
  uint64_t late; /* the moves that took over twice their time= and 10 ms more */
} Thinking;

typedef struct Played {
  uint64_t number; /* from 0, within its pairing */
  size_t pairing, first_move;
  const Position *start;
  uint8_t place_at[COLOURS]; /* of each seat's agent, among those of the pairing */
  Outcome outcome;           /* with no ending if the game was cut, forfeited or lost on time */
  Error *fault;              /* why it was forfeited; or NULL */
  bool lost_on_time;
  Colour last_mover; /* who lost, in those two cases */
  uint32_t turns;
  double luck[COLOURS];
  Thinking thinking[COLOURS];
  MoveList moves; /* only if the series keeps them */
} Played;

enum { FIRST_ENDINGS = 4 };

/* What is added up for a pairing. The order is that of shard files: format 1 ends before
   FORFEITS, and format 2 before SHARED. */
enum {
  SUM_PLAYED,
  SUM_SEAT_SHARES,
  SUM_AGENT_SHARES = SUM_SEAT_SHARES + COLOURS,
  SUM_ENDINGS = SUM_AGENT_SHARES + COLOURS, /* 0 is the cut */
  SUM_TURNS = SUM_ENDINGS + FIRST_ENDINGS,
  SUM_TURNS_SQUARED,
  SUM_FORFEITS,
  SUM_ROUNDS = SUM_FORFEITS + COLOURS, /* that are whole, with the first agent's shares of each */
  SUM_ROUND_SHARES,
  SUM_ROUND_SQUARES,
  SUM_SHARED,
  SUM_TIMED_MOVES,
  SUM_NANOSECONDS = SUM_TIMED_MOVES + COLOURS,
  SUM_LATE = SUM_NANOSECONDS + COLOURS,
  SUM_TIME_LOSSES = SUM_LATE + COLOURS,
  SUM_SEAT_SQUARES = SUM_TIME_LOSSES + COLOURS, /* of a seat's shares in each round */
  SUM_LATER_ENDINGS = SUM_SEAT_SQUARES + COLOURS,
  PAIRING_SUMS = SUM_LATER_ENDINGS + MAX_ENDINGS - FIRST_ENDINGS
};

static inline int sum_of_ending(int ending) {
  return ending < FIRST_ENDINGS ? SUM_ENDINGS + ending : SUM_LATER_ENDINGS + ending - FIRST_ENDINGS;
}

typedef struct PairingSums {
  Count of[PAIRING_SUMS];
} PairingSums;

typedef struct Results {
  PairingSums *pairings;
  Score *scores; /* may be NULL. The mover's after each first move, or with none each colour's */
  uint64_t games;
  uint32_t shortest, longest;
  RoundCounts rounds; /* for the test, which no shard has */
} Results;

typedef struct Series {
  SeriesKind kind;
  const Position *starts; /* each round takes the next. All have the same game and players */
  size_t start_total;
  const Agent *agents;
  int agent_total;
  uint64_t games, seed; /* the games are those of one pairing */
  uint32_t most_turns;
  uint32_t random_moves; /* that open each round */
  MoveList first_moves;  /* if it has any, each game is played once after each of them */
  bool counts_luck, keeps_moves;
  TimeControl time_control;
  Sprt sprt;
  Shard shard; /* of whole rounds */
  /* May be NULL. It sees each game once that is in the results, in order. It runs on any thread,
     but never beside itself or the control's `proceed`. */
  bool (*observe)(void *host, const Played *game, Error *error);
  /* May be NULL. Before any play, it is asked for each game in order, until it has found no more.
     What it fills in is counted, and neither played nor observed. */
  bool (*recall)(void *host, Played *game, bool *found, Error *error);
  void *host;
} Series;

/* Without dice or a random opening, a match would repeat the same few games. */
static inline uint32_t usual_random_moves(const Position *start) {
  return start->rules.dice.count ? 0 : 4;
}

static inline uint64_t games_in_a_round(const Series *series) {
  return series->kind == ROLLOUT ? 1 : series->kind == MATCH ? (uint64_t)series->agent_total : 2;
}

static inline uint64_t series_rounds(const Series *series) {
  return (series->games + games_in_a_round(series) - 1) / games_in_a_round(series);
}

static inline size_t series_pairings(const Series *series) {
  size_t agents = (size_t)series->agent_total;
  return series->kind == TOURNAMENT ? agents * (agents - 1) / 2 : 1;
}

static inline size_t series_scores(const Series *series) {
  return series->first_moves.size ? series->first_moves.size : series->counts_luck ? COLOURS : 0;
}

/* Empty results with room for the series. Free them even if this fails. */
bool results_new(const Series *series, Results *results, Error *error);
void results_free(Results *results);

/* Which of the series' agents has this place in the pairing. */
int pairing_agent(SeriesKind kind, size_t pairing, int place);
Rounds pairing_rounds(const Series *series, const PairingSums *sums);
Interval seat_interval(const Series *series, const PairingSums *sums, Colour colour);
double series_log_ratio(const Series *series, const Results *results);

typedef struct Standing {
  double wins, games;
  Count forfeits, time_losses;
  Thinking thinking;
} Standing;

enum { ALL_OTHERS = -1 };

/* How an agent did in its pairings with another, or with ALL_OTHERS. */
Standing standing_of(const Series *series, const Results *results, int agent, int other);

/* Adds to the results. After a failure too, they have the games before the first unfinished one. */
bool series_play(const Series *series, const Control *control, Results *results, Error *error);
