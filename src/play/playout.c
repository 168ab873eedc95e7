#include "play/playout.h"

#include <math.h>
#include <stdlib.h>

#include "play/luck.h"
#include "stolb/record/verdict.h"
#include "stolb/variants/move.h"

enum { MOVES_BETWEEN_POLLS = 64 };

const Agent *played_agent(const Series *series, const Played *game, Colour colour) {
  return &series->agents[pairing_agent(series->kind, game->pairing, game->place_at[colour])];
}

/* Pairings have dice of their own, so that their results are independent. */
uint64_t played_seed(const Series *series, const Played *game) {
  Rng seeds = rng_stream(series->seed, game->pairing);
  return game->pairing ? rng_next(&seeds) >> 32 : series->seed;
}

/* One move deep, by the best evaluation that there is for these agents. */
static bool rate_moves(Playout *playout, const Agent *agent, Error *error) {
  const Position *position = &playout->position;
  const NetImage *net = agent_net(&(Agent){AGENT_SEARCH, .net = agent->net}, position);
  SearchJob job = {
      position,     NULL, agent_team(agent, position), {.depth = 1}, {net ? net_of(net) : NULL},
      .exact = true};
  return ranking_list(&playout->ranking, position, error) &&
         search_rank(&job, playout->control, &playout->ranking, error) &&
         !playout->ranking.interrupted;
}

static void add_thinking(Thinking *thinking, const Agent *agent, double seconds) {
  thinking->moves++;
  thinking->nanoseconds += (uint64_t)(seconds * 1e9);
  thinking->late += agent->budget.seconds > 0 && seconds > 2 * agent->budget.seconds + 0.01;
}

/* Fails too if the time runs out. An engine that has not answered by then has no other fault. */
static bool choose_on_clock(Playout *playout, const Agent *agent, Move *move, Error *error) {
  const Position *position = &playout->position;
  Clocks *clocks = &playout->clocks;
  if (!clocks->players)
    return agent_choose(agent, position, &playout->history, &playout->choices, playout->control,
                        move, error);
  Agent timed = agent_on_clock(*agent, clocks, position);
  clocks_start(clocks, position->turn.side);
  bool chosen = agent_choose(&timed, position, &playout->history, &playout->choices,
                             playout->control, move, error);
  clocks_stop(clocks, chosen);
  playout->game->lost_on_time = clocks_flagged(clocks) && (chosen || agent_forfeits(agent, error));
  return chosen && !playout->game->lost_on_time;
}

static bool choose_move(Playout *playout, uint32_t moves, Move *move, Error *error) {
  const Series *series = playout->series;
  Position *position = &playout->position;
  bool opening = moves < series->random_moves;
  const Agent *agent = opening ? &(Agent){AGENT_RANDOM} : &playout->seats[position->turn.side];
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
  /* Reading the clock would slow the quickest agents, so a sample of their moves is timed. */
  Thinking *thinking = &playout->game->thinking[position->turn.side];
  bool timed = !opening && (agent->kind >= AGENT_SEARCH || playout->clocks.players ||
                            !thinking->moves || moves % 31 == 0);
  if (!agent_greet(agent, position, playout->control, error)) return false;
  double started = timed ? clock_seconds() : 0;
  if (!(opening ? agent_choose(agent, position, NULL, &playout->dice, playout->control, move, error)
                : choose_on_clock(playout, agent, move, error)))
    return false;
  if (timed) add_thinking(thinking, agent, clock_seconds() - started);
  if (!series->counts_luck) return true;
  const Rating *realised = luck_realised(&playout->ranking, agent, *move);
  for (Colour colour = 0; colour < COLOURS; colour++)
    playout->game->luck[colour] += realised->chances[colour] - mean.chances[colour];
  return true;
}

void played_seat(const Series *series, Played *game) {
  game->start = &series->starts[game->number / games_in_a_round(series) % series->start_total];
  uint64_t places = series->kind == TOURNAMENT ? 2 : (uint64_t)series->agent_total;
  uint64_t place = places - game->number % games_in_a_round(series);
  FOR_EACH_BIT (colour, game->start->players) game->place_at[colour] = (uint8_t)(place++ % places);
}

