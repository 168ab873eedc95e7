/* The one clock of a game that is being played. It runs for all the players together. */
#pragma once

#include "stolb/base/machine.h"

typedef struct Clock {
  double deadline; /* by clock_seconds; 0 for no clock */
} Clock;

static inline Clock clock_start(double minutes) { return (Clock){clock_seconds() + 60 * minutes}; }

/* In seconds: 0 once it has run out, and negative if there is no clock. */
static inline double clock_left(Clock clock) {
  double left = clock.deadline - clock_seconds();
  return clock.deadline <= 0 ? -1 : left > 0 ? left : 0;
}
