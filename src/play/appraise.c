#include "play/appraise.h"

#include <string.h>

#include "stolb/variants/move.h"

enum { LONGEST_MISSED_MATE = 3, SHOWN_PLIES = 6, DEEPER_EFFORT = 4, DEEPER_PLIES = 2 };

/* A move is looked at again while its loss stays within the next of these ranges: first if it might
   be a mistake, and then if it would be marked as one, but not beyond doubt. */
static const struct { double least, most; } DOUBTS[] = {{0.03, INFINITY}, {0.07, 0.24}};

/* The far end of a line is searched too little to be shown, unless it is a mate. */
static ExpectedLine shown_line(const Rating *rating) {
  ExpectedLine line = rating_line(rating);
  if (!rating->plies && line.size > SHOWN_PLIES) line.size = SHOWN_PLIES;
  return line;
}

static const Rating *rival_of(const Ranking *ranking, const Rating *played) {
  FOR_EACH (other, ranking)
    if (other != played && other->move.roll == played->move.roll) return other;
  return played;
}

static void take_ratings(Appraisal *appraisal, const Position *position, const Ranking *ranking) {
  const Rating *played = ranking_find(ranking, appraisal->move), *rival = rival_of(ranking, played);
  Rating mean = ranking_expected(ranking, position);
  double best = fmax(played->value, rival->value);
  appraisal->value = played->value;
  appraisal->loss = best - played->value;
  appraisal->luck = position->rules.dice.count ? best - mean.value : 0;
  memcpy(appraisal->chances, played->chances, sizeof played->chances);
  memcpy(appraisal->chances_before, mean.chances, sizeof mean.chances);
  appraisal->rival = shown_line(rival);
  appraisal->rival_value = rival == played ? 0 : rival->value;
  int mate = rating_mate(rival, position);
  appraisal->missed_mate =
      mate > 0 && mate <= LONGEST_MISSED_MATE && rating_is_better(rival, played) ? mate : 0;
  ExpectedLine line = shown_line(played);
  appraisal->refutation.size = line.size - 1;
  memcpy(appraisal->refutation.moves, line.moves + 1, (size_t)(line.size - 1) * sizeof(Move));
}

static bool look(const Agent *agent, const History *history, const Control *control,
                 Appraisal *appraisal, Error *error) {
  Position position = appraisal->position;
  if (move_starts_turn(appraisal->move, &position.rules)) position.turn.roll = 0;
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  SearchJob job = agent_job(agent, &position, history);
  job.lines = 1;
  job.pinned = &appraisal->move;
  if (!agent_search(agent, &job, control, &ranking, error) || ranking.interrupted) return false;
  take_ratings(appraisal, &position, &ranking);
  return true;
}

/* With two players and no dice, what one move leaves is what the next one starts from. */
static bool has_hindsight(const Position *position) {
  return !position->rules.dice.count && bits_count(position->players) == 2;
}

/* A depth that was asked for is raised only once, and never with dice, where a ply costs more. */
bool appraise(const Agent *agent, const History *history, const Appraisal *next,
              const Control *control, Appraisal *appraisal, Error *error) {
  if (!look(agent, history, control, appraisal, error)) return false;
  bool has_dice = appraisal->position.rules.dice.count;
  double loss = appraisal->loss;
  if (next && has_hindsight(&appraisal->position))
    loss = fmax(loss, appraisal->rival_value - next->chances_before[appraisal->position.turn.side]);
  Agent deeper = *agent;
  Budget *budget = &deeper.budget;
  int looks = !agent_searches(agent) ? 0 : budget->depth ? !has_dice : LENGTH(DOUBTS);
  for (int i = 0;
       i < looks && loss >= DOUBTS[i].least && loss < DOUBTS[i].most && !appraisal->missed_mate;
       i++) {
    if (budget->depth && budget->depth + DEEPER_PLIES <= MAX_DEPTH) budget->depth += DEEPER_PLIES;
    if (budget->nodes < UINT64_MAX / DEEPER_EFFORT) budget->nodes *= DEEPER_EFFORT;
    budget->seconds *= DEEPER_EFFORT;
    if (!look(&deeper, history, control, appraisal, error)) return false;
    loss = appraisal->loss;
  }
  return true;
}

/* The chances after a move are those before the next, and the loss is what the
   chances fall by. Hindsight sees further after the move than the search saw after its rival. So it
   may clear a move, but it charges only what is beyond the noise of a search, and never enough for
   a mark. The rest of the fall is left to the moves before. */
void appraise_in_hindsight(Appraisal *appraisal, const Appraisal *next) {
  const double noise = 0.03, unmarked = 0.975 * DOUBTFUL;
  if (!has_hindsight(&appraisal->position)) {
    Move reply = next->loss == 0 ? next->move : next->rival.moves[0];
    if (!appraisal->refutation.size) appraisal->refutation = (ExpectedLine){1, {reply}};
    return;
  }
  Colour side = appraisal->position.turn.side;
  double value = appraisal->value = next->chances_before[side],
         fall = fmax(appraisal->rival_value - value, 0);
  if (!appraisal->missed_mate)
    fall = fmin(fall, fmax(appraisal->loss, fmin(fall - noise, unmarked)));
  appraisal->loss = fall;
  memcpy(appraisal->chances, next->chances_before, sizeof appraisal->chances);
  FOR_EACH_BIT (colour, appraisal->position.players)
    appraisal->chances_before[colour] =
        colour == side ? value + appraisal->loss : 1 - value - appraisal->loss;
}
