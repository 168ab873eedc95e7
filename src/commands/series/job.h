/* Playing a series for a command: its progress, its saved games and its result. */
#pragma once

#include "session/command.h"
#include "stolb/play/series.h"

/* `openings` is the fingerprint of the series' starts if they come from a file, or else 0. */
bool call_play_series(Call *call, Series series, uint64_t openings);
