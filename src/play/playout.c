#include "stolb/play/playout.h"

#include <stdlib.h>

#include "play/luck.h"
#include "stolb/base/array.h"
#include "stolb/base/pool.h"
#include "stolb/base/words.h"
#include "stolb/record/verdict.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* Recorded games wait in memory for their turn, this many at a time. */
enum { GAMES_IN_A_BATCH = 512, MOVES_BETWEEN_POLLS = 64 };

typedef struct Round {
  const Series *series;
  uint64_t first_task;
  Played *games; /* one for each task, or NULL */
  Results *results;
} Round;

/* A game under way. */
typedef struct Playout {
  const Series *series;
  const Control *control;
  Played *game;
  Position position;
  History history;
  Ranking ranking; /* for the luck */
  double luck[COLOURS];
  Rng dice, choices; /* the dice also make a round's random opening */
} Playout;

/* One move deep, by the best evaluation that there is for these agents. */
static bool rate_moves(Playout *playout, const Agent *agent, Error *error) {
  const Position *position = &playout->position;
  const NetImage *net = agent_net(&(Agent){AGENT_SEARCH, .net = agent->net}, position);
  SearchJob job = {
      position,     NULL, agent_team(agent, position), {.depth = 1}, {net ? net_of(net) : NULL},
      .exact = true};
  FOR_EACH_BIT (colour, position->players)
    if (agent_picks_at_random(&playout->series->agents[playout->game->agent_at[colour]]))
      job.evaluation.greedy |= 1U << colour;
  return ranking_list(&playout->ranking, position, error) &&
         search_rank(&job, playout->control, &playout->ranking, error) &&
         !playout->ranking.interrupted;
}

static bool choose_move(Playout *playout, uint32_t moves, Move *move, Error *error) {
  const Series *series = playout->series;
  Position *position = &playout->position;
  bool opening = moves < series->random_moves;
  const Agent *agent = opening ? &(Agent){AGENT_RANDOM}
                               : &series->agents[playout->game->agent_at[position->turn.side]];
  if ((moves % MOVES_BETWEEN_POLLS == 0 || agent->kind >= AGENT_SEARCH) &&
      !control_proceed(playout->control, 0, error))
    return false;
  if (moves == 0 && series->first_moves.size) {
    *move = series->first_moves.items[playout->game->first_move];
    return true;
  }
  if (series->counts_luck && !rate_moves(playout, agent, error)) return false;
  Rating mean =
      series->counts_luck ? luck_expected(&playout->ranking, agent, position) : (Rating){0};
  if (!position->turn.roll) position->turn.roll = dice_throw(&position->rules.dice, &playout->dice);
  if (!agent_choose(agent, position, &playout->history,
                    opening ? &playout->dice : &playout->choices, playout->control, move, error))
    return false;
  if (!series->counts_luck) return true;
  const Rating *realised = luck_realised(&playout->ranking, agent, *move);
  for (Colour colour = 0; colour < COLOURS; colour++)
    playout->luck[colour] += realised->chances[colour] - mean.chances[colour];
  return true;
}

static void begin_game(Playout *playout, Played *game) {
  const Series *series = playout->series;
  playout->game = game;
  playout->position = *series->start;
  playout->history.size = 0;
  uint64_t players = (uint64_t)bits_count(series->start->players),
           seat = series->rotate ? players - game->number % players : 0;
  FOR_EACH_BIT (colour, series->start->players) {
    game->agent_at[colour] = (uint8_t)(seat++ % players);
    playout->luck[colour] = 0;
  }
  playout->dice =
      rng_stream(series->seed, 2 * (series->rotate ? game->number / players : game->number));
  playout->choices = rng_stream(series->seed, 2 * game->number + 1);
}

static bool play_game(Playout *playout, Played *game, Error *error) {
  Position *position = &playout->position;
  History *history = &playout->history;
  begin_game(playout, game);
  for (uint32_t moves = 0;
       position_has_moves(position) && game->turns < playout->series->most_turns &&
       !history_outcome(history, position).ending;
       moves++) {
    Move move;
    if (!choose_move(playout, moves, &move, error) || !history_add(history, position, error))
      return false;
    position_play(position, move);
    game->turns += !position->turn.roll;
    if (!playout->series->record) continue;
    if (!array_grow(&game->moves, error)) return false;
    game->moves.items[game->moves.size++] = move;
  }
  game->outcome = position_outcome(position);
  if (!game->outcome.ending) game->outcome = history_outcome(history, position);
  if (!game->outcome.ending) game->outcome.winners = position_leaders(position);
  game->finished = true;
  return true;
}

