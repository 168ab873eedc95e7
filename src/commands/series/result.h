/* The result of a series of games, by way of the sums that its shards add up. */
#pragma once

#include "session/command.h"
#include "stolb/play/series.h"

/* The shortest game and the longest. */
enum { SERIES_PEAKS = 2 };

json_t *series_sums(const Results *results, size_t pairings, size_t score_total);
bool finish_series(const json_t *job, const json_t *sums, json_t *result, Error *error);
void render_series(const View *view, const Call *call);
