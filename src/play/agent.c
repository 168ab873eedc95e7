#include "stolb/play/agent.h"

#include "stolb/variants/move.h"

/* A level searches to a depth, and draws its move from a softmax: one whose log-odds of winning are
   worse by the temperature is played e times less often. Without dice it draws among its `lines`
   best moves. With no temperature, it only varies among moves that are nearly equal. */
typedef struct Level {
  int depth;
  double temperature;
  size_t lines;
} Level;

static Level level_of(const Agent *agent, const Position *position) {
  static const Level WITH_DICE[HIGHEST_LEVEL] = {{1, 0.385}, {1, 0.32}, {1, 0.265}, {1, 0.215},
                                                 {1, 0.17},  {1, 0.12}, {1, 0.055}, {3}};
  static const Level WITHOUT_DICE[HIGHEST_LEVEL] = {{1, 0.5, 24},  {1, 0.3, 16}, {1, 0.15, 10},
                                                    {2, 0.24, 10}, {2, 0.08, 4}, {3, 0.08, 3},
                                                    {4},           {5}};
  static const Level *const LEVELS[] = {WITHOUT_DICE, WITH_DICE};
  return LEVELS[position->rules.dice.count > 0][agent->level - 1];
}

ColourSet agent_team(const Agent *agent, const Position *position) {
  ColourSet team = position_team(position, position->turn.side), pact = team | agent->allies;
  return pact != team && position_owners(position, NULL) & ~pact ? pact : team;
}

bool agent_gives_chances(const Agent *agent) {
  return agent_searches(agent) || (agent->kind == AGENT_PLUGIN && agent->plugin->rate);
}

const NetImage *agent_net(const Agent *agent, const Position *position) {
  if (agent->kind != AGENT_SEARCH || agent->plugin) return NULL;
  if (agent->net) return agent->net->image;
  const Variant *variant = variant_of(position);
  const char *name = variant->net_name ? variant->net_name(position) : NULL;
  return name ? built_in_net(name) : NULL;
}

const char *agent_evaluation(const Agent *agent, const Position *position) {
  if (!agent_searches(agent)) return NULL;
  const NetImage *net = agent_net(agent, position);
  return agent->plugin ? agent->plugin->name
         : agent->net  ? agent->net->name
         : net         ? net->rules
                       : AGENT_NAMES[AGENT_CLASSIC];
}

bool agent_check(const Agent *agent, const Position *position, Error *error) {
  return !agent->net || net_check_fit(&agent->net->start, position, error) ||
         fail_at(error, "%s", agent->net->name);
}

bool agent_evaluate(const Agent *agent, const Position *position, Kernel kernel,
                    double chances[COLOURS], Error *error) {
  if (!agent_searches(agent))
    return fail(error, ERROR_USAGE, "only search and classic have an evaluation");
  if (!agent_check(agent, position, error)) return false;
  const NetImage *net = agent_net(agent, position);
  if (!position_has_moves(position) || !(net || agent->plugin)) {
    variant_of(position)->evaluate(position, chances);
    return true;
  }
  if (agent->plugin) return agent->plugin->evaluate(agent->plugin, position, chances, error);
  NetState state = {0};
  net_state_open(&state, net_of(net), position, kernel);
  net_chances(&state, position, chances);
  const Searcher *searcher = position_searcher(position);
  if (searcher->adjust) searcher->adjust(position, chances);
  return true;
}

/* Whether a pact rules the move out, provided there is another. */
static bool move_betrays(Move move, ColourSet team, const Position *position) {
  ColourSet allies = team & ~position_team(position, position->turn.side);
  Colour captured = allies ? move_facts(position, move).captured : NOBODY;
  return captured != NOBODY && bits_have(allies, captured);
}

Agent agent_with_nodes_for(Agent agent, const Position *position, double seconds) {
  const double slowness_of_lua = 20;
  if (agent.plugin) seconds /= slowness_of_lua;
  if (agent_searches(&agent) && budget_is_empty(agent.budget))
    agent.budget.nodes = (uint64_t)(seconds * (double)variant_of(position)->nodes_a_second);
  return agent;
}

SearchJob agent_job(const Agent *agent, const Position *position, const History *history) {
  const NetImage *net = agent_net(agent, position);
  Budget budget = agent->budget;
  if (agent->level && !budget.depth) budget.depth = level_of(agent, position).depth;
  return (SearchJob){
      position,
      history,
      agent_team(agent, position),
      budget,
      {net ? net_of(net) : NULL, agent->plugin ? agent->plugin->evaluate : NULL, agent->plugin},
      .memory = agent->memory};
}

