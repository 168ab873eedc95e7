/* Making moves, for the commands that do. */
#pragma once

#include "commands/command.h"

/* Makes the moves in the call's words from `first` on. */
bool call_play_moves(Call *call, int first);
/* Makes one move, and adds it to the result's list `played`. `agent` is NULL for a person's. */
bool call_play_move(Call *call, Move move, const Agent *agent);
void render_played(const View *view, const Call *call);

/* Ends the game if its clock has run out, and tells whether it did. */
bool versus_check_clock(Call *call, bool *expired);
/* Throws the dice and lets the agents move, until it is a person's move. */
bool versus_continue(Call *call);
void versus_pause(Session *session);
/* The seconds left on the clock, or a negative number if there is none. */
double versus_time_left(const Session *session);
