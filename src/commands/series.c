/* rollout and match. */
#include <math.h>
#include <string.h>

#include "commands/families.h"
#include "commands/files.h"
#include "session/saving.h"
#include "session/shards.h"
#include "stolb/play/playout.h"

/* Format 1 has room for all but one of the endings. The last has the games that are left. */
enum { DEFAULT_TURNS = 1000, ENDINGS_SUMMED = MAX_ENDINGS - 1 };

/* The places of the sums. The shortest game is kept as MAX_TURNS less its length, to be a peak. */
enum {
  GAMES,
  SEAT_SHARES,
  AGENT_SHARES = SEAT_SHARES + COLOURS,
  ENDED = AGENT_SHARES + COLOURS,
  TURNS = ENDED + ENDINGS_SUMMED,
  TURNS_SQUARED,
  BREVITY,
  LONGEST,
  SUMS,
  PEAKS = SUMS - BREVITY
};

typedef struct Recorder {
  const Series *series;
  Saver saver;
  bool failed;
} Recorder;

static bool record_game(void *host, const Played *played, Error *error) {
  Recorder *recorder = host;
  Game *game = series_record(recorder->series, played, error);
  bool recorded =
      game && game_write(recorder->saver.out, game, error) &&
      (!ferror(recorder->saver.out) || fail_system(error, "write", recorder->saver.target.name));
  game_release(game);
  recorder->failed = !recorded;
  return recorded;
}

static json_t *sums_of(const Results *results) {
  Count sums[SUMS] = {[GAMES] = results->games,
                      [TURNS] = results->turns,
                      [TURNS_SQUARED] = results->turns_squared,
                      [BREVITY] = results->games ? MAX_TURNS - results->shortest : 0,
                      [LONGEST] = results->longest};
  for (int i = 0; i < COLOURS; i++) {
    sums[SEAT_SHARES + i] = results->seat_shares[i];
    sums[AGENT_SHARES + i] = results->agent_shares[i];
  }
  for (int i = 0; i < ENDINGS_SUMMED; i++) sums[ENDED + i] = results->endings[i];
  json_t *list = json_array();
  for (int i = 0; i < SUMS; i++) result_append(list, json_count(sums[i]));
  return list;
}

/* The series has its agents already. */
static bool play_series(Call *call, Series *series) {
  double started = clock_seconds();
  const Position start = call->session->position;
  const char *file = call_option(call, "save");
  uint64_t turns = DEFAULT_TURNS;
  Recorder recorder = {.series = series};
  Results results;
  series->seed = call->session->seed;
  if (!call_number(call, (Range){"seed", 0, UINT64_MAX, false}, &series->seed) ||
      !number_parse(call->words[0], (Range){"the number of games", 1, UINT64_C(1) << 48, false},
                    &series->games, call->error) ||
      !call_number(call, (Range){"turns", 1, MAX_TURNS, true}, &turns) ||
      !call_shard(call, &series->shard) ||
      (file && !call_open_saver(call, file, ".stolb", &recorder.saver)))
    return false;
  series->start = &start;

  series->most_turns = (uint32_t)turns;
  series->record = file ? record_game : NULL;
  series->host = &recorder;
  bool played = series_play(series, &call->session->control, &results, call->error);
  /* The games that were finished are worth keeping, whatever stopped the others. */
  bool worth_keeping = played || (results.games > 0 && !recorder.failed);
  if (file && !session_close_saver(call->session, &recorder.saver, worth_keeping, call->error))
    return false;
  call->partial = !played && results.games > 0 && call->error->kind == ERROR_INTERRUPTED;
  if (!played && !call->partial) return false;
  json_t *job = call_job(call), *agents = result_list(job, "agents");
  for (int i = 0; i < bits_count(start.players); i++)
    result_append(agents, json_string(agent_text(&series->agents[i]).text));
  result_count(job, "games", series->games);
  result_count(job, "turns", turns);
  result_count(job, "seed", series->seed);
  /* Another release may have another evaluation, and so play other games. */
  result_text(job, "version", STOLB_VERSION);
  return call_finish(call, series->shard, job, sums_of(&results), started) && played;
}

static bool run_rollout(Call *call) {
  ColourSet players = call->session->position.players;
  const char *common = call_option(call, "agent");
  Series series = {0};
  Agent *agent = series.agents;
  if (!call_needs_moves(call)) return false;
  for (Colour colour = 0; colour < COLOURS; colour++) {
    const char *own = call_option(call, colour_letter(colour));
    if (own && !call_needs_player(call, colour)) return false;
    if (bits_have(players, colour) && !agent_parse(own      ? own
                                                   : common ? common
                                                            : "greedy",
                                                   call->session->plugins, agent++, call->error))
      return false;
  }
  return play_series(call, &series);
}

static bool run_match(Call *call) {
  int players = bits_count(call->session->position.players);
  Series series = {.rotate = true};
  if (!call_needs_moves(call)) return false;
  if (call->word_count - 1 != players)
    return fail(call->error, ERROR_USAGE,
                "a match needs one agent for each player: %d here, not %d", players,
                call->word_count - 1);
  for (int i = 0; i < players; i++)
    if (!agent_parse(call->words[i + 1], call->session->plugins, &series.agents[i], call->error))
      return false;
  return play_series(call, &series);
}

