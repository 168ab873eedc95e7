/* rollout and match. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/families.h"
#include "commands/files.h"
#include "commands/series_result.h"
#include "session/saving.h"
#include "session/shards.h"
#include "stolb/base/array.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

enum { DEFAULT_TURNS = 1000 };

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

/* The series has its agents already. */
static bool read_series(Call *call, Series *series) {
  uint64_t turns = DEFAULT_TURNS;
  bool luck = true;
  series->seed = call->session->seed;
  if (!call_number(call, (Range){"seed", 0, UINT64_MAX, false}, &series->seed) ||
      !number_parse(call->words[0], (Range){"the number of games", 1, UINT64_C(1) << 48, false},
                    &series->games, call->error) ||
      !call_number(call, (Range){"turns", 1, MAX_TURNS, true}, &turns) ||
      !call_shard(call, &series->shard) || !call_switch(call, "luck", &luck))
    return false;
  series->most_turns = (uint32_t)turns;
  series->counts_luck = !luck;
  return luck || series->start->rules.dice.count || fail_diceless(call->error) ||
         fail_at(call->error, "luck=off");
}

static bool add_move(Call *call, const char *text, MoveList *moves) {
  Move move;
  if (!move_parse(text, &call->session->position, &move, call->error) ||
      !array_grow(moves, call->error))
    return false;
  for (size_t i = 0; i < moves->size; i++)
    if (move_equal(moves->items[i], move))
      return fail(call->error, ERROR_USAGE, "moves= has %s twice", excerpt(text).text);
  moves->items[moves->size++] = move;
  return true;
}

static bool read_moves(Call *call, MoveList *moves) {
  const char *text = call_option(call, "moves");
  if (!text) return true;
  char *copy = strdup(text), *rest;
  bool read = copy || fail_memory(call->error);
  for (char *word = read ? strtok_r(copy, ",", &rest) : NULL; read && word;
       word = strtok_r(NULL, ",", &rest))
    read = add_move(call, text_trim(word), moves);
  free(copy);
  return read && (moves->size || fail_usage(call, "moves= names no move"));
}

/* A net file is named by its checksum too, so that shards with different weights do not merge. */
static void describe_agents(json_t *job, const Series *series) {
  json_t *agents = result_list(job, "agents"), *evaluations = result_list(job, "evals"),
         *weights = result_list(job, "weights");
  for (int i = 0; i < bits_count(series->start->players); i++) {
    const Agent *agent = &series->agents[i];
    const NetImage *net = agent_net(agent, series->start);
    result_append(agents, json_text(agent_text(agent).text));
    result_append(evaluations, json_text(agent_evaluation(agent, series->start)));
    result_append(weights, net ? json_sprintf("%016" PRIx64, net->checksum) : json_null());
  }
}

static json_t *describe_job(const Call *call, const Series *series) {
  const MoveList *moves = &series->first_moves;
  json_t *job = call_job(call), *texts = moves->size ? result_list(job, "moves") : NULL;
  for (size_t i = 0; i < moves->size; i++)
    result_append(texts, json_string(move_text(series->start, moves->items[i]).text));
  describe_agents(job, series);
  result_count(job, "games", series->games);
  result_count(job, "turns", series->most_turns);
  result_count(job, "seed", series->seed);
  if (series->random_moves) result_count(job, "random", series->random_moves);
  if (series->counts_luck) result_set(job, "luck", json_false());
  /* Another release may have another evaluation, and so play other games. */
  result_text(job, "version", STOLB_VERSION);
  return job;
}

