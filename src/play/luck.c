#include "play/luck.h"

#include "stolb/variants/move.h"

/* The position is rolled. The agent's steps come in the order of the roll's ratings, where each
   step has one for each of its faces. */
static void add_mean_pick(const Rating *rating, const Agent *agent, const Position *position,
                          double probability, double chances[COLOURS]) {
  Step steps[MAX_STEPS];
  int size = agent_steps(agent, position, steps), moves = 0;
  if (size == 0) steps[size++] = (Step){0};
  double sum[COLOURS] = {0};
  for (int i = 0; i < size; i++) {
    while (!step_equal_but_for_faces(rating->move.step, steps[i])) rating++;
    for (int faces = steps[i].faces ? bits_count(steps[i].faces) : 1; faces > 0; faces--) {
      for (Colour colour = 0; colour < COLOURS; colour++) sum[colour] += rating->chances[colour];
      rating++;
      moves++;
    }
  }
  for (Colour colour = 0; colour < COLOURS; colour++)
    chances[colour] += probability * sum[colour] / moves;
}

Rating luck_expected(const Ranking *ranking, const Agent *agent, const Position *position) {
  if (!agent_picks_at_random(agent)) return ranking_expected(ranking, position);
  RollBest bests[MAX_ROLLS];
  Position rolled = *position;
  Rating mean = {0};
  const Rating *first = ranking->items;
  for (int i = 0, total = ranking_by_roll(ranking, position, bests); i < total; i++) {
    rolled.turn.roll = bests[i].rating->move.roll;
    while (first->move.roll != rolled.turn.roll) first++;
    add_mean_pick(first, agent, &rolled, bests[i].probability, mean.chances);
  }
  return mean;
}

const Rating *luck_realised(const Ranking *ranking, const Agent *agent, Move move) {
  return agent_picks_at_random(agent) ? ranking_find(ranking, move)
                                      : ranking_best_of(ranking, move.roll);
}