static json_t *json_share(const json_t *agent, const json_t *sums, size_t place) {
  Interval interval =
      share_interval((double)sum_at(sums, place) / SHARES_IN_A_WIN, (double)sum_at(sums, GAMES));
  return json_pack("{s:O?,s:f,s:f,s:f}", "agent", agent, "share", interval.share, "low",
                   interval.low, "high", interval.high);
}

static bool finish_series(const json_t *job, const json_t *sums, json_t *result, Error *error) {
  Position start;
  if (!field_position(job, &start, error)) return false;
  const json_t *agents = json_object_get(job, "agents");
  bool is_match = strcmp(field_text(job, "command"), "match") == 0;
  result_count(result, "games", sum_at(sums, GAMES));
  json_t *by_agent = is_match ? result_list(result, "agents") : NULL,
         *seats = result_object(result, "seats");
  size_t player = 0;
  FOR_EACH_BIT (colour, start.players) {
    const json_t *agent = json_array_get(agents, player);
    if (is_match) result_append(by_agent, json_share(agent, sums, AGENT_SHARES + player));
    result_set(seats, colour_letter(colour),
               json_share(is_match ? NULL : agent, sums, SEAT_SHARES + (size_t)colour));
    player++;
  }
  json_t *endings = result_object(result, "endings");
  const Ending *names = variant_of(&start)->endings;
  Count others = sum_at(sums, GAMES) - sum_at(sums, ENDED);
  for (size_t ending = 1; names[ending].name; ending++) {
    Count ended = ending < ENDINGS_SUMMED ? sum_at(sums, ENDED + ending) : others;
    result_count(endings, names[ending].name, ended);
    others -= ended;
  }
  result_count(endings, REASON_CUT, sum_at(sums, ENDED));
  double games = fmax(1, (double)sum_at(sums, GAMES)), mean = (double)sum_at(sums, TURNS) / games;
  double deviation = sqrt(fmax(0, (double)sum_at(sums, TURNS_SQUARED) / games - mean * mean));
  result_set(result, "turns",
             json_pack("{s:f,s:f,s:o,s:o}", "mean", mean, "deviation", deviation, "shortest",
                       json_count(sum_at(sums, GAMES) ? MAX_TURNS - sum_at(sums, BREVITY) : 0),
                       "longest", json_count(sum_at(sums, LONGEST))));
  result_count(result, "seed", field_count(job, "seed"));
  return true;
}

static void render_share(const View *view, const char *label, const json_t *row) {
  fprintf(view->out, "%-7s %5.1f%%  %5.1f%% to %5.1f%%", label, 100 * field_number(row, "share"),
          100 * field_number(row, "low"), 100 * field_number(row, "high"));
  view_line(view, *field_text(row, "agent") ? "  " : "", field_text(row, "agent"));
}

static void render_series(const View *view, const Call *call) {
  const json_t *result = call->result, *turns = json_object_get(result, "turns");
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
    render_share(view, label.text, row);
  }
  json_object_foreach (json_object_get(result, "seats"), key, row)
    render_share(view, letter_colour_name(key), row);
  json_object_foreach (json_object_get(result, "endings"), key, row) {
    if (!count_of_json(row)) continue;
    fprintf(view->out, "%s%s %s", separator, key, count_text(count_of_json(row)).text);
    separator = ", ";
  }
  fprintf(view->out, "\nturns: mean %.1f, deviation %.1f, from %.0f to %.0f\n",
          field_number(turns, "mean"), field_number(turns, "deviation"),
          field_number(turns, "shortest"), field_number(turns, "longest"));
}

const Command SERIES_COMMANDS[] = {
    {"rollout",
     "GAMES [agent=AGENT] [w=AGENT] [r=AGENT] [b=AGENT] [g=AGENT] [turns=N] [seed=N] [save=FILE] "
     "[replace=on|off] [shard=I/K]",
     1, 1, run_rollout, render_series,
     .brief = "games seats.w.share seats.r.share seats.b.share seats.g.share turns.mean",
     .finish = finish_series, .peaks = PEAKS, .summary = "play the position out many times",
     .details = "Every seat is played by greedy, unless agent= or the seat's own option says "
                "otherwise. A game still going after turns= more turns, 1000 by default, is cut, "
                "and the score decides it; in Tavreli it is shared. A shared win is split evenly.",
     .examples = "rollout 200\nrollout 20 agent=random w=search,depth=1 turns=100"},
    {"match", "GAMES AGENT AGENT... [turns=N] [seed=N] [save=FILE] [replace=on|off] [shard=I/K]", 2,
     MANY, run_match, render_series,
     .brief = "games agents.1.share agents.2.share agents.3.share agents.4.share turns.mean",
     .finish = finish_series, .peaks = PEAKS,
     .summary = "play agents against each other, rotating the seats",
     .details = "Give one agent for each player. The agents move on a seat each game, and a full "
                "round of games has the same dice. save= writes the games to a .stolb file. Ctrl-C "
                "keeps the games that are finished.",
     .examples = "rules duel\nmatch 20 search,depth=1 greedy save=match.stolb"},
    {0},
};
