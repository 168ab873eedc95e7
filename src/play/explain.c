#include "stolb/play/explain.h"

#include <string.h>

#include "stolb/variants/move.h"

static void find_threats(const Position *after, Colour mover, double threats[ALL_SQUARES]) {
  Chance rolls[MAX_ROLLS];
  Move moves[MAX_ROLL_MOVES];
  for (int i = position_rolls(after, rolls); i-- > 0;) {
    SquareSet taken = {0};
    for (int j = position_roll_moves(after, rolls[i].roll, moves); j-- > 0;) {
      StepFacts facts = move_facts(after, moves[j]);
      if (facts.captured == mover) set_add(&taken, facts.taken);
    }
    FOR_EACH_SQUARE(square, taken) threats[square] += rolls[i].ways;
  }
  for (Square square = 0; square < ALL_SQUARES; square++)
    threats[square] /= dice_throws(&after->rules.dice);
}

static bool place_move(const Ranking *ranking, Move move, Explanation *explanation, Error *error) {
  const Rating *own = ranking_find(ranking, move);
  if (!own)
    return fail(error, ERROR_USAGE, "the agent's pact rules that move out; leave ally= off");
  explanation->rating = *own;
  explanation->best = *ranking_best_of(ranking, move.roll);
  explanation->depth = ranking->depth;
  FOR_EACH (other, ranking) {
    explanation->moves += other->move.roll == move.roll;
    explanation->rank += other->move.roll == move.roll && other <= own;
  }
  explanation->line = rating_line(own);
  return true;
}

/* The move is pinned, to be searched as deep as the best. Under a fixed depth, all moves are. */
static bool rank_moves(const Agent *agent, const Position *position, const History *history,
                       const Move *move, const Control *control, Ranking *ranking, Error *error) {
  SearchJob job = agent_job(agent, position, history);
  job.exact = true;
  job.pinned = agent->budget.depth ? NULL : move;
  return agent_search(agent, &job, control, ranking, error) && !ranking->interrupted;
}

static void take_replies(const Ranking *ranking, const Position *after, Explanation *explanation) {
  RollBest bests[MAX_ROLLS];
  explanation->reply_total = ranking_by_roll(ranking, after, bests);
  for (int i = 0; i < explanation->reply_total; i++)
    explanation->replies[i] = (Reply){*bests[i].rating, bests[i].probability};
  if (explanation->depth != 1)
    memcpy(explanation->rating.chances, ranking_expected(ranking, after).chances,
           sizeof explanation->rating.chances);
}

static bool find_replies(const Agent *agent, const Position *position, History *history,
                         const Control *control, Ranking *ranking, Explanation *explanation,
                         Error *error) {
  Position after = *position;
  position_play(&after, explanation->rating.move);
  if (!history_add(history, position, explanation->rating.move, error)) return false;
  if (!position_has_moves(&after) || history_outcome(history, &after).ending) return true;
  find_threats(&after, position->turn.side, explanation->threats);
  if (explanation->line.size > 1) {
    explanation->replies[explanation->reply_total++] = (Reply){explanation->rating, 1};
    explanation->replies->rating.move = explanation->line.moves[1];
    return true;
  }
  Agent replier = *agent;
  ColourSet team = agent_team(agent, position);
  replier.allies = bits_have(team, after.turn.side) ? team : 0;
  replier.budget.depth = explanation->depth > 1 ? explanation->depth - 1 : 1;
  if (!agent_rank(&replier, &after, history, NULL, control, ranking, error) || ranking->interrupted)
    return false;
  take_replies(ranking, &after, explanation);
  if (!after.rules.dice.count)
    explanation->line.moves[explanation->line.size++] = ranking->items->move;
  return true;
}

bool explain(const Agent *agent, const Position *position, History *history, const Move *move,
             const Control *control, Explanation *explanation, Error *error) {
  Position rolled = *position;
  if (move) rolled.turn.roll = move->roll;
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  *explanation = (Explanation){0};
  Control first = control_span(control, 0, 0.7), second = control_span(control, 0.7, 1);
  return rank_moves(agent, &rolled, history, move, &first, &ranking, error) &&
         place_move(&ranking, move ? *move : ranking.items[0].move, explanation, error) &&
         find_replies(agent, position, history, &second, &ranking, explanation, error);
}