static void begin_game(Playout *playout, Played *game) {
  const Series *series = playout->series;
  uint64_t round = game->number / games_in_a_round(series);
  playout->game = game;
  played_seat(series, game);
  playout->history.start = game->start;
  playout->history.size = 0;
  playout->position = *game->start;
  playout->clocks = clocks_set(series->time_control, game->start->players);
  FOR_EACH_BIT (colour, game->start->players) {
    Agent *seat = &playout->seats[colour];
    *seat = *played_agent(series, game, colour);
    seat->memory = &playout->memories[colour];
    /* Without dice or a random opening, all the games would be one. */
    seat->varies = series->random_moves < usual_random_moves(game->start);
  }
  playout->dice = rng_stream(played_seed(series, game), 2 * round);
  playout->choices = rng_stream(played_seed(series, game), 2 * game->number + 1);
}

/* The first of the seats that have this one's engine. They all share its process. */
static Agent *first_seat_of_engine(Playout *playout, const Agent *agent) {
  Agent *first = playout->seats;
  while (first->engine != agent->engine) first++;
  return first;
}

static bool borrow_engines(Playout *playout, Error *error) {
  for (Agent *agent = playout->seats; agent < playout->seats + COLOURS; agent++) {
    if (!agent->engine) continue;
    const Agent *first = first_seat_of_engine(playout, agent);
    agent->process = first < agent ? first->process : engine_borrow(agent->engine, true, error);
    if (!agent->process) return false;
  }
  return true;
}

static void return_engines(Playout *playout) {
  for (Agent *agent = playout->seats; agent < playout->seats + COLOURS; agent++)
    if (agent->process && first_seat_of_engine(playout, agent) == agent)
      engine_return(agent->engine, agent->process);
}

static bool forfeit(Playout *playout, Error *error) {
  Played *game = playout->game;
  if (game->lost_on_time) {
    game->outcome.winners = winners_by_forfeit(game->start->players, 1U << game->last_mover);
    return true;
  }
  if (!agent_forfeits(&playout->seats[game->last_mover], error)) return false;
  ColourSet seats = 0;
  FOR_EACH_BIT (colour, game->start->players)
    seats |= (ColourSet)(game->place_at[colour] == game->place_at[game->last_mover]) << colour;
  game->outcome.winners = winners_by_forfeit(game->start->players, seats);
  if ((game->fault = allocate(sizeof *error, error))) *game->fault = *error;
  return game->fault;
}

Outcome playout_outcome(const History *history, const Position *position) {
  Outcome outcome = position_outcome(position);
  if (!outcome.ending) outcome = history_outcome(history, position);
  if (!outcome.ending) outcome.winners = position_leaders(position);
  return outcome;
}

static bool play_moves(Playout *playout, Error *error) {
  Played *game = playout->game;
  Position *position = &playout->position;
  History *history = &playout->history;
  for (uint32_t moves = 0;
       position_has_moves(position) && game->turns < playout->series->most_turns &&
       !history_outcome(history, position).ending;
       moves++) {
    Move move;
    game->last_mover = position->turn.side;
    if (!choose_move(playout, moves, &move, error)) return forfeit(playout, error);
    if (!history_add(history, position, move, error)) return false;
    position_play(position, move);
    game->turns += !position->turn.roll;
    if (playout->series->keeps_moves && !array_add(&game->moves, move, error)) return false;
  }
  game->outcome = playout_outcome(history, position);
  return true;
}

bool playout_play(Playout *playout, Played *game, Error *error) {
  begin_game(playout, game);
  bool played = borrow_engines(playout, error) && play_moves(playout, error);
  return_engines(playout);
  for (Colour colour = 0; colour < COLOURS; colour++) {
    search_forget(&playout->memories[colour]);
    /* A saved game keeps six decimals, and a resumed series must add up the same. */
    game->luck[colour] = round(game->luck[colour] * 1e6) / 1e6;
  }
  return played && position_is_sound(game->start, error);
}

void playout_close(Playout *playout) {
  free(playout->history.items);
  ranking_close(&playout->ranking);
}
