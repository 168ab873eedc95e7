/* Playing against agents, with the dice thrown for you and perhaps a clock. */
#pragma once

#include "session/session.h"

/* Who is told of the moves as they are made. `agent` is NULL for a person's. */
typedef struct Spectator {
  void (*see)(void *host, const Position *before, Move move, const Agent *agent);
  void *host;
} Spectator;

static inline bool versus_is_running(const Session *session) {
  return session->now.versus.on && !session->now.versus.paused;
}

/* The seconds until a clock ends the game, if nobody moves; or a negative number if none will. */
double versus_time_left(const Session *session);
/* Ends the game if a clock has run out, and tells whether it did. */
bool versus_check_clock(Session *session, bool *expired, Error *error);
/* Ends the game here, at the end of a line, in a way that the board does not show. */
bool session_conclude(Session *session, const char *reason, ColourSet winners, Error *error);
/* Throws the dice, unless they are thrown already. */
bool session_throw(Session *session, Error *error);
/* The position is rolled, and has moves. */
bool session_choose(Session *session, const Agent *agent, Move *move, Error *error);
/* Throws the dice and lets the agents move, until it is a person's move or the game is over. If no
   end is in sight, it pauses the play. */
bool versus_continue(Session *session, Spectator spectator, Error *error);
void versus_pause(Session *session);