/* The value is the team's score above the sum of the others'. */
static Rating rate_greedily(Position *position, Move move, ColourSet team) {
  ColourSet alone = position_team(position, position->turn.side);
  Undo undo;
  position_make(position, move, &undo);
  int value = 0;
  FOR_EACH_BIT (colour, position->players)
    value += (bits_have(team, colour) ? 1 : -1) * position_score(position, colour);
  bool wins = position_outcome(position).winners == alone;
  position_unmake(position, move.step, &undo);
  return (Rating){move, value, .wins = wins};
}

/* Drops the steps that capture an ally, unless there are no others. Returns how many are left. */
static int keep_loyal(const Position *position, ColourSet team, Step *steps, int size) {
  if (!bits_several(team)) return size;
  int kept = 0;
  for (int i = 0; i < size; i++)
    if (!move_betrays((Move){steps[i], position->turn.roll}, team, position))
      steps[kept++] = steps[i];
  return kept ? kept : size;
}

static int keep_greediest(const Position *position, ColourSet team, Step *steps, int size) {
  Position scratch = *position;
  int kept = 0;
  Rating best = {.value = -INFINITY};
  for (int i = 0; i < size; i++) {
    Rating rating = rate_greedily(&scratch, (Move){steps[i], position->turn.roll}, team);
    if (rating_is_better(&best, &rating)) continue;
    if (rating_is_better(&rating, &best)) kept = 0;
    best = rating;
    steps[kept++] = steps[i];
  }
  return kept;
}

/* Every move is as likely as any other, so a step counts once for each of its faces. */
static Move pick_at_random(const Step *steps, int size, Roll roll, Rng *rng) {
  if (!bits_several(roll_faces(roll))) return (Move){steps[rng_int(rng, size)], roll};
  for (;;) {
    Step step = steps[rng_int(rng, size)];
    int skipped = rng_int(rng, MAX_DICE);
    FOR_EACH_BIT (face, step.faces)
      if (skipped-- == 0) return move_with_face(step, face, roll);
  }
}

/* On this scale a piece is worth as much in a game that is nearly decided as in an even one. A
   forced win ranks above every chance, and the higher the sooner it comes; a forced loss below. */
static double log_odds(const Rating *rating) {
  const double least = 1e-4, nearness = 8;
  double odds = log((fmax(rating->value, 0) + least) / (fmax(1 - rating->value, 0) + least));
  return rating->plies ? odds + copysign(nearness / rating->plies, odds) : odds;
}

/* The best after Gumbel noise is a draw from the softmax of the values. */
static Move pick_by_softmax(const Ranking *ranking, double temperature, Rng *rng) {
  Move move = ranking->items->move;
  double highest = -INFINITY;
  FOR_EACH (rating, ranking) {
    double noisy = log_odds(rating) - temperature * log(-log(rng_unit(rng)));
    if (noisy > highest) highest = noisy, move = rating->move;
  }
  return move;
}

/* The steps are shuffled, so that equal values fall at random and a game cannot go round
   for ever. */
static bool pick_by_search(const Agent *agent, SearchJob job, Step *steps, int size, Rng *rng,
                           const Control *control, Move *move, Error *error) {
  Level level = agent->level ? level_of(agent, job.position) : (Level){0};
  job.lines = level.lines;
  bool errs = level.temperature > 0;
  job.exact = errs && !level.lines;
  if ((agent->varies || agent->level) && !errs && !job.position->rules.dice.count)
    job.variety = rng_next(rng);
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  do {
    Step *step = &steps[rng_int(rng, size)];
    if (!ranking_add_step(&ranking, *step, job.position->turn.roll, error)) return false;
    *step = steps[--size];
  } while (size > 0);
  if (ranking.size > 1 && (!search_rank(&job, control, &ranking, error) || ranking.interrupted))
    return false;
  *move = errs ? pick_by_softmax(&ranking, level.temperature, rng) : ranking.items[0].move;
  return true;
}

int agent_steps(const Agent *agent, const Position *position, Step steps[MAX_STEPS]) {
  ColourSet team = agent_team(agent, position);
  int size = keep_loyal(position, team, steps, variant_of(position)->steps(position, steps));
  return agent->kind == AGENT_GREEDY ? keep_greediest(position, team, steps, size) : size;
}

