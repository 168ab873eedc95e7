/* Making moves, for the commands that do. */
#pragma once

#include "session/command.h"

/* Makes the moves in the call's words from `first` on, and lists them in the result as `played`. */
bool call_play_moves(Call *call, int first);
/* The same for one legal move, to which no opponent answers yet. */
bool call_play_move(Call *call, Move move);
/* As versus_continue and versus_check_clock, with what happens put into the result. */
bool call_continue_versus(Call *call);
bool call_check_clock(Call *call, bool *expired);
void call_report_ending(Call *call);
void render_played(const View *view, const Call *call);