static bool play_and_finish(Call *call, Series series, Results results, size_t score_total) {
  double started = clock_seconds();
  const char *file = call_option(call, "save");
  Recorder recorder = {.series = &series};
  if (file && !call_open_saver(call, file, ".stolb", &recorder.saver)) return false;
  series.record = file ? record_game : NULL;
  series.host = &recorder;
  bool played = series_play(&series, &call->session->control, &results, call->error);
  /* The games that were finished are worth keeping, whatever stopped the others. */
  bool worth_keeping = played || (results.games > 0 && !recorder.failed);
  if (file && !session_close_saver(call->session, &recorder.saver, worth_keeping, call->error))
    return false;
  call->partial = !played && results.games > 0 && call->error->kind == ERROR_INTERRUPTED;
  if (!played && !call->partial) return false;
  return call_finish(call, series.shard, describe_job(call, &series),
                     series_sums(&results, score_total), started) &&
         played;
}

static bool play_series(Call *call, Series series) {
  const Position start = call->session->position;
  series.start = &start;
  bool read = read_series(call, &series) && read_moves(call, &series.first_moves);
  size_t scores = series.first_moves.size ? series.first_moves.size
                  : series.counts_luck    ? COLOURS
                                          : 0;
  Results results = {.scores = scores ? calloc(scores, sizeof(Score)) : NULL};
  bool played = read && (results.scores || !scores || fail_memory(call->error)) &&
                play_and_finish(call, series, results, scores);
  free(results.scores);
  free(series.first_moves.items);
  return played;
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
    if (bits_have(players, colour) && !call_parse_agent(call,
                                                        own      ? own
                                                        : common ? common
                                                                 : "greedy",
                                                        agent++))
      return false;
  }
  return play_series(call, series);
}

static bool run_match(Call *call) {
  int players = bits_count(call->session->position.players);
  uint64_t opening = usual_random_moves(&call->session->position);
  if (!call_needs_moves(call) || !call_number(call, (Range){"random", 0, 1000, false}, &opening))
    return false;
  Series series = {.rotate = true, .random_moves = (uint32_t)opening};
  if (call->word_count - 1 != players)
    return fail(call->error, ERROR_USAGE,
                "a match needs one agent for each player: %d here, not %d", players,
                call->word_count - 1);
  for (int i = 0; i < players; i++)
    if (!call_parse_agent(call, call->words[i + 1], &series.agents[i])) return false;
  return play_series(call, series);
}

const Command SERIES_COMMANDS[] = {
    {"rollout",
     "GAMES [agent=AGENT] [w=AGENT] [r=AGENT] [b=AGENT] [g=AGENT] [turns=N] [seed=N] [save=FILE] "
     "[replace=on|off] [shard=I/K] [moves=MOVE,MOVE...] [luck=on|off]",
     1, 1, run_rollout, render_series,
     .brief = "games moves.1.share moves.2.share moves.3.share moves.4.share seats.w.share "
              "seats.r.share seats.b.share seats.g.share turns.mean",
     .finish = finish_series, .peaks = SERIES_PEAKS, .summary = "play the position out many times",
     .details = "Every seat is played by greedy, unless agent= or the seat's own option says "
                "otherwise. A game still going after turns= more turns, 1000 by default, is cut, "
                "and the score decides it; in Tavreli it is shared. A shared win is split evenly. "
                "moves= plays each of those moves out on the same dice. luck=off takes the luck of "
                "each roll off the result, which narrows the intervals.",
     .examples = "rollout 200\nrollout 20 agent=random w=search,depth=1 turns=100\nrollout 20 "
                 "moves=Nb1-c3,Qb1-b7 luck=off"},
    {"match",
     "GAMES AGENT AGENT... [turns=N] [seed=N] [save=FILE] [replace=on|off] [shard=I/K] [random=N]",
     2, MANY, run_match, render_series,
     .brief = "games agents.1.share agents.2.share agents.3.share agents.4.share turns.mean",
     .finish = finish_series, .peaks = SERIES_PEAKS,
     .summary = "play agents against each other, rotating the seats",
     .details =
         "Give one agent for each player. The agents move on a seat each game, and a full "
         "round of games has the same dice. random= opens each round with so many random moves; "
         "without dice, 4 by default. save= writes the games to a .stolb file. Ctrl-C "
         "keeps the games that are finished.",
     .examples = "rules duel\nmatch 20 search,depth=1 greedy save=match.stolb"},
    {0},
};
