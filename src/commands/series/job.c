#include "commands/series/job.h"

#include <inttypes.h>
#include <stdlib.h>

#include "commands/collections/files.h"
#include "commands/series/result.h"
#include "session/saving.h"
#include "session/shards.h"
#include "stolb/variants/notation.h"

#define SECONDS_BETWEEN_FIGURES 0.1
enum { MOST_FORFEITS_TOLD = 5 };

typedef struct Observer {
  const Series *series;
  const Notices *notices;
  Results results;
  size_t score_total;
  Saver saver; /* if the series keeps its moves */
  bool unsaved;
  uint64_t forfeits;
  double figures_due;
} Observer;

static bool save_game(Observer *observer, const Played *played, Error *error) {
  Saver *saver = &observer->saver;
  Game *game = series_record(observer->series, played, error);
  observer->unsaved = !(game && game_write(saver->out, game, error) &&
                        (!ferror(saver->out) || fail_system(error, "write", saver->target.name)));
  game_release(game);
  return !observer->unsaved;
}

static void report_figures(const Observer *observer) {
  const Series *series = observer->series;
  const PairingSums *pairings = observer->results.pairings;
  char text[80];
  int length = snprintf(text, sizeof text, "%" PRIu64 " games", observer->results.games);
  int agent = 0;
  Standing standing = standing_of(series->kind, pairings, series->agent_total, agent);
  for (int other = 1;
       series->kind == TOURNAMENT && series->agent_total > 2 && other < series->agent_total;
       other++) {
    Standing rival = standing_of(series->kind, pairings, series->agent_total, other);
    if (rival.wins * standing.games > standing.wins * rival.games) standing = rival, agent = other;
  }
  if (series->agent_total == 2 && standing.rounds.count > 0) {
    Elo elo = rounds_elo(standing.rounds);
    length += snprintf(text + length, sizeof text - length, ", Elo %+.0f (%+.0f to %+.0f)", elo.elo,
                       elo.low, elo.high);
  } else if (!series->first_moves.size) {
    length += snprintf(text + length, sizeof text - length, ", agent %d has %.1f%%", agent + 1,
                       100 * standing.wins / standing.games);
  }
  if (series->sprt.on)
    snprintf(text + length, sizeof text - length, ", LLR %.2f",
             sprt_log_ratio(series->sprt, standing.rounds));
  observer->notices->show_figures(observer->notices->host, text);
}

static bool observe(void *host, const Played *played, Error *error) {
  Observer *observer = host;
  if (played->fault && ++observer->forfeits <= MOST_FORFEITS_TOLD)
    notice(observer->notices, "game %" PRIu64 " is forfeited by %s%s", played->number + 1,
           played->fault,
           observer->forfeits == MOST_FORFEITS_TOLD ? "; further forfeits are only counted" : "");
  if (observer->notices->show_figures && clock_seconds() > observer->figures_due) {
    observer->figures_due = clock_seconds() + SECONDS_BETWEEN_FIGURES;
    report_figures(observer);
  }
  return !observer->series->keeps_moves || save_game(observer, played, error);
}

static json_t *json_fingerprint(uint64_t fingerprint) {
  return json_sprintf("%016" PRIx64, fingerprint);
}

/* A net file is named by its checksum too, so that shards with different weights do not merge. */
static void describe_agents(json_t *job, const Series *series) {
  json_t *agents = result_list(job, "agents"), *evaluations = result_list(job, "evals"),
         *weights = result_list(job, "weights");
  for (const Agent *agent = series->agents; agent < series->agents + series->agent_total; agent++) {
    const NetImage *net = agent_net(agent, series->starts);
    result_append(agents, json_text(agent_text(agent).text));
    const char *evaluation = agent_evaluation(agent, series->starts);
    result_append(evaluations, json_text(evaluation ? evaluation : ""));
    result_append(weights, json_fingerprint(net ? net->checksum : 0));
  }
}

/* It holds no null, which would not survive a Lua table. */
static json_t *describe_job(const Call *call, const Series *series, const Openings *openings) {
  const MoveList *moves = &series->first_moves;
  json_t *job = call_job(call), *texts = moves->size ? result_list(job, "moves") : NULL;
  result_position(job, series->starts);
  result_count(job, "format", SERIES_SHARD_FORMAT);
  for (size_t i = 0; i < moves->size; i++)
    result_append(texts, json_string(move_text(series->starts, moves->items[i]).text));
  describe_agents(job, series);
  result_count(job, "games", series->games);
  result_count(job, "turns", series->most_turns);
  result_count(job, "seed", series->seed);
  result_count(job, "random", series->random_moves);
  result_set(job, "openings", json_fingerprint(openings ? openings->fingerprint : 0));
  result_set(job, "luck", json_boolean(!series->counts_luck));
  if (series->sprt.on)
    result_set(job, "sprt", json_pack("[f,f]", series->sprt.elo[0], series->sprt.elo[1]));
  /* Another release may have another evaluation, and so play other games. */
  result_text(job, "version", STOLB_VERSION);
  return job;
}

static bool play_and_finish(Call *call, Observer *observer, const Openings *openings) {
  double started = clock_seconds();
  const Series *series = observer->series;
  Results *results = &observer->results;
  const char *file = call_option(call, "save");
  if (file && !call_open_saver(call, file, ".stolb", &observer->saver)) return false;
  bool played = series_play(series, &call->session->control, results, call->error);
  /* The games that were finished are worth keeping, whatever stopped the others. */
  bool worth_keeping = played || (results->games > 0 && !observer->unsaved);
  if (file && !session_close_saver(call->session, &observer->saver, worth_keeping, call->error))
    return false;
  call->partial = !played && results->games > 0 && call->error->kind == ERROR_INTERRUPTED;
  if (!played && !call->partial) return false;
  json_t *sums = series_sums(results, pairings_among(series->kind, (size_t)series->agent_total),
                             observer->score_total);
  return call_finish(call, series->shard, describe_job(call, series, openings), sums, started) &&
         played;
}

bool call_play_series(Call *call, Series series, const Openings *openings) {
  size_t scores = series.first_moves.size ? series.first_moves.size
                  : series.counts_luck    ? COLOURS
                                          : 0;
  size_t pairings = pairings_among(series.kind, (size_t)series.agent_total);
  Results results = {calloc(pairings, sizeof(PairingSums)),
                     scores ? calloc(scores, sizeof(Score)) : NULL};
  Observer observer = {&series, &call->session->notices, results, scores};
  series.keeps_moves = call_option(call, "save");
  series.observe = observe;
  series.host = &observer;
  bool played = results.pairings && (results.scores || !scores)
                    ? play_and_finish(call, &observer, openings)
                    : fail_memory(call->error);
  free(results.pairings);
  free(results.scores);
  return played;
}