/* With no place for a move, it only greets the engine. */
static bool ask_engine(const Agent *agent, const Position *position, const History *history,
                       const Control *control, Move *move, Error *error) {
  EngineProcess *process =
      agent->process ? agent->process : engine_borrow(agent->engine, false, error);
  if (!process) return false;
  EngineQuestion question = {position, agent->timeout > 0 ? agent->timeout : DEFAULT_TIMEOUT,
                             control};
  bool answered =
      move ? engine_choose(process, question, history, agent->budget, agent->clocks, move, error)
           : engine_greet(process, question, agent->process, error);
  if (!agent->process) engine_return(agent->engine, process);
  return answered || (error->kind == ERROR_IO && fail_at(error, "engine %s", agent->plugin->name));
}

bool agent_greet(const Agent *agent, const Position *position, const Control *control,
                 Error *error) {
  return !agent->engine || ask_engine(agent, position, NULL, control, NULL, error);
}

bool agent_choose(const Agent *agent, const Position *position, const History *history, Rng *rng,
                  const Control *control, Move *move, Error *error) {
  assert(position_has_moves(position) && !position_awaits_roll(position));
  if (agent->engine) return ask_engine(agent, position, history, control, move, error);
  if (agent->kind == AGENT_PLUGIN)
    return agent->plugin->choose(agent->plugin, agent, position, rng, move, error);
  Step steps[MAX_STEPS];
  int size = agent_steps(agent, position, steps);
  *move = move_pass(position->turn.roll);
  if (size == 0) return true;
  if (agent_searches(agent))
    return agent_check(agent, position, error) &&
           pick_by_search(agent, agent_job(agent, position, history), steps, size, rng, control,
                          move, error);
  *move = pick_at_random(steps, size, position->turn.roll, rng);
  return true;
}

/* A roll's moves stand together in the list. A pact binds only a roll that has a loyal move. */
static bool list_loyal(const Position *position, ColourSet team, const MoveList *moves,
                       Ranking *ranking, Error *error) {
  for (size_t first = 0, end; first < moves->size; first = end) {
    bool bound = false;
    for (end = first; end < moves->size && moves->items[end].roll == moves->items[first].roll;
         end++)
      bound |= !move_betrays(moves->items[end], team, position);
    for (const Move *move = moves->items + first; move < moves->items + end; move++)
      if (!(bound && move_betrays(*move, team, position)) && !ranking_add(ranking, *move, error))
        return false;
  }
  return true;
}

/* An agent that gives no values rates the move that it picks for a roll 1, and the others 0. */
static bool rate_by_choice(const Agent *agent, Position *position, const History *history, Rng *rng,
                           const Control *control, Ranking *ranking, Error *error) {
  Move chosen = {0};
  FOR_EACH (rating, ranking) {
    position->turn.roll = rating->move.roll;
    if ((rating == ranking->items || chosen.roll != rating->move.roll) &&
        !agent_choose(agent, position, history, rng, control, &chosen, error))
      return false;
    rating->value = move_equal(rating->move, chosen);
  }
  return true;
}

static bool list_moves(const Position *position, ColourSet team, Ranking *ranking, Error *error) {
  *ranking = (Ranking){ranking->items, 0, ranking->capacity, .lines = ranking->lines};
  SCOPED MoveList moves = {0};
  return position_moves(position, &moves, error) &&
         list_loyal(position, team, &moves, ranking, error);
}

bool agent_search(const Agent *agent, const SearchJob *job, const Control *control,
                  Ranking *ranking, Error *error) {
  if (!agent_check(agent, job->position, error) ||
      !list_moves(job->position, job->team, ranking, error))
    return false;
  if (!agent_searches(agent))
    return agent->plugin->rate(agent->plugin, job->position, ranking, error);
  SearchJob loyal = *job;
  if (job->pinned && !ranking_find(ranking, *job->pinned)) loyal.pinned = NULL;
  if (!search_rank(&loyal, control, ranking, error)) return false;
  ranking_sort(ranking);
  return true;
}

bool agent_rank(const Agent *agent, const Position *position, const History *history, Rng *rng,
                const Control *control, Ranking *ranking, Error *error) {
  if (agent_gives_chances(agent)) {
    SearchJob job = agent_job(agent, position, history);
    job.exact = true;
    return agent_search(agent, &job, control, ranking, error);
  }
  ColourSet team = agent->kind == AGENT_PLUGIN ? 0 : agent_team(agent, position);
  if (!list_moves(position, team, ranking, error)) return false;
  Position scratch = *position;
  if (agent->kind == AGENT_GREEDY)
    for (size_t i = 0; i < ranking->size; i++)
      ranking->items[i] = rate_greedily(&scratch, ranking->items[i].move, team);
  else if (!rate_by_choice(agent, &scratch, history, rng, control, ranking, error))
    return false;
  ranking_sort(ranking);
  return true;
}
