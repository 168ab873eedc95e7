/* Threads finish games in any order, but the games are counted in the order of their tasks. So a
   round's games come together, a test stops at the same round with any number of threads, and a
   series that is stopped has no gaps. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "play/playout.h"
#include "stolb/base/pool.h"

typedef enum Stage { PLAYING, FINISHED, SKIPPED } Stage;

typedef struct Slot {
  Stage stage;
  Played game;
} Slot;

typedef struct Tally {
  const Series *series;
  const Control *control;
  uint64_t recalled;    /* the tasks before those of the pool */
  pthread_mutex_t lock; /* guards all that follows */
  Results *results;
  LIST(Slot) waiting; /* by task, from the first that is not counted yet */
  uint64_t first_waiting;
  int round_shares, seat_shares[COLOURS]; /* the first agent's and the seats', in this round */
  bool decided, failed;
} Tally;

static void add_scores(Score *scores, const Series *series, const Played *game) {
  bool by_move = series->first_moves.size;
  for (Colour colour = 0; colour < COLOURS; colour++)
    if (!by_move || colour == game->start->turn.side)
      score_add(&scores[by_move ? game->first_move : (size_t)colour], game->number,
                share_of(game->outcome.winners, colour), game->luck[colour]);
}

/* Returns the first agent's shares. */
static int add_game(Count *sums, const Played *game) {
  int firsts = 0;
  FOR_EACH_BIT (colour, game->outcome.winners) {
    int shares = SHARES_IN_A_WIN / bits_count(game->outcome.winners);
    sums[SUM_SEAT_SHARES + colour] += shares;
    sums[SUM_AGENT_SHARES + game->place_at[colour]] += shares;
    firsts += game->place_at[colour] == 0 ? shares : 0;
  }
  if (game->fault)
    sums[SUM_FORFEITS + game->place_at[game->last_mover]]++;
  else if (game->lost_on_time)
    sums[SUM_TIME_LOSSES + game->place_at[game->last_mover]]++;
  else
    sums[sum_of_ending(game->outcome.ending)]++;
  FOR_EACH_BIT (colour, game->start->players) {
    sums[SUM_TIMED_MOVES + game->place_at[colour]] += game->thinking[colour].moves;
    sums[SUM_NANOSECONDS + game->place_at[colour]] += game->thinking[colour].nanoseconds;
    sums[SUM_LATE + game->place_at[colour]] += game->thinking[colour].late;
  }
  sums[SUM_SHARED] += bits_count(game->outcome.winners) > 1;
  sums[SUM_PLAYED]++;
  sums[SUM_TURNS] += game->turns;
  sums[SUM_TURNS_SQUARED] += (Count)game->turns * game->turns;
  return firsts;
}

static void count_game(Tally *tally, const Played *game) {
  const Series *series = tally->series;
  Results *results = tally->results;
  PairingSums *sums = &results->pairings[game->pairing];
  int shares = add_game(sums->of, game);
  if (results->scores) add_scores(results->scores, series, game);
  if (results->games++ == 0 || game->turns < results->shortest) results->shortest = game->turns;
  if (game->turns > results->longest) results->longest = game->turns;
  uint64_t size = games_in_a_round(series);
  FOR_EACH_BIT (colour, game->start->players) {
    int before = game->number % size ? tally->seat_shares[colour] : 0;
    int after = before + (int)lround(SHARES_IN_A_WIN * share_of(game->outcome.winners, colour));
    sums->of[SUM_SEAT_SQUARES + colour] += after * after - before * before;
    tally->seat_shares[colour] = after;
  }
  tally->round_shares = shares += game->number % size ? tally->round_shares : 0;
  if (game->number % size < size - 1) return;
  sums->of[SUM_ROUNDS]++;
  sums->of[SUM_ROUND_SHARES] += shares;
  sums->of[SUM_ROUND_SQUARES] += shares * shares;
  results->rounds.of[shares]++;
  tally->decided = sprt_decision(series_log_ratio(series, results));
}

static void discard(Played *game) {
  free(game->moves.items);
  free(game->fault);
}

