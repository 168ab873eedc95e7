/* The targets are those of TD(lambda), with the luck of the dice taken out. A position's target is
   what the search expects of it over all the rolls, plus LAMBDA times the next position's surprise:
   by how much its target differs from what the search expected of the move played.

   The games follow the real rules. One that is cut counts as in a rollout. One that is only left
   off, to save time, has no result. */
#include "play/self_play.h"

#include <stdlib.h>
#include <string.h>

#include "play/luck.h"
#include "stolb/base/array.h"
#include "stolb/play/series.h"
#include "stolb/variants/move.h"

#define LAMBDA 0.7
#define LAMBDA_WITHOUT_DICE 0.8
/* A move that loses more than this cuts the trace. */
#define MISTAKE 0.02

enum {
  MOST_OPENING_MOVES = 8,
  MOVES_FOR_A_RANDOM_ONE = 40,
  GAMES_FOR_GREEDY_SEATS = 6,
  GAMES_FOR_A_SAMPLED_START = 5,
  TURNS_FROM_A_SAMPLE = 60,
  TURNS_WITHOUT_DICE = 200,
};

/* What the search made of one move. */
typedef struct Ply {
  Sample *sample; /* may be NULL */
  Colour side;
  bool explores; /* so what followed says nothing about the position */
  double expected[COLOURS], played[COLOURS];
} Ply;

typedef struct SelfPlay {
  Position position;
  NetState net;
  ColourSet greedy; /* the seats that greedy plays */
  Rng rng;
  const Control *control;
  Samples *samples;
  History history;
  Ranking ranking;
  uint64_t nodes; /* for each move of a game without dice */
  SearchMemory memory;
  LIST(Ply) plies;
} SelfPlay;

static bool add_sample(SelfPlay *game, Sample **added, Error *error) {
  const Searcher *searcher = position_searcher(&game->position);
  if (searcher->is_quiet && !searcher->is_quiet(&game->position, game->ranking.items[0].move))
    return true;
  Inputs inputs = {0};
  game->net.encoder->inputs(&game->net, &game->position, &inputs);
  size_t bytes = (size_t)inputs.size * sizeof inputs.rows[0];
  Samples *samples = game->samples;
  if (!array_grow(samples, error)) return false;
  Sample *sample = *added = malloc(sizeof *sample + bytes);
  if (!sample) return fail_memory(error);
  *sample = (Sample){.seats = (uint16_t)seats_of(&game->position), .size = (uint16_t)inputs.size};
  memcpy(sample->base, inputs.base, sizeof inputs.base);
  memcpy(sample->rows, inputs.rows, bytes);
  samples->items[samples->size++] = sample;
  return true;
}

/* With dice, one move deep for every roll. Without, a short search stands in for that. */
static bool search_position(SelfPlay *game, Error *error) {
  const Position *position = &game->position;
  bool has_dice = position->rules.dice.count;
  SearchJob job = {position,
                   &game->history,
                   1U << position->turn.side,
                   has_dice ? (Budget){.depth = 1} : (Budget){.nodes = game->nodes},
                   {game->net.net},
                   .exact = has_dice,
                   .memory = &game->memory};
  if (!ranking_list(&game->ranking, position, error) ||
      !search_rank(&job, game->control, &game->ranking, error) || game->ranking.interrupted)
    return false;
  game->samples->nodes += game->ranking.nodes;
  return true;
}

static bool choose_move(SelfPlay *game, const Agent *player, Move *move, Error *error) {
  Position *position = &game->position;
  if (!position->turn.roll) position->turn.roll = dice_throw(&position->rules.dice, &game->rng);
  if (agent_picks_at_random(player))
    return agent_choose(player, position, NULL, &game->rng, game->control, move, error);
  *move = ranking_best_of(&game->ranking, position->turn.roll)->move;
  return true;
}

