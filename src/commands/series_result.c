#include "commands/series_result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "session/shards.h"

/* Format 1 has room for all but one of the endings. The last has the games that are left. */
enum { ENDINGS_SUMMED = MAX_ENDINGS - 1 };

/* The places of the sums. Any scores follow them, and then the peaks: MAX_TURNS less the length of
   the shortest game, and the length of the longest. */
enum {
  GAMES,
  SEAT_SHARES,
  AGENT_SHARES = SEAT_SHARES + COLOURS,
  ENDED = AGENT_SHARES + COLOURS,
  TURNS = ENDED + ENDINGS_SUMMED,
  TURNS_SQUARED,
  SCORES,
};

json_t *series_sums(const Results *results, size_t score_total) {
  Count sums[SCORES] = {
      [GAMES] = results->games, [TURNS] = results->turns, [TURNS_SQUARED] = results->turns_squared};
  for (int i = 0; i < COLOURS; i++) {
    sums[SEAT_SHARES + i] = results->seat_shares[i];
    sums[AGENT_SHARES + i] = results->agent_shares[i];
  }
  for (int i = 0; i < ENDINGS_SUMMED; i++) sums[ENDED + i] = results->endings[i];
  json_t *list = json_array();
  for (int i = 0; i < SCORES; i++) result_append(list, json_count(sums[i]));
  for (size_t score = 0; score < score_total; score++)
    for (int i = 0; i < 2 * SCORE_SUMS; i++)
      result_append(list,
                    json_count(results->scores[score].halves[i / SCORE_SUMS][i % SCORE_SUMS]));
  result_append(list, json_count(results->games ? MAX_TURNS - results->shortest : 0));
  result_append(list, json_count(results->longest));
  return list;
}

/* The caller frees them. */
static Score *read_scores(const json_t *sums, size_t total) {
  Score *scores = calloc(total, sizeof *scores);
  size_t place = SCORES;
  for (Score *score = scores; scores && score < scores + total; score++)
    for (int i = 0; i < 2 * SCORE_SUMS; i++)
      score->halves[i / SCORE_SUMS][i % SCORE_SUMS] = sum_at(sums, place++);
  return scores;
}

static Interval share_at(const json_t *sums, size_t place) {
  return share_interval((double)sum_at(sums, place) / SHARES_IN_A_WIN, (double)sum_at(sums, GAMES));
}

static json_t *with_share(json_t *row, Interval interval) {
  result_set(row, "share", json_real(interval.share));
  result_set(row, "low", json_real(interval.low));
  result_set(row, "high", json_real(interval.high));
  return row;
}

static json_t *json_player(const json_t *job, size_t player) {
  json_t *row =
      json_pack("{s:O?}", "agent", json_array_get(json_object_get(job, "agents"), player));
  json_t *evaluation = json_array_get(json_object_get(job, "evals"), player);
  if (json_is_string(evaluation)) result_set(row, "eval", json_incref(evaluation));
  return row;
}

static void add_players(const json_t *job, const json_t *sums, const Score *scores,
                        ColourSet players, json_t *result) {
  bool is_match = strcmp(field_text(job, "command"), "match") == 0;
  json_t *agents = is_match ? result_list(result, "agents") : NULL,
         *seats = result_object(result, "seats");
  size_t player = 0;
  FOR_EACH_BIT (colour, players) {
    if (is_match)
      result_append(agents,
                    with_share(json_player(job, player), share_at(sums, AGENT_SHARES + player)));
    bool has_score = json_object_get(job, "luck") && !json_object_get(job, "moves");
    result_set(seats, colour_letter(colour),
               with_share(is_match ? json_pack("{s:n}", "agent") : json_player(job, player),
                          has_score ? luckless_interval(scores, COLOURS, (size_t)colour)
                                    : share_at(sums, SEAT_SHARES + (size_t)colour)));
    player++;
  }
}

static void add_moves(const json_t *job, const Score *scores, json_t *result) {
  json_t *rows = result_list(result, "moves"), *moves = json_object_get(job, "moves"), *move;
  size_t index;
  json_array_foreach (moves, index, move)
    result_append(rows, with_share(json_pack("{s:O,s:o}", "move", move, "games",
                                             json_count(score_games(&scores[index]))),
                                   json_object_get(job, "luck")
                                       ? luckless_interval(scores, json_array_size(moves), index)
                                       : score_interval(&scores[index])));
}