/* Up to the first game that is still being played. */
static bool count_waiting(Tally *tally, Error *error) {
  const Series *series = tally->series;
  Slot *slots = tally->waiting.items;
  size_t taken = 0;
  bool observed = true;
  for (; taken < tally->waiting.size && slots[taken].stage != PLAYING; taken++) {
    Played *game = &slots[taken].game;
    if (slots[taken].stage == FINISHED && !tally->decided && !tally->failed) {
      count_game(tally, game);
      observed = !series->observe || series->observe(series->host, game, error);
      tally->failed = !observed;
    }
    discard(game);
  }
  if (taken) memmove(slots, slots + taken, (tally->waiting.size -= taken) * sizeof *slots);
  tally->first_waiting += taken;
  return observed;
}

/* Takes over the game. */
static bool hand_in(Tally *tally, uint64_t task, Slot *slot, Error *error) {
  size_t place = task - tally->first_waiting;
  if (!array_make_room(&tally->waiting, place + 1, error)) {
    discard(&slot->game);
    return false;
  }
  while (tally->waiting.size <= place) tally->waiting.items[tally->waiting.size++] = (Slot){0};
  tally->waiting.items[place] = *slot;
  return count_waiting(tally, error) && (!tally->decided || fail_interrupted(error));
}

/* The pairings, or the first moves, take turns. So a series that is stopped is still even. */
static uint64_t versions_of_a_round(const Series *series) {
  return series->first_moves.size ? series->first_moves.size : series_pairings(series);
}

static Played game_of_task(const Series *series, uint64_t task) {
  uint64_t size = games_in_a_round(series), versions = versions_of_a_round(series);
  Played game = {shard_item(series->shard, task / size / versions) * size + task % size};
  *(series->first_moves.size ? &game.first_move : &game.pairing) = task / size % versions;
  return game;
}

static bool play_claimed(Worker *worker, void *job, Error *error) {
  Tally *tally = job;
  Control control = worker_control(worker);
  Playout playout = {tally->series, &control};
  bool played = true;
  for (uint64_t task; played && worker_claim(worker, &task);) {
    task += tally->recalled;
    Slot slot = {.game = game_of_task(tally->series, task)};
    slot.stage = slot.game.number < tally->series->games ? FINISHED : SKIPPED;
    played = slot.stage == SKIPPED || playout_play(&playout, &slot.game, error);
    pthread_mutex_lock(&tally->lock);
    if (played)
      played = hand_in(tally, task, &slot, error);
    else
      discard(&slot.game);
    pthread_mutex_unlock(&tally->lock);
  }
  playout_close(&playout);
  return played;
}

static bool proceed_alone(void *host, double done) {
  Tally *tally = host;
  pthread_mutex_lock(&tally->lock);
  bool proceeds = control_proceed(tally->control, done, IGNORED);
  pthread_mutex_unlock(&tally->lock);
  return proceeds;
}

static bool recall_games(Tally *tally, uint64_t tasks, Error *error) {
  const Series *series = tally->series;
  for (; series->recall && tally->recalled < tasks && !tally->decided; tally->recalled++) {
    Played game = game_of_task(series, tally->recalled);
    bool found = false;
    if (game.number >= series->games) continue;
    bool recalled = series->recall(series->host, &game, &found, error);
    if (recalled && found) count_game(tally, &game);
    discard(&game);
    if (!recalled) return false;
    if (!found) break;
  }
  tally->first_waiting = tally->recalled;
  return true;
}

bool series_play(const Series *series, const Control *control, Results *results, Error *error) {
  Tally tally = {series, control, .lock = PTHREAD_MUTEX_INITIALIZER, .results = results};
  Control shared = {control->threads, control->kernel, proceed_alone, &tally, .share = 1};
  for (const Agent *agent = series->agents; agent < series->agents + series->agent_total; agent++)
    if (agent->plugin && !agent->engine) shared.threads = 1;
  uint64_t rounds = shard_size(series->shard, series_rounds(series));
  uint64_t tasks = rounds * versions_of_a_round(series) * games_in_a_round(series);
  if (!recall_games(&tally, tasks, error)) return false;
  if (tally.decided) return true;
  bool played = pool_run(&shared, tasks - tally.recalled, play_claimed, &tally, error);
  for (size_t i = 0; i < tally.waiting.size; i++) discard(&tally.waiting.items[i].game);
  free(tally.waiting.items);
  return !tally.failed && (played || tally.decided);
}
