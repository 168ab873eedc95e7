/* The sums are those of each pairing, then any scores, and then the peaks: MAX_TURNS less the
   length of the shortest game, and the length of the longest. */
#include "commands/series/result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "session/shards.h"

json_t *series_sums(const Results *results, size_t pairings, size_t score_total) {
  json_t *list = json_array();
  for (size_t pairing = 0; pairing < pairings; pairing++)
    for (int i = 0; i < PAIRING_SUMS; i++)
      result_append(list, json_count(results->pairings[pairing].of[i]));
  for (size_t score = 0; score < score_total; score++)
    for (int i = 0; i < 2 * SCORE_SUMS; i++)
      result_append(list,
                    json_count(results->scores[score].halves[i / SCORE_SUMS][i % SCORE_SUMS]));
  result_append(list, json_count(results->games ? MAX_TURNS - results->shortest : 0));
  result_append(list, json_count(results->longest));
  return list;
}

/* A job with its sums read back. */
typedef struct Totals {
  const json_t *job;
  SeriesKind kind;
  int agent_total;
  size_t pairing_total, score_total;
  PairingSums all, *pairings;
  Score *scores;
} Totals;

static void read_sums(Totals *totals, const json_t *sums) {
  int width = json_object_get(totals->job, "format") ? PAIRING_SUMS : SUM_FORFEITS;
  size_t place = 0;
  for (size_t pairing = 0; pairing < totals->pairing_total; pairing++)
    for (int i = 0; i < width; i++)
      totals->all.of[i] += totals->pairings[pairing].of[i] = sum_at(sums, place++);
  for (Score *score = totals->scores; score < totals->scores + totals->score_total; score++)
    for (int i = 0; i < 2 * SCORE_SUMS; i++)
      score->halves[i / SCORE_SUMS][i % SCORE_SUMS] = sum_at(sums, place++);
}

static Standing standing_in(const Totals *totals, int agent) {
  return standing_of(totals->kind, totals->pairings, totals->agent_total, agent);
}

static json_t *with_share(json_t *row, Interval interval) {
  result_set(row, "share", json_real(interval.share));
  result_set(row, "low", json_real(interval.low));
  result_set(row, "high", json_real(interval.high));
  return row;
}

/* With no whole round, the fields are null. */
static void add_elo(json_t *row, Rounds rounds, bool with_superiority) {
  static const char *const KEYS[] = {"elo", "elo_low", "elo_high", "los"};
  Elo elo = rounds.count > 0 ? rounds_elo(rounds) : (Elo){0};
  const double values[] = {elo.elo, elo.low, elo.high, elo.superiority};
  for (int i = 0; i < LENGTH(KEYS) - !with_superiority; i++)
    result_set(row, KEYS[i], rounds.count > 0 ? json_real(values[i]) : json_null());
}

static json_t *json_agent(const Totals *totals, int agent) {
  json_t *name = json_array_get(json_object_get(totals->job, "agents"), (size_t)agent);
  json_t *evaluation = json_array_get(json_object_get(totals->job, "evals"), (size_t)agent);
  json_t *row = json_pack("{s:O?}", "agent", name);
  if (json_string_length(evaluation)) result_set(row, "eval", json_incref(evaluation));
  Standing standing = standing_in(totals, agent);
  with_share(row, share_interval(standing.wins, standing.games));
  result_count(row, "forfeits", standing.forfeits);
  return row;
}

static bool takes_luck_off(const Totals *totals) {
  return json_is_false(json_object_get(totals->job, "luck"));
}

static void add_seats(const Totals *totals, ColourSet players, json_t *result) {
  json_t *seats = result_object(result, "seats");
  const Count *sums = totals->all.of;
  bool has_scores = takes_luck_off(totals) && !json_object_get(totals->job, "moves");
  int agent = 0;
  FOR_EACH_BIT (colour, players) {
    json_t *row =
        totals->kind == ROLLOUT ? json_agent(totals, agent++) : json_pack("{s:n}", "agent");
    double wins = (double)sums[SUM_SEAT_SHARES + colour] / SHARES_IN_A_WIN;
    result_set(seats, colour_letter(colour),
               with_share(row, has_scores
                                   ? luckless_interval(totals->scores, COLOURS, (size_t)colour)
                                   : share_interval(wins, (double)sums[SUM_PLAYED])));
  }
}

static void add_moves(const Totals *totals, json_t *result) {
  json_t *rows = result_list(result, "moves"), *move;
  size_t index;
  json_array_foreach (json_object_get(totals->job, "moves"), index, move) {
    const Score *score = &totals->scores[index];
    json_t *row = json_pack("{s:O,s:o}", "move", move, "games", json_count(score_games(score)));
    result_append(
        rows, with_share(row, takes_luck_off(totals)
                                  ? luckless_interval(totals->scores, totals->score_total, index)
                                  : score_interval(score)));
  }
}

static void add_rating(const Totals *totals, json_t *result) {
  static const char *const VERDICTS[] = {[UNDECIDED] = NULL, "H0", "H1"};
  const json_t *bounds = json_object_get(totals->job, "sprt");
  Sprt sprt = {
      bounds,
      {json_number_value(json_array_get(bounds, 0)), json_number_value(json_array_get(bounds, 1))}};
  Rounds rounds = pairing_rounds(&totals->all);
  add_elo(result, rounds, true);
  result_text(result, "verdict", VERDICTS[sprt_decision(sprt, rounds)]);
  if (sprt.on)
    result_set(result, "sprt",
               json_pack("{s:f,s:f,s:f}", "elo0", sprt.elo[0], "elo1", sprt.elo[1], "llr",
                         sprt_log_ratio(sprt, rounds)));
}