static void add_scores(Score *scores, const Playout *playout) {
  const Played *game = playout->game;
  bool by_move = playout->series->first_moves.size;
  for (Colour colour = 0; colour < COLOURS; colour++)
    if (!by_move || colour == playout->series->start->turn.side)
      score_add(&scores[by_move ? game->first_move : (size_t)colour], game->number,
                share_of(game->outcome.winners, colour), playout->luck[colour]);
}

static void add_game(Results *results, const Played *game) {
  FOR_EACH_BIT (colour, game->outcome.winners) {
    uint64_t shares = (uint64_t)(SHARES_IN_A_WIN / bits_count(game->outcome.winners));
    results->seat_shares[colour] += shares;
    results->agent_shares[game->agent_at[colour]] += shares;
  }
  results->endings[game->outcome.ending]++;
  results->turns += game->turns;
  results->turns_squared += (Count)game->turns * game->turns;
  if (results->games++ == 0 || game->turns < results->shortest) results->shortest = game->turns;
  if (game->turns > results->longest) results->longest = game->turns;
}

static uint64_t versions_of_a_game(const Series *series) {
  return series->first_moves.size ? series->first_moves.size : 1;
}

static bool play_claimed(Worker *worker, void *job, Error *error) {
  const Round *round = job;
  Control control = worker_control(worker);
  Playout playout = {round->series, &control};
  bool played = true;
  for (uint64_t task; worker_claim(worker, &task);) {
    Played unrecorded = {0}, *game = round->games ? &round->games[task] : &unrecorded;
    uint64_t place = round->first_task + task, versions = versions_of_a_game(round->series);
    game->number = shard_item(round->series->shard, place / versions);
    game->first_move = place % versions;
    played = play_game(&playout, game, error);
    if (!played) break;
    worker_lock(worker);
    add_game(round->results, game);
    if (round->results->scores) add_scores(round->results->scores, &playout);
    worker_unlock(worker);
  }
  free(playout.history.items);
  free(playout.ranking.items);
  return played;
}

static bool play_recorded(Round round, uint64_t tasks, const Control *control, Error *error) {
  round.games = calloc(tasks, sizeof *round.games);
  if (!round.games) return fail_memory(error);
  bool played = pool_run(control, tasks, play_claimed, &round, error);
  bool recorded = true;
  for (uint64_t i = 0; i < tasks; i++) {
    if (recorded && round.games[i].finished)
      recorded = round.series->record(round.series->host, &round.games[i], error);
    free(round.games[i].moves.items);
  }
  free(round.games);
  return played && recorded;
}

bool series_play(const Series *series, const Control *control, Results *results, Error *error) {
  Control usable = *control;
  for (int i = 0; i < COLOURS; i++)
    if (series->agents[i].plugin) usable.threads = 1;
  uint64_t tasks = shard_size(series->shard, series->games) * versions_of_a_game(series);
  Round round = {.series = series, .results = results};
  if (!series->record) return pool_run(&usable, tasks, play_claimed, &round, error);
  for (; round.first_task < tasks; round.first_task += GAMES_IN_A_BATCH) {
    uint64_t size =
        tasks - round.first_task < GAMES_IN_A_BATCH ? tasks - round.first_task : GAMES_IN_A_BATCH;
    Control part = control_span(&usable, (double)round.first_task / (double)tasks,
                                (double)(round.first_task + size) / (double)tasks);
    if (!play_recorded(round, size, &part, error)) return false;
  }
  return true;
}

static bool fill_record(Game *game, const Series *series, const Played *played, Error *error) {
  char id[160];
  const MoveList *firsts = &series->first_moves;
  snprintf(id, sizeof id, "seed %s game %s%s%s", count_text(series->seed).text,
           count_text(played->number + 1).text, firsts->size ? " after " : "",
           firsts->size ? move_text(series->start, firsts->items[played->first_move]).text : "");
  if (!game_set_tag(game, "Id", id, error)) return false;
  FOR_EACH_BIT (colour, series->start->players)
    if (!game_set_tag(game, colour_tag(colour),
                      agent_text(&series->agents[played->agent_at[colour]]).text, error))
      return false;
  NodeId node = ROOT;
  for (size_t i = 0; i < played->moves.size; i++)
    if (!game_add_move(game, node, ROOT, played->moves.items[i], &node, error)) return false;
  return played->outcome.ending ||
         game_conclude(game, node, REASON_CUT, played->outcome.winners, error);
}

Game *series_record(const Series *series, const Played *played, Error *error) {
  Game *game = game_new(series->start, error);
  if (!game || fill_record(game, series, played, error)) return game;
  game_release(game);
  return NULL;
}