/* The net learns the best play, whoever makes the move. */
static bool play_move(SelfPlay *game, const Agent *player, Error *error) {
  Position *position = &game->position;
  Colour side = position->turn.side;
  if (!search_position(game, error) || !array_grow(&game->plies, error)) return false;
  Ply *ply = &game->plies.items[game->plies.size++];
  *ply = (Ply){.side = side};
  memcpy(ply->expected, ranking_expected(&game->ranking, position).chances, sizeof ply->expected);
  Move move;
  if (!add_sample(game, &ply->sample, error) || !choose_move(game, player, &move, error) ||
      !history_add(&game->history, position, move, error))
    return false;
  const Rating *played = ranking_find(&game->ranking, move);
  if (played) memcpy(ply->played, played->chances, sizeof ply->played);
  if (player->kind != AGENT_SEARCH)
    ply->explores =
        !played || ranking_best_of(&game->ranking, move.roll)->value - played->value > MISTAKE;
  position_play(position, move);
  return true;
}

/* Taking out the luck can leave a chance below 0, towards which a strength would fall for ever. */
static void set_target(Sample *sample, Colour side, const double chances[COLOURS]) {
  double total = 0;
  for (Colour colour = 0; colour < COLOURS; colour++) total += fmax(chances[colour], 0);
  for (Colour colour = 0; colour < COLOURS; colour++)
    sample->target[seat_of(colour, side)] = (float)(fmax(chances[colour], 0) / total);
}

/* With no winners, the game was left off, and its last move holds no surprise. */
static void set_targets(const SelfPlay *game, ColourSet winners) {
  double target[COLOURS], lambda = game->position.rules.dice.count ? LAMBDA : LAMBDA_WITHOUT_DICE;
  for (Colour colour = 0; colour < COLOURS; colour++) target[colour] = share_of(winners, colour);
  for (size_t i = game->plies.size; i-- > 0;) {
    const Ply *ply = &game->plies.items[i];
    double trace = ply->explores || (!winners && i + 1 == game->plies.size) ? 0 : lambda;
    for (Colour colour = 0; colour < COLOURS; colour++)
      target[colour] = ply->expected[colour] + trace * (target[colour] - ply->played[colour]);
    if (ply->sample) set_target(ply->sample, ply->side, target);
  }
}

/* Returns the turns to play. Without dice, the search itself allows for a limit, and some games
   start from a random position, as those from the start never show the net few pieces. */
static uint64_t choose_start(SelfPlay *game) {
  Position *position = &game->position;
  if (position->rules.dice.count) return DEFAULT_TURNS;
  position->rules.limit = 0;
  if (rng_int(&game->rng, GAMES_FOR_A_SAMPLED_START)) return TURNS_WITHOUT_DICE;
  const Position model = *position;
  do variant_of(&model)->sample(&model, &game->rng, position);
  while (!position_has_moves(position));
  return TURNS_FROM_A_SAMPLE;
}

static bool play_game(SelfPlay *game, uint64_t turns, Error *error) {
  const Position *position = &game->position;
  size_t opening = (size_t)rng_int(&game->rng, MOST_OPENING_MOVES + 1);
  Outcome outcome = {0};
  while (!outcome.ending && position->turn.counter < turns) {
    Agent player = {bits_have(game->greedy, position->turn.side) ? AGENT_GREEDY : AGENT_SEARCH};
    if (game->plies.size < opening || rng_int(&game->rng, MOVES_FOR_A_RANDOM_ONE) == 0)
      player.kind = AGENT_RANDOM;
    if (!control_proceed(game->control, 0, error) || !play_move(game, &player, error)) return false;
    outcome = position_outcome(position);
    if (!outcome.ending) outcome = history_outcome(&game->history, position);
  }
  if (!outcome.ending && turns == DEFAULT_TURNS) outcome.winners = position_leaders(position);
  set_targets(game, outcome.winners);
  return position_is_sound(position, error);
}

bool self_play(const Position *start, const Net *net, uint64_t nodes, Rng rng,
               const Control *control, Samples *samples, Error *error) {
  SelfPlay game = {*start, .rng = rng, .control = control, .samples = samples, .nodes = nodes};
  /* Greedy players explore the wild positions that good ones avoid. */
  if (start->rules.dice.count && rng_int(&game.rng, GAMES_FOR_GREEDY_SEATS) == 0)
    game.greedy = (ColourSet)rng_next(&game.rng);
  uint64_t turns = choose_start(&game);
  net_state_open(&game.net, net, &game.position, control->kernel);
  bool played = play_game(&game, turns, error);
  search_forget(&game.memory);
  free(game.history.items);
  ranking_close(&game.ranking);
  free(game.plies.items);
  return played;
}