static void add_endings(const json_t *sums, const Ending *names, json_t *result) {
  json_t *endings = result_object(result, "endings");
  Count others = sum_at(sums, GAMES) - sum_at(sums, ENDED);
  for (size_t ending = 1; names[ending].name; ending++) {
    Count ended = ending < ENDINGS_SUMMED ? sum_at(sums, ENDED + ending) : others;
    result_count(endings, names[ending].name, ended);
    others -= ended;
  }
  result_count(endings, REASON_CUT, sum_at(sums, ENDED));
}

static void add_turns(const json_t *sums, json_t *result) {
  size_t peaks = json_array_size(sums) - SERIES_PEAKS;
  double games = fmax(1, (double)sum_at(sums, GAMES)), mean = (double)sum_at(sums, TURNS) / games;
  double deviation = sqrt(fmax(0, (double)sum_at(sums, TURNS_SQUARED) / games - mean * mean));
  result_set(result, "turns",
             json_pack("{s:f,s:f,s:o,s:o}", "mean", mean, "deviation", deviation, "shortest",
                       json_count(sum_at(sums, GAMES) ? MAX_TURNS - sum_at(sums, peaks) : 0),
                       "longest", json_count(sum_at(sums, peaks + 1))));
}

bool finish_series(const json_t *job, const json_t *sums, json_t *result, Error *error) {
  Position start;
  if (!field_position(job, &start, error)) return false;
  size_t moves = json_array_size(json_object_get(job, "moves"));
  Score *scores = read_scores(sums, moves ? moves : COLOURS);
  if (!scores) return fail_memory(error);
  result_count(result, "games", moves ? score_games(&scores[moves - 1]) : sum_at(sums, GAMES));
  if (moves) {
    result_text(result, "side", colour_letter(start.turn.side));
    add_moves(job, scores, result);
  }
  add_players(job, sums, scores, start.players, result);
  free(scores);
  add_endings(sums, variant_of(&start)->endings, result);
  add_turns(sums, result);
  result_count(result, "seed", field_count(job, "seed"));
  return true;
}

static void render_share(const View *view, int width, const char *label, const json_t *row) {
  fprintf(view->out, "%-*s %5.1f%%  %5.1f%% to %5.1f%%", width, label,
          100 * field_number(row, "share"), 100 * field_number(row, "low"),
          100 * field_number(row, "high"));
  view_line(view, *field_text(row, "agent") ? "  " : "", field_text(row, "agent"));
}

static void render_moves(const View *view, const json_t *result) {
  size_t index;
  json_t *row;
  fprintf(view->out, "%s game%s of each move, for %s (seed %s)\n%-18s %6s    95%% interval\n",
          count_text(field_count(result, "games")).text,
          field_count(result, "games") == 1 ? "" : "s",
          letter_colour_name(field_text(result, "side")),
          count_text(field_count(result, "seed")).text, "move", "share");
  json_array_foreach (json_object_get(result, "moves"), index, row)
    render_share(view, 18, field_text(row, "move"), row);
}

static void render_players(const View *view, const json_t *result) {
  const json_t *turns = json_object_get(result, "turns");
  const char *key, *separator = "endings: ";
  size_t index;
  json_t *row;
  fprintf(view->out, "%s game%s (seed %s)\n%14s  %s\n",
          count_text(field_count(result, "games")).text,
          field_count(result, "games") == 1 ? "" : "s",
          count_text(field_count(result, "seed")).text, "share", "  95% interval");
  json_array_foreach (json_object_get(result, "agents"), index, row) {
    ShortText label;
    snprintf(label.text, sizeof label.text, "agent %d", (int)index + 1);
    render_share(view, 7, label.text, row);
  }
  json_object_foreach (json_object_get(result, "seats"), key, row)
    render_share(view, 7, letter_colour_name(key), row);
  json_object_foreach (json_object_get(result, "endings"), key, row) {
    if (!count_of_json(row)) continue;
    fprintf(view->out, "%s%s %s", separator, key, count_text(count_of_json(row)).text);
    separator = ", ";
  }
  fprintf(view->out, "\nturns: mean %.1f, deviation %.1f, from %.0f to %.0f\n",
          field_number(turns, "mean"), field_number(turns, "deviation"),
          field_number(turns, "shortest"), field_number(turns, "longest"));
}

void render_series(const View *view, const Call *call) {
  (json_object_get(call->result, "moves") ? render_moves : render_players)(view, call->result);
}
