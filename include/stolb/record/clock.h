/* The clocks of a game that is being played. All times are in seconds. */
#pragma once

#include "stolb/base/machine.h"
#include "stolb/variants/values.h"

/* The one clock of Kremlin checkers, which runs for all the players together. */
typedef struct Clock {
  double deadline; /* by clock_seconds; 0 for no clock */
} Clock;

static inline Clock clock_start(double minutes) { return (Clock){clock_seconds() + 60 * minutes}; }

/* 0 once it has run out, and negative if there is no clock. */
static inline double clock_left(Clock clock) {
  double left = clock.deadline - clock_seconds();
  return clock.deadline <= 0 ? -1 : left > 0 ? left : 0;
}

/* What each player starts with, and gains by each move. Zeroed, it means no clocks. */
typedef struct TimeControl {
  double seconds, increment;
} TimeControl;

#define TIME_CONTROL_TAG "TimeControl"

/* SECONDS+INCREMENT, or SECONDS alone. */
bool time_control_parse(const char *text, TimeControl *control, Error *error);
LongText time_control_text(TimeControl control);

/* A clock for each player, as in chess. Zeroed, nobody has one. */
typedef struct Clocks {
  ColourSet players;
  double left[COLOURS], increment[COLOURS]; /* of the one that runs, as it was started */
  int moves_to_go;                          /* until more time is given; 0 if none will be */
  Colour running;
  double since; /* by clock_seconds; 0 while none runs */
} Clocks;

Clocks clocks_set(TimeControl control, ColourSet players);
/* Runs this player's clock, if there is one, and no other. */
void clocks_start(Clocks *clocks, Colour colour);
/* Stops the one that runs. If it has time left and its player has moved, it gains the increment. */
void clocks_stop(Clocks *clocks, bool has_moved);
/* Never negative. */
double clocks_left(const Clocks *clocks, Colour colour);
/* The players whose time has run out. */
ColourSet clocks_flagged(const Clocks *clocks);
/* Time management: how long the mover, who has a clock, should think. It is above 0. */
double clocks_allot(const Clocks *clocks, const Position *position);
