#include "stolb/play/agent.h"

#include <stdlib.h>

#include "stolb/variants/move.h"

ColourSet agent_team(const Agent *agent, const Position *position) {
  ColourSet alone = 1U << position->turn.side, team = alone | agent->allies;
  if (team == alone) return alone;
  FOR_EACH_BIT (square, position_shape(position).occupied) {
    Pile pile = position_pile(position, square);
    if (!bits_have(team, pile_owner(&pile))) return team;
  }
  return alone;
}

bool agent_gives_chances(const Agent *agent) {
  return agent->kind == AGENT_SEARCH || (agent->kind == AGENT_PLUGIN && agent->plugin->rate);
}

/* Whether a pact rules the step out, provided there is another. */
static bool step_betrays(Step step, ColourSet team, const Position *position) {
  Colour captured = bits_several(team) ? step_facts(position, step).captured : NOBODY;
  return captured != NOBODY && bits_have(team, captured);
}

static SearchJob search_job(const Agent *agent, const Position *position, const History *history,
                            bool exact) {
  return (SearchJob){position,
                     history,
                     agent_team(agent, position),
                     agent->budget,
                     {agent->plugin ? agent->plugin->evaluate : NULL, agent->plugin},
                     exact};
}

/* The team's score above the sum of the others', after the step. */
static int greedy_value(Position *position, Step step, ColourSet team) {
  Undo undo;
  position_make(position, step, 0, &undo);
  int value = 0;
  FOR_EACH_BIT (colour, position->players)
    value += (bits_have(team, colour) ? 1 : -1) * position_score(position, colour);
  position_unmake(position, step, &undo);
  return value;
}

/* Drops the steps that capture an ally, unless there are no others. Returns how many are left. */
static int keep_loyal(const Position *position, ColourSet team, Step *steps, int size) {
  if (!bits_several(team)) return size;
  int kept = 0;
  for (int i = 0; i < size; i++)
    if (!step_betrays(steps[i], team, position)) steps[kept++] = steps[i];
  return kept ? kept : size;
}

static int keep_greediest(const Position *position, ColourSet team, Step *steps, int size) {
  Position scratch = *position;
  int kept = 0, best = 0;
  for (int i = 0; i < size; i++) {
    int value = greedy_value(&scratch, steps[i], team);
    if (kept > 0 && value < best) continue;
    if (value > best) kept = 0;
    best = value;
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

/* The steps are shuffled, so that equal values fall at random and a game cannot go round for ever.
 */
static bool pick_by_search(SearchJob job, Step *steps, int size, Rng *rng, const Control *control,
                           Move *move, Error *error) {
  Ranking ranking = {0};
  bool chosen = true;
  for (; size > 0; size--) {
    Step *step = &steps[rng_int(rng, size)];
    if (!step->faces) chosen = chosen && ranking_add(&ranking, (Move){*step}, error);
    FOR_EACH_BIT (face, step->faces)
      chosen = chosen &&
               ranking_add(&ranking, move_with_face(*step, face, job.position->turn.roll), error);
    *step = steps[size - 1];
  }
  chosen = chosen && (ranking.size == 1 || search_rank(&job, control, &ranking, error)) &&
           !ranking.interrupted;
  if (chosen && ranking.size) *move = ranking.items[0].move;
  free(ranking.items);
  return chosen;
}

bool agent_choose(const Agent *agent, const Position *position, const History *history, Rng *rng,
                  const Control *control, Move *move, Error *error) {
  assert(position_has_moves(position) && !position_awaits_roll(position));
  if (agent->kind == AGENT_PLUGIN)
    return agent->plugin->choose(agent->plugin, agent, position, rng, move, error);
  Roll roll = position->turn.roll;
  ColourSet team = agent_team(agent, position);
  Step steps[MAX_STEPS];
  int size = keep_loyal(position, team, steps, variant_of(position)->steps(position, steps));
  *move = move_pass(roll);
  if (size == 0) return true;
  if (agent->kind == AGENT_SEARCH)
    return pick_by_search(search_job(agent, position, history, false), steps, size, rng, control,
                          move, error);
  if (agent->kind == AGENT_GREEDY) size = keep_greediest(position, team, steps, size);
  *move = pick_at_random(steps, size, roll, rng);
  return true;
}

/* A roll's moves stand together in the list. A pact binds only a roll that has a loyal move. */
static bool list_loyal(const Position *position, ColourSet team, const MoveList *moves,
                       Ranking *ranking, Error *error) {
  for (size_t first = 0, end; first < moves->size; first = end) {
    bool bound = false;
    for (end = first; end < moves->size && moves->items[end].roll == moves->items[first].roll;
         end++)
      bound |= !step_betrays(moves->items[end].step, team, position);
    for (const Move *move = moves->items + first; move < moves->items + end; move++)
      if (!(bound && step_betrays(move->step, team, position)) &&
          !ranking_add(ranking, *move, error))
        return false;
  }
  return true;
}

/* An agent that gives no values rates the move that it picks for a roll 1, and the others 0. */
static bool rate_by_choice(const Agent *agent, Position *position, Rng *rng, const Control *control,
                           Ranking *ranking, Error *error) {
  Move chosen = {0};
  for (Rating *rating = ranking->items; rating < ranking->items + ranking->size; rating++) {
    position->turn.roll = rating->move.roll;
    if ((rating == ranking->items || chosen.roll != rating->move.roll) &&
        !agent_choose(agent, position, NULL, rng, control, &chosen, error))
      return false;
    rating->value = move_equal(rating->move, chosen);
  }
  return true;
}

bool agent_rank(const Agent *agent, const Position *position, const History *history,
                const MoveList *moves, Rng *rng, const Control *control, Ranking *ranking,
                Error *error) {
  ColourSet team = agent->kind == AGENT_PLUGIN ? 0 : agent_team(agent, position);
  *ranking = (Ranking){.items = ranking->items, .capacity = ranking->capacity};
  if (!list_loyal(position, team, moves, ranking, error)) return false;
  Position scratch = *position;
  SearchJob job = search_job(agent, position, history, true);
  switch (agent->kind) {
  case AGENT_GREEDY:
    for (size_t i = 0; i < ranking->size; i++)
      ranking->items[i].value = greedy_value(&scratch, ranking->items[i].move.step, team);
    break;
  case AGENT_SEARCH:
    if (!search_rank(&job, control, ranking, error)) return false;
    break;
  default:
    if (agent_gives_chances(agent) ? !agent->plugin->rate(agent->plugin, position, ranking, error)
                                   : !rate_by_choice(agent, &scratch, rng, control, ranking, error))
      return false;
  }
  ranking_sort(ranking);
  return true;
}
