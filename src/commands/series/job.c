/* Playing a series for a command: its progress, its saved games and its result. */
#include <inttypes.h>

#include "commands/collections/files.h"
#include "commands/series/series.h"
#include "output/values.h"
#include "stolb/play/journal.h"

#define SECONDS_BETWEEN_FIGURES 0.1
enum { MOST_FORFEITS_TOLD = 5 };

typedef struct Observer {
  const Report *report;
  const Notices *notices;
  Journal journal; /* if the series keeps its moves */
  uint64_t forfeits;
  double figures_due;
} Observer;

static void report_figures(const Observer *observer) {
  const Series *series = &observer->report->series;
  const Results *results = &observer->report->results;
  TRANSLATE_IF(true);
  char text[200];
  int length = snprintf(text, sizeof text, _("%" PRIu64 " games"), results->games);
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
    length += snprintf(text + length, sizeof text - length, _(", Elo %+.0f (%+.0f to %+.0f)"),
                       elo.elo, elo.low, elo.high);
  } else if (!series->first_moves.size) {
    length += snprintf(text + length, sizeof text - length, _(", agent %d has %.1f%%"), agent + 1,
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
           error_text(played->fault),
           observer->forfeits == MOST_FORFEITS_TOLD ? _("; further forfeits are only counted")
                                                    : "");
  if (observer->notices->show_figures && clock_seconds() > observer->figures_due) {
    observer->figures_due = clock_seconds() + SECONDS_BETWEEN_FIGURES;
    report_figures(observer);
  }
  return !observer->report->series.keeps_moves || journal_add(&observer->journal, played, error);
}

static bool recall(void *host, Played *played, bool *found, Error *error) {
  return journal_recall(&((Observer *)host)->journal, played, found, error);
}

static bool open_journal(const Call *call, Series *series, Journal *journal) {
  const char *file = call_option(call, "save");
  bool resume = false;
  if (!call_switch(call, "resume", &resume)) return false;
  if (!file) return !resume || fail(call->error, ERROR_USAGE, "resume=on needs save=");
  if (!call_saver(call, file, FILE_GAMES, &journal->saver)) return false;
  journal->series = series;
  journal->presets = &call->session->presets;
  journal->saver.resumes = resume;
  journal->takes_seed = call->session->seed_drawn && !call_option(call, "seed");
  series->keeps_moves = true;
  series->recall = recall;
  return journal_open(journal, call->error);
}

static bool play_and_report(Call *call, Report *report, Observer *observer, uint64_t openings) {
  double started = clock_seconds();
  Results *results = &report->results;
  if (!open_journal(call, &report->series, &observer->journal)) return false;
  bool played = series_play(&report->series, &call->session->control, results, call->error);
  if (report->series.keeps_moves && !journal_close(&observer->journal, played, call->error))
    return false;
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
