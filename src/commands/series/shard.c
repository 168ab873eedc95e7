/* A series as a shard, and back. The sums are those of each pairing, then any scores, and then the
   peaks: MAX_TURNS less the length of the shortest game, and the length of the longest. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/series/series.h"
#include "session/shards.h"
#include "stolb/variants/notation.h"

static json_t *json_fingerprint(uint64_t fingerprint) {
  return json_sprintf("%016" PRIx64, fingerprint);
}

/* A net file is named by its checksum too, so that shards with different weights do not merge. */
static void describe_agents(json_t *job, const Report *report) {
  json_t *agents = result_list(job, "agents"), *evaluations = result_list(job, "evals"),
         *weights = result_list(job, "weights");
  for (int i = 0; i < report->series.agent_total; i++) {
    const Entrant *entrant = &report->entrants[i];
    const NetImage *net = agent_net(&report->series.agents[i], report->series.starts);
    result_append(agents, json_text(entrant->name.text));
    result_append(evaluations, json_text(entrant->evaluation ? entrant->evaluation : ""));
    result_append(weights, json_fingerprint(net ? net->checksum : 0));
  }
}

/* It holds no null, which would not survive a Lua table. */
static json_t *describe_job(const Call *call, const Report *report, uint64_t openings) {
  const Series *series = &report->series;
  const MoveList *moves = &series->first_moves;
  json_t *job = call_job(call), *texts = moves->size ? result_list(job, "moves") : NULL;
  result_position(job, series->starts);
  result_count(job, "format", SERIES_SHARD_FORMAT);
  for (size_t i = 0; i < moves->size; i++)
    result_append(texts, json_string(move_text(series->starts, moves->items[i]).text));
  describe_agents(job, report);
  result_count(job, "games", series->games);
  result_count(job, "turns", series->most_turns);
  result_count(job, "seed", series->seed);
  result_count(job, "random", series->random_moves);
  if (series->time_control.seconds > 0)
    result_text(job, "tc", time_control_text(series->time_control).text);
  result_set(job, "openings", json_fingerprint(openings));
  result_set(job, "luck", json_boolean(!series->counts_luck));
  /* Another release may have another evaluation, and so play other games. */
  result_text(job, "version", STOLB_VERSION);
  return job;
}

void call_add_series_shard(Call *call, const Report *report, uint64_t openings) {
  const Results *results = &report->results;
  json_t *sums = json_array();
  for (size_t pairing = 0; pairing < series_pairings(&report->series); pairing++)
    for (int i = 0; i < PAIRING_SUMS; i++)
      result_append(sums, json_count(results->pairings[pairing].of[i]));
  for (size_t score = 0; score < series_scores(&report->series); score++)
    for (int i = 0; i < 2 * SCORE_SUMS; i++)
      result_append(sums,
                    json_count(results->scores[score].halves[i / SCORE_SUMS][i % SCORE_SUMS]));
  result_append(sums, json_count(results->games ? MAX_TURNS - results->shortest : 0));
  result_append(sums, json_count(results->longest));
  call_add_shard(call, report->series.shard, describe_job(call, report, openings), sums);
}

static bool read_job(const json_t *job, const Position *start, Report *report, Error *error) {
  const char *command = field_text(job, "command");
  const json_t *agents = json_object_get(job, "agents"), *texts = json_object_get(job, "moves");
  size_t size = json_array_size(agents);
  Series *series = &report->series;
  *series = (Series){.kind = strcmp(command, "match") == 0     ? MATCH
                             : strcmp(command, "rollout") == 0 ? ROLLOUT
                                                               : TOURNAMENT,
                     .starts = start,
                     .agent_total = (int)size,
                     .seed = (uint64_t)field_count(job, "seed"),
                     .counts_luck = json_is_false(json_object_get(job, "luck"))};
  if (series->kind == TOURNAMENT ? size < 2 || size > MAX_ENTRANTS
                                 : size != (size_t)bits_count(start->players))
    return fail(error, ERROR_MALFORMED, "this job has the wrong number of agents");
  for (size_t index = 0; index < size; index++) {
    Entrant *entrant = &report->entrants[index];
    snprintf(entrant->name.text, sizeof entrant->name.text, "%s", item_text(agents, index));
    entrant->evaluation = item_text(json_object_get(job, "evals"), index);
  }
  MoveList *moves = &series->first_moves;
  for (size_t index = 0; index < json_array_size(texts); index++)
    if (!array_grow(moves, error) ||
        !move_parse(item_text(texts, index), start, &moves->items[moves->size++], error))
      return false;
  return true;
}

static void read_sums(const json_t *job, const json_t *sums, Report *report) {
  Results *results = &report->results;
  Count format = field_count(job, "format");
  int width = format < 2 ? SUM_FORFEITS : format == 2 ? SUM_SHARED : PAIRING_SUMS;
  report->is_before_format_3 = format < 3;
  size_t place = 0, peaks = json_array_size(sums) - SERIES_PEAKS;
  for (size_t pairing = 0; pairing < series_pairings(&report->series); pairing++) {
    Count *own = results->pairings[pairing].of;
    for (int i = 0; i < width; i++) own[i] = sum_at(sums, place++);
    results->games += (uint64_t)own[SUM_PLAYED];
    if (format >= 3) continue;
    /* The games that no sum accounts for had the next ending. */
    own[SUM_LATER_ENDINGS] = own[SUM_PLAYED];
    for (int i = 0; i < FIRST_ENDINGS; i++) own[SUM_LATER_ENDINGS] -= own[SUM_ENDINGS + i];
    for (int i = 0; i < COLOURS; i++) own[SUM_LATER_ENDINGS] -= own[SUM_FORFEITS + i];
  }
  for (size_t score = 0; score < series_scores(&report->series); score++)
    for (int i = 0; i < 2 * SCORE_SUMS; i++)
      results->scores[score].halves[i / SCORE_SUMS][i % SCORE_SUMS] = sum_at(sums, place++);
  results->shortest = results->games ? MAX_TURNS - (uint32_t)sum_at(sums, peaks) : 0;
  results->longest = (uint32_t)sum_at(sums, peaks + 1);
}

bool finish_series(Call *call, const json_t *job, const json_t *sums) {
  Position start;
  Report report = {0};
  bool read = call_job_position(call, job, &start) && read_job(job, &start, &report, call->error) &&
              results_new(&report.series, &report.results, call->error);
  if (read) {
    read_sums(job, sums, &report);
    result_series(call->result, &report);
    if (*field_text(job, "tc")) result_text(call->result, "tc", field_text(job, "tc"));
  }
  results_free(&report.results);
  free(report.series.first_moves.items);
  return read;
}
