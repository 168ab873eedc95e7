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

typedef struct Scorer {
  const Series *series;
  const Control *control;
  uint64_t recalled;    /* the tasks before those of the pool */
  pthread_mutex_t lock; /* guards all that follows */
  Results *results;
  LIST(Slot) waiting; /* by task, from the first that is not counted yet */
  uint64_t first_waiting;
  int round_shares, seat_shares[COLOURS]; /* the first agent's and the seats', in this round */
  bool decided, failed;
} Scorer;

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

static void count_game(Scorer *scorer, const Played *game) {
  const Series *series = scorer->series;
  Results *results = scorer->results;
  PairingSums *sums = &results->pairings[game->pairing];
  int shares = add_game(sums->of, game);
  if (results->scores) add_scores(results->scores, series, game);
  if (results->games++ == 0 || game->turns < results->shortest) results->shortest = game->turns;
  if (game->turns > results->longest) results->longest = game->turns;
  uint64_t size = games_in_a_round(series);
  FOR_EACH_BIT (colour, game->start->players) {
    int before = game->number % size ? scorer->seat_shares[colour] : 0;
    int after = before + (int)lround(SHARES_IN_A_WIN * share_of(game->outcome.winners, colour));
    sums->of[SUM_SEAT_SQUARES + colour] += after * after - before * before;
    scorer->seat_shares[colour] = after;
  }
  scorer->round_shares = shares += game->number % size ? scorer->round_shares : 0;
  if (game->number % size < size - 1) return;
  sums->of[SUM_ROUNDS]++;
  sums->of[SUM_ROUND_SHARES] += shares;
  sums->of[SUM_ROUND_SQUARES] += shares * shares;
  results->rounds.of[shares]++;
  scorer->decided = sprt_decision(series_log_ratio(series, results));
}

static void discard(Played *game) {
  free(game->moves.items);
  free(game->fault);
}

/* Up to the first game that is still being played. */
static bool count_waiting(Scorer *scorer, Error *error) {
  const Series *series = scorer->series;
  Slot *slots = scorer->waiting.items;
  size_t taken = 0;
  bool observed = true;
  for (; taken < scorer->waiting.size && slots[taken].stage != PLAYING; taken++) {
    Played *game = &slots[taken].game;
    if (slots[taken].stage == FINISHED && !scorer->decided && !scorer->failed) {
      count_game(scorer, game);
      observed = !series->observe || series->observe(series->host, game, error);
      scorer->failed = !observed;
    }
    discard(game);
  }
  if (taken) memmove(slots, slots + taken, (scorer->waiting.size -= taken) * sizeof *slots);
  scorer->first_waiting += taken;
  return observed;
}

/* Takes over the game. */
static bool hand_in(Scorer *scorer, uint64_t task, Slot *slot, Error *error) {
  size_t place = task - scorer->first_waiting;
  if (!array_make_room(&scorer->waiting, place + 1, error)) {
    discard(&slot->game);
    return false;
  }
  while (scorer->waiting.size <= place) scorer->waiting.items[scorer->waiting.size++] = (Slot){0};
  scorer->waiting.items[place] = *slot;
  return count_waiting(scorer, error) && (!scorer->decided || fail_interrupted(error));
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
  Scorer *scorer = job;
  Control control = worker_control(worker);
  Playout playout = {scorer->series, &control};
  bool played = true;
  for (uint64_t task; played && worker_claim(worker, &task);) {
    task += scorer->recalled;
    Slot slot = {.game = game_of_task(scorer->series, task)};
    slot.stage = slot.game.number < scorer->series->games ? FINISHED : SKIPPED;
    played = slot.stage == SKIPPED || playout_play(&playout, &slot.game, error);
    pthread_mutex_lock(&scorer->lock);
    if (played)
      played = hand_in(scorer, task, &slot, error);
    else
      discard(&slot.game);
    pthread_mutex_unlock(&scorer->lock);
  }
  playout_close(&playout);
  return played;
}

static bool proceed_alone(void *host, double done) {
  Scorer *scorer = host;
  pthread_mutex_lock(&scorer->lock);
  bool proceeds = control_proceed(scorer->control, done, IGNORED);
  pthread_mutex_unlock(&scorer->lock);
  return proceeds;
}

static bool recall_games(Scorer *scorer, uint64_t tasks, Error *error) {
  const Series *series = scorer->series;
  for (; series->recall && scorer->recalled < tasks && !scorer->decided; scorer->recalled++) {
    Played game = game_of_task(series, scorer->recalled);
    bool found = false;
    if (game.number >= series->games) continue;
    bool recalled = series->recall(series->host, &game, &found, error);
    if (recalled && found) count_game(scorer, &game);
    discard(&game);
    if (!recalled) return false;
    if (!found) break;
  }
  scorer->first_waiting = scorer->recalled;
  return true;
}

bool series_play(const Series *series, const Control *control, Results *results, Error *error) {
  Scorer scorer = {series, control, .lock = PTHREAD_MUTEX_INITIALIZER, .results = results};
  Control shared = {control->threads, control->kernel, proceed_alone, &scorer, .share = 1};
  for (const Agent *agent = series->agents; agent < series->agents + series->agent_total; agent++)
    if (agent->plugin && !agent->engine) shared.threads = 1;
  uint64_t rounds = shard_size(series->shard, series_rounds(series));
  uint64_t tasks = rounds * versions_of_a_round(series) * games_in_a_round(series);
  if (!recall_games(&scorer, tasks, error)) return false;
  if (scorer.decided) return true;
  bool played = pool_run(&shared, tasks - scorer.recalled, play_claimed, &scorer, error);
  for (size_t i = 0; i < scorer.waiting.size; i++) discard(&scorer.waiting.items[i].game);
  free(scorer.waiting.items);
  return !scorer.failed && (played || scorer.decided);
}
