/* The targets are those of TD(lambda), with the luck of the dice taken out. A position's target is
   what the search expects of it over all the rolls, plus LAMBDA times the next position's surprise:
   by how much its target differs from what the search expected of the move played. */
#include "play/self_play.h"

#include <stdlib.h>
#include <string.h>

#include "play/luck.h"
#include "stolb/base/array.h"
#include "stolb/variants/move.h"

#define LAMBDA 0.7
#define LAMBDA_WITHOUT_DICE 0.8
/* A move that loses more than this cuts the trace. */
#define MISTAKE 0.02
/* Good players can avoid each other for ever. So after PATIENCE turns, each turn has this chance of
   being the last, as if a clock ran out and the score decided. */
#define CLOCK_CHANCE 0.008

enum {
  PATIENCE = 80,
  MOST_TURNS = 200,
  FARTHEST_LIMIT = 1000, /* a game goes on to its rules' limit, if that is no further */
  MOST_OPENING_MOVES = 8,
  MOVES_FOR_A_RANDOM_ONE = 40,
  GAMES_FOR_A_SAMPLED_START = 5,
  TURNS_FROM_A_SAMPLE = 60,
};

/* What the search made of one move. */
typedef struct Ply {
  Sample *sample; /* may be NULL */
  Colour side;
  bool strays;       /* so what followed says nothing about the position */
  ColourSet leaders; /* if the clock is running */
  double expected[COLOURS], played[COLOURS];
} Ply;

typedef struct SelfPlay {
  Position position;
  NetState net;
  ColourSet greedy; /* the seats that greedy plays, whether or not the net is told */
  Rng rng;
  const Control *control;
  Lesson *lesson;
  History history;
  Ranking ranking;
  uint64_t nodes; /* for each move of a game without dice */
  SearchMemory memory;
  struct {
    Ply *items;
    size_t size, capacity;
  } plies;
} SelfPlay;

static bool add_sample(SelfPlay *game, Sample **added, Error *error) {
  const Variant *variant = variant_of(&game->position);
  if (variant->is_quiet && !variant->is_quiet(&game->position, game->ranking.items[0].move.step))
    return true;
  Inputs inputs = {0};
  game->net.encoder->inputs(&game->net, &game->position, &inputs);
  size_t bytes = (size_t)inputs.size * sizeof inputs.rows[0];
  Lesson *lesson = game->lesson;
  if (!array_reserve(&lesson->items, &lesson->capacity, lesson->size + 1, sizeof(Sample *), error))
    return false;
  Sample *sample = *added = malloc(sizeof *sample + bytes);
  if (!sample) return fail_memory(error);
  *sample = (Sample){.seats = (uint16_t)seats_of(&game->position), .size = (uint16_t)inputs.size};
  memcpy(sample->base, inputs.base, sizeof inputs.base);
  memcpy(sample->rows, inputs.rows, bytes);
  lesson->items[lesson->size++] = sample;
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
                   {game->net.net, .greedy = game->net.greedy},
                   .exact = has_dice,
                   .memory = &game->memory};
  if (!ranking_list(&game->ranking, position, error) ||
      !search_rank(&job, game->control, &game->ranking, error) || game->ranking.interrupted)
    return false;
  game->lesson->nodes += game->ranking.nodes;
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

/* Of a seat that it knows for greedy, the net learns that play. Of the others it learns the best
   play, whoever makes the move. */
static bool play_move(SelfPlay *game, const Agent *player, Error *error) {
  Position *position = &game->position;
  Colour side = position->turn.side;
  Agent model = {bits_have(game->net.greedy, side) ? AGENT_GREEDY : AGENT_SEARCH};
  if (!search_position(game, error) || !array_grow(&game->plies, error)) return false;
  Ply *ply = &game->plies.items[game->plies.size++];
  *ply = (Ply){.side = side};
  memcpy(ply->expected, luck_expected(&game->ranking, &model, position).chances,
         sizeof ply->expected);
  if (variant_of(position)->score_decides && !position->rules.limit &&
      position->turn.counter >= PATIENCE)
    ply->leaders = position_leaders(position);
  Move move;
  if (!add_sample(game, &ply->sample, error) || !choose_move(game, player, &move, error) ||
      !history_add(&game->history, position, move, error))
    return false;
  const Rating *played = ranking_find(&game->ranking, move);
  if (played) memcpy(ply->played, played->chances, sizeof ply->played);
  if (player->kind != model.kind)
    ply->strays = !played || model.kind == AGENT_GREEDY ||
                  ranking_best_of(&game->ranking, move.roll)->value - played->value > MISTAKE;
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
    double trace = ply->strays || (!winners && i + 1 == game->plies.size) ? 0 : lambda;
    for (Colour colour = 0; colour < COLOURS; colour++) {
      target[colour] = ply->expected[colour] + trace * (target[colour] - ply->played[colour]);
      if (ply->leaders)
        target[colour] += CLOCK_CHANCE * (share_of(ply->leaders, colour) - target[colour]);
    }
    if (ply->sample) set_target(ply->sample, ply->side, target);
  }
}

/* Without dice, the search itself allows for a limit. Some games start from a random position,
   since those from the start never show the net a board with few pieces. Returns the turns to play.
 */
static uint64_t choose_start(SelfPlay *game) {
  Position *position = &game->position;
  uint64_t limit = position->rules.limit;
  if (position->rules.dice.count) return limit && limit <= FARTHEST_LIMIT ? limit : MOST_TURNS;
  position->rules.limit = 0;
  if (rng_int(&game->rng, GAMES_FOR_A_SAMPLED_START)) return MOST_TURNS;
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
  set_targets(game, outcome.winners);
  return true;
}

/* Games with greedy players teach it their luck, and show it the wild positions that they make.
   Among three or more, playing alone against them is a skill of its own. Returns the greedy
   seats that the net is told of. */
static ColourSet seat_greedy_players(SelfPlay *game) {
  ColourSet players = game->position.players;
  ColourSet others = players & ~(1U << rng_bit(&game->rng, players));
  int percentile = rng_int(&game->rng, 100);
  if (percentile < 5) return game->greedy = players;
  if (bits_count(players) == 2) return game->greedy = percentile < 10 ? others : 0;
  if (percentile < 65) return game->greedy = others;
  if (percentile < 80) game->greedy = others & (ColourSet)rng_next(&game->rng);
  return 0;
}

bool self_play(const Position *start, const Net *net, uint64_t nodes, Rng rng,
               const Control *control, Lesson *lesson, Error *error) {
  SelfPlay game = {*start, .rng = rng, .control = control, .lesson = lesson, .nodes = nodes};
  ColourSet known = start->rules.dice.count ? seat_greedy_players(&game) : 0;
  uint64_t turns = choose_start(&game);
  net_state_open(&game.net, net, known, &game.position, control->kernel);
  bool played = play_game(&game, turns, error);
  search_forget(&game.memory);
  free(game.history.items);
  ranking_close(&game.ranking);
  free(game.plies.items);
  return played;
}
