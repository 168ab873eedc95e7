#include "stolb/record/clock.h"

#include <math.h>
#include <string.h>

#include "stolb/base/words.h"

enum { LONGEST_SECONDS = 10000000 };

bool time_control_parse(const char *text, TimeControl *control, Error *error) {
  SCOPED char *seconds = text_copy(text, error);
  if (!seconds) return false;
  char *increment = strchr(seconds, '+');
  if (increment) *increment++ = '\0';
  bool adds = increment && (!strchr(increment, '0') || increment[strspn(increment, "0., ")]);
  *control = (TimeControl){0};
  return (decimal_parse(text_trim(seconds), "", LONGEST_SECONDS, &control->seconds, error) &&
          (!adds ||
           decimal_parse(text_trim(increment), "", LONGEST_SECONDS, &control->increment, error))) ||
         fail(error, ERROR_USAGE,
              "tc must be SECONDS or SECONDS+INCREMENT, as in 60 or 10+0.1, with the seconds above "
              "0 and both at most %d, not '%s'",
              LONGEST_SECONDS, excerpt(text).text);
}

LongText time_control_text(TimeControl control) {
  return text_format("%s+%s", decimal_text(control.seconds).text,
                     decimal_text(control.increment).text);
}

Clocks clocks_set(TimeControl control, ColourSet players) {
  Clocks clocks = {control.seconds > 0 ? players : 0};
  FOR_EACH_BIT (colour, clocks.players) {
    clocks.left[colour] = control.seconds;
    clocks.increment[colour] = control.increment;
  }
  return clocks;
}

void clocks_start(Clocks *clocks, Colour colour) {
  clocks_stop(clocks, false);
  clocks->running = colour;
  if (bits_have(clocks->players, colour)) clocks->since = clock_seconds();
}

void clocks_stop(Clocks *clocks, bool has_moved) {
  if (clocks->since == 0) return;
  Colour colour = clocks->running;
  double left = clocks_left(clocks, colour);
  clocks->left[colour] = left + (has_moved && left > 0 ? clocks->increment[colour] : 0);
  clocks->since = 0;
}

double clocks_left(const Clocks *clocks, Colour colour) {
  bool runs = clocks->since > 0 && colour == clocks->running;
  return fmax(0, clocks->left[colour] - (runs ? clock_seconds() - clocks->since : 0));
}

ColourSet clocks_flagged(const Clocks *clocks) {
  ColourSet flagged = 0;
  FOR_EACH_BIT (colour, clocks->players)
    if (clocks_left(clocks, colour) == 0) flagged |= 1U << colour;
  return flagged;
}

/* A move gets an even share of the time, as if MOVES_AHEAD were still to come, and a part of its
   increment. So in a long game the clock settles at several increments above the reserve, which is
   for delays that the search cannot see: a busy machine, a pipe, or the first iteration, which must
   finish. With no time to spare, that iteration is all. */
double clocks_allot(const Clocks *clocks, const Position *position) {
  const double MOVES_AHEAD = 25, RESERVE = 0.05, OF_INCREMENT = 0.7, MOST_OF_CLOCK = 0.6;
  Turn turn = position->turn;
  double moves = clocks->moves_to_go ? clocks->moves_to_go : MOVES_AHEAD;
  const Rules *rules = &position->rules;
  if (rules->limit > turn.counter)
    moves =
        fmin(moves, ceil((double)(rules->limit - turn.counter) / bits_count(position->players)) *
                        (rules->dice.play_all ? rules->dice.count : 1));
  double spare = clocks_left(clocks, turn.side) - RESERVE;
  return fmax(1e-6, fmin(spare / moves + OF_INCREMENT * clocks->increment[turn.side],
                         MOST_OF_CLOCK * spare));
}