/* An agent's share against another; null against itself, or with no game. */
static json_t *json_cell(const Totals *totals, int agent, int other) {
  if (agent == other) return json_null();
  int first = agent < other ? agent : other, second = agent + other - first;
  Standing standing = {0};
  standing_add(&standing,
               &totals->pairings[pairings_among(TOURNAMENT, (size_t)second) + (size_t)first],
               agent == second);
  return standing.games > 0 ? json_real(standing.wins / standing.games) : json_null();
}

static void add_ranking(const Totals *totals, json_t *result) {
  json_t *ranking = result_list(result, "ranking"), *table = result_list(result, "table");
  int order[MAX_ENTRANTS];
  for (int agent = 0; agent < totals->agent_total; agent++) {
    json_t *row = json_agent(totals, agent);
    add_elo(row, standing_in(totals, agent).rounds, false);
    int rank = agent;
    for (; rank > 0 && field_number(json_array_get(ranking, (size_t)rank - 1), "share") <
                           field_number(row, "share");
         rank--)
      order[rank] = order[rank - 1];
    order[rank] = agent;
    json_array_insert_new(ranking, (size_t)rank, row);
  }
  for (int rank = 0; rank < totals->agent_total; rank++) {
    json_t *cells = json_array();
    for (int other = 0; other < totals->agent_total; other++)
      result_append(cells, json_cell(totals, order[rank], order[other]));
    result_append(table, cells);
  }
}

static void add_endings(const Count *sums, const Ending *names, json_t *result) {
  json_t *endings = result_object(result, "endings");
  Count forfeits = 0;
  for (int place = 0; place < COLOURS; place++) forfeits += sums[SUM_FORFEITS + place];
  Count others = sums[SUM_PLAYED] - sums[SUM_ENDINGS] - forfeits;
  for (int ending = 1; names[ending].name; ending++) {
    Count ended = SUM_ENDINGS + ending < SUM_TURNS ? sums[SUM_ENDINGS + ending] : others;
    result_count(endings, names[ending].name, ended);
    others -= ended;
  }
  result_count(endings, REASON_CUT, sums[SUM_ENDINGS]);
  if (forfeits) result_count(endings, REASON_FORFEIT, forfeits);
}

static void add_turns(const Count *sums, const json_t *list, json_t *result) {
  size_t peaks = json_array_size(list) - SERIES_PEAKS;
  double games = fmax(1, (double)sums[SUM_PLAYED]), mean = (double)sums[SUM_TURNS] / games;
  double deviation = sqrt(fmax(0, (double)sums[SUM_TURNS_SQUARED] / games - mean * mean));
  result_set(result, "turns",
             json_pack("{s:f,s:f,s:o,s:o}", "mean", mean, "deviation", deviation, "shortest",
                       json_count(sums[SUM_PLAYED] ? MAX_TURNS - sum_at(list, peaks) : 0),
                       "longest", json_count(sum_at(list, peaks + 1))));
}

static void fill_result(const Totals *totals, const json_t *sums, const Position *start,
                        json_t *result) {
  bool by_move = json_object_get(totals->job, "moves");
  result_count(result, "games",
               by_move ? score_games(&totals->scores[totals->score_total - 1])
                       : totals->all.of[SUM_PLAYED]);
  if (by_move) result_text(result, "side", colour_letter(start->turn.side));
  if (by_move) add_moves(totals, result);
  json_t *agents = totals->kind == MATCH ? result_list(result, "agents") : NULL;
  for (int agent = 0; agents && agent < totals->agent_total; agent++)
    result_append(agents, json_agent(totals, agent));
  if (totals->kind == TOURNAMENT) add_ranking(totals, result);
  if (totals->kind != ROLLOUT && totals->agent_total == 2) add_rating(totals, result);
  add_seats(totals, start->players, result);
  add_endings(totals->all.of, variant_of(start)->endings, result);
  add_turns(totals->all.of, sums, result);
  result_count(result, "seed", field_count(totals->job, "seed"));
}

bool finish_series(const json_t *job, const json_t *sums, json_t *result, Error *error) {
  Position start;
  if (!field_position(job, &start, error)) return false;
  const char *command = field_text(job, "command");
  SeriesKind kind = strcmp(command, "match") == 0     ? MATCH
                    : strcmp(command, "rollout") == 0 ? ROLLOUT
                                                      : TOURNAMENT;
  size_t agents = json_array_size(json_object_get(job, "agents")),
         moves = json_array_size(json_object_get(job, "moves"));
  if (kind == TOURNAMENT ? agents < 2 || agents > MAX_ENTRANTS
                         : agents != (size_t)bits_count(start.players))
    return fail(error, ERROR_MALFORMED, "this job has the wrong number of agents");
  Totals totals = {job, kind, (int)agents, pairings_among(kind, agents), moves ? moves : COLOURS};
  totals.pairings = calloc(totals.pairing_total, sizeof *totals.pairings);
  totals.scores = calloc(totals.score_total, sizeof *totals.scores);
  bool has_memory = totals.pairings && totals.scores;
  if (has_memory) {
    read_sums(&totals, sums);
    fill_result(&totals, sums, &start, result);
  }
  free(totals.pairings);
  free(totals.scores);
  return has_memory || fail_memory(error);
}
