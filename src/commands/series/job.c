/* Playing a series for a command: its progress, its saved games and its result. */
#include <inttypes.h>

#include "commands/collections/files.h"
#include "commands/series/series.h"
#include "output/values.h"

#define SECONDS_BETWEEN_FIGURES 0.1
enum { MOST_FORFEITS_TOLD = 5 };

typedef struct Observer {
  const Report *report;
  const Notices *notices;
  Saver saver; /* if the series keeps its moves */
  bool unsaved;
  uint64_t forfeits;
  double figures_due;
} Observer;

static bool save_game(Observer *observer, const Played *played, Error *error) {
  Saver *saver = &observer->saver;
  CLOSED_BY(game_release_at) Game *game = series_record(&observer->report->series, played, error);
  observer->unsaved = !(game && game_write(saver->out, game, error) &&
                        (!ferror(saver->out) || fail_system(error, "write", saver->target.name)));
  return !observer->unsaved;
}

static void report_figures(const Observer *observer) {
  const Series *series = &observer->report->series;
  const Results *results = &observer->report->results;
  char text[80];
  int length = snprintf(text, sizeof text, "%" PRIu64 " games", results->games);
  int agent = 0;
  Standing standing = standing_of(series, results, agent, ALL_OTHERS);
  for (int other = 1;
       series->kind == TOURNAMENT && series->agent_total > 2 && other < series->agent_total;
       other++) {
    Standing rival = standing_of(series, results, other, ALL_OTHERS);
    if (rival.wins * standing.games > standing.wins * rival.games) standing = rival, agent = other;
  }
  Rounds rounds = pairing_rounds(series, results->pairings);
  if (report_is_rated(observer->report) && rounds.count > 0) {
    Elo elo = rounds_elo(rounds, series->agent_total);
    length += snprintf(text + length, sizeof text - length, ", Elo %+.0f (%+.0f to %+.0f)", elo.elo,
                       elo.low, elo.high);
  } else if (!series->first_moves.size) {
    length += snprintf(text + length, sizeof text - length, ", agent %d has %.1f%%", agent + 1,
                       100 * standing.wins / standing.games);
  }
  if (series->sprt.on)
    snprintf(text + length, sizeof text - length, ", LLR %.2f", series_log_ratio(series, results));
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
  return !observer->report->series.keeps_moves || save_game(observer, played, error);
}

static bool play_and_report(Call *call, Report *report, Observer *observer, uint64_t openings) {
  double started = clock_seconds();
  Results *results = &report->results;
  const char *file = call_option(call, "save");
  if (file && !call_open_saver(call, file, FILE_GAMES, &observer->saver)) return false;
  bool played = series_play(&report->series, &call->session->control, results, call->error);
  /* The games that were finished are worth keeping, whatever stopped the others. */
  bool worth_keeping = played || (results->games > 0 && !observer->unsaved);
  if (file && !saver_close(&observer->saver, worth_keeping, call->error)) return false;
  call->partial = !played && results->games > 0 && call->error->kind == ERROR_INTERRUPTED;
  if (!played && !call->partial) return false;
  result_series(call->result, report);
  result_seconds(call->result, started);
  const char *required = call_option(call, "require");
  if (required) {
    result_text(call->result, "required", text_same(required, "H1") ? "H1" : "H0");
    call->check_failed = !text_same(required, field_text(call->result, "verdict"));
  }
  if (played && call_option(call, "shard")) call_add_series_shard(call, report, openings);
  return played;
}

bool call_play_series(Call *call, Series series, uint64_t openings) {
  Report report = {series};
  Observer observer = {&report, &call->session->notices};
  report.series.keeps_moves = call_option(call, "save");
  report.series.observe = observe;
  report.series.host = &observer;
  for (int i = 0; i < series.agent_total; i++)
    report.entrants[i] = (Entrant){agent_text(&series.agents[i]),
                                   agent_evaluation(&series.agents[i], series.starts)};
  if (series.sprt.on && !report_is_rated(&report))
    return fail(call->error, ERROR_USAGE,
                "sprt= is for two agents, or for a match of the first against copies of another");
  bool played = results_new(&series, &report.results, call->error) &&
                play_and_report(call, &report, &observer, openings);
  results_free(&report.results);
  return played;
}
