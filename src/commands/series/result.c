/* The result of a series, as JSON. */
#include <math.h>
#include <string.h>

#include "commands/series/series.h"
#include "output/values.h"
#include "stolb/variants/notation.h"

static Standing standing_in(const Report *report, int agent) {
  return standing_of(&report->series, &report->results, agent, ALL_OTHERS);
}

static json_t *with_share(json_t *row, Interval interval) {
  result_set(row, "share", json_real(interval.share));
  result_set(row, "low", json_real(interval.low));
  result_set(row, "high", json_real(interval.high));
  return row;
}

/* With no rating, the fields are null. */
static void add_elo(json_t *row, bool is_known, Elo elo, bool with_superiority) {
  static const char *const KEYS[] = {"elo", "elo_low", "elo_high", "los"};
  const double values[] = {elo.elo, elo.low, elo.high, elo.superiority};
  for (int i = 0; i < LENGTH(KEYS) - !with_superiority; i++)
    result_set(row, KEYS[i], is_known ? json_real(values[i]) : json_null());
}

static json_t *json_agent(const Report *report, int agent) {
  const Entrant *entrant = &report->entrants[agent];
  json_t *row = json_pack("{s:o}", "agent", json_text(entrant->name.text));
  if (entrant->evaluation && *entrant->evaluation) result_text(row, "eval", entrant->evaluation);
  Standing standing = standing_in(report, agent);
  with_share(row, share_interval(standing.wins, standing.games));
  result_count(row, "forfeits", standing.forfeits);
  result_count(row, "time_losses", standing.time_losses);
  Thinking thinking = standing.thinking;
  result_set(row, "seconds",
             thinking.moves ? json_real((double)thinking.nanoseconds / (double)thinking.moves / 1e9)
                            : json_null());
  result_set(row, "late", report->is_before_format_3 ? json_null() : json_count(thinking.late));
  return row;
}

static void add_seats(const Report *report, const PairingSums *sums, json_t *result) {
  const Series *series = &report->series;
  json_t *seats = result_object(result, "seats");
  int agent = 0;
  FOR_EACH_BIT (colour, series->starts->players) {
    json_t *row =
        series->kind == ROLLOUT ? json_agent(report, agent++) : json_pack("{s:n}", "agent");
    Interval share = series->counts_luck && !series->first_moves.size
                         ? luckless_interval(report->results.scores, COLOURS, (size_t)colour)
                         : seat_interval(series, sums, colour);
    result_set(seats, colour_letter(colour), with_share(row, share));
  }
}

/* The games are those that every move has had. */
static void add_moves(const Series *series, const Score *scores, json_t *result) {
  const MoveList *moves = &series->first_moves;
  result_count(result, "games", score_games(&scores[moves->size - 1]));
  result_text(result, "side", colour_letter(series->starts->turn.side));
  json_t *rows = result_list(result, "moves");
  for (size_t i = 0; i < moves->size; i++) {
    json_t *row = json_pack("{s:s,s:o}", "move", move_text(series->starts, moves->items[i]).text,
                            "games", json_count(score_games(&scores[i])));
    Interval share = series->counts_luck ? luckless_interval(scores, moves->size, i)
                                         : score_interval(&scores[i]);
    result_append(rows, with_share(row, share));
  }
}

bool report_is_rated(const Report *report) {
  const Series *series = &report->series;
  for (int agent = 2; agent < series->agent_total; agent++)
    if (series->kind != MATCH ||
        strcmp(report->entrants[agent].name.text, report->entrants[1].name.text) != 0)
      return false;
  return series->kind != ROLLOUT && series->agent_total >= 2;
}

static void add_rating(const Series *series, const Results *results, json_t *result) {
  static const char *const VERDICTS[] = {[UNDECIDED] = NULL, "H0", "H1"};
  Rounds rounds = pairing_rounds(series, results->pairings);
  double ratio = series_log_ratio(series, results);
  add_elo(result, rounds.count > 0,
          rounds.count > 0 ? rounds_elo(rounds, series->agent_total) : (Elo){0}, true);
  result_text(result, "verdict", VERDICTS[sprt_decision(ratio)]);
  if (series->sprt.on)
    result_set(result, "sprt",
               json_pack("{s:f,s:f,s:f}", "elo0", series->sprt.elo[0], "elo1", series->sprt.elo[1],
                         "llr", ratio));
}

