/* Playing a series for a command: its progress, its saved games and its result. */
#pragma once

#include "session/command.h"
#include "stolb/play/openings.h"
#include "stolb/play/series.h"

/* The openings, which may be NULL, are the series' starts. */
bool call_play_series(Call *call, Series series, const Openings *openings);
