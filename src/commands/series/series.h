/* What the commands that play a series of games share. */
#pragma once

#include "session/command.h"
#include "stolb/play/series.h"

/* An agent as a result names it. Merged shards know no more of it. */
typedef struct Entrant {
  LongText name;
  const char *evaluation; /* NULL or empty if it has none */
} Entrant;

/* All that a result is made from, whether the games were played here or in shards. */
typedef struct Report {
  Series series; /* only its first start counts, and its agents may be NULL */
  Entrant entrants[MAX_ENTRANTS];
  Results results;
  bool is_before_format_3; /* so that it knows nothing of shared games and late moves */
} Report;

/* `openings` is the fingerprint of the series' starts if they come from a file, or else 0. */
bool call_play_series(Call *call, Series series, uint64_t openings);
/* Whether it is of one agent against another, or against copies of another. */
bool report_is_rated(const Report *report);
void result_series(json_t *result, const Report *report);
void render_series(const View *view, const Call *call);

/* A shard's last sums are its peaks, which merge by taking the largest. */
enum { SERIES_PEAKS = 2 };

void call_add_series_shard(Call *call, const Report *report, uint64_t openings);
bool finish_series(Call *call, const json_t *job, const json_t *sums);