/* By share, and equals in the order that they were entered. */
static void rank_agents(const Report *report, int order[MAX_ENTRANTS]) {
  double shares[MAX_ENTRANTS];
  for (int agent = 0; agent < report->series.agent_total; agent++) {
    Standing standing = standing_in(report, agent);
    shares[agent] = share_interval(standing.wins, standing.games).share;
    int rank = agent;
    for (; rank > 0 && shares[order[rank - 1]] < shares[agent]; rank--)
      order[rank] = order[rank - 1];
    order[rank] = agent;
  }
}

/* Only once every pair has played a round. */
static bool rate_agents(const Report *report, Elo ratings[MAX_ENTRANTS]) {
  Rounds pairs[MOST_PAIRS];
  for (size_t pair = 0; pair < series_pairings(&report->series); pair++) {
    pairs[pair] = pairing_rounds(&report->series, &report->results.pairings[pair]);
    if (pairs[pair].count == 0) return false;
  }
  ratings_fit(pairs, report->series.agent_total, ratings);
  return true;
}

static void add_ranking(const Report *report, json_t *result) {
  json_t *ranking = result_list(result, "ranking"), *table = result_list(result, "table");
  int order[MAX_ENTRANTS] = {0};
  rank_agents(report, order);
  Elo ratings[MAX_ENTRANTS] = {0};
  bool rated = rate_agents(report, ratings);
  for (int rank = 0; rank < report->series.agent_total; rank++) {
    json_t *row = json_agent(report, order[rank]), *cells = json_array();
    add_elo(row, rated, ratings[order[rank]], false);
    for (int other = 0; other < report->series.agent_total; other++) {
      Standing cell = standing_of(&report->series, &report->results, order[rank], order[other]);
      result_append(cells, cell.games > 0 ? json_real(cell.wins / cell.games) : json_null());
    }
    result_append(ranking, row);
    result_append(table, cells);
  }
}

static void add_endings(const Count *sums, const Ending *names, json_t *result) {
  json_t *endings = result_object(result, "endings");
  Count forfeits = 0, time_losses = 0;
  for (int place = 0; place < COLOURS; place++) {
    forfeits += sums[SUM_FORFEITS + place];
    time_losses += sums[SUM_TIME_LOSSES + place];
  }
  for (int ending = 1; names[ending].name; ending++)
    result_count(endings, names[ending].name, sums[sum_of_ending(ending)]);
  result_count(endings, REASON_CUT, sums[SUM_ENDINGS]);
  if (forfeits) result_count(endings, REASON_FORFEIT, forfeits);
  if (time_losses) result_count(endings, REASON_TIME, time_losses);
}

static void add_turns(const Count *sums, const Results *results, json_t *result) {
  double games = fmax(1, (double)sums[SUM_PLAYED]), mean = (double)sums[SUM_TURNS] / games;
  double deviation = sqrt(fmax(0, (double)sums[SUM_TURNS_SQUARED] / games - mean * mean));
  result_set(result, "turns",
             json_pack("{s:f,s:f,s:o,s:o}", "mean", mean, "deviation", deviation, "shortest",
                       json_count(results->shortest), "longest", json_count(results->longest)));
}

void result_series(json_t *result, const Report *report) {
  const Series *series = &report->series;
  PairingSums all = {0};
  for (size_t pairing = 0; pairing < series_pairings(series); pairing++)
    for (int i = 0; i < PAIRING_SUMS; i++) all.of[i] += report->results.pairings[pairing].of[i];
  result_count(result, "games", all.of[SUM_PLAYED]);
  if (series->first_moves.size) add_moves(series, report->results.scores, result);
  json_t *agents = series->kind == MATCH ? result_list(result, "agents") : NULL;
  for (int agent = 0; agents && agent < series->agent_total; agent++)
    result_append(agents, json_agent(report, agent));
  if (series->kind == TOURNAMENT) add_ranking(report, result);
  if (report_is_rated(report)) add_rating(series, &report->results, result);
  add_seats(report, &all, result);
  add_endings(all.of, variant_of(series->starts)->endings, result);
  result_set(result, "shared",
             report->is_before_format_3 ? json_null() : json_count(all.of[SUM_SHARED]));
  add_turns(all.of, &report->results, result);
  if (series->time_control.seconds > 0)
    result_text(result, "tc", time_control_text(series->time_control).text);
  result_count(result, "seed", series->seed);
}
