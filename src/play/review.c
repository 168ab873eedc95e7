#include "stolb/play/review.h"

#include <stdlib.h>
#include <string.h>

#include "play/review_notes.h"
#include "stolb/record/chances.h"
#include "stolb/variants/move.h"

static void appraise_ranked(const Ranking *ranking, const Position *position, Move played,
                            Appraisal *appraisal) {
  const Rating *best = ranking_best_of(ranking, played.roll), *own = ranking_find(ranking, played);
  *appraisal = (Appraisal){.value = own->value,
                           .loss = best->value - own->value,
                           .best = own->value < best->value ? best->move : played};
  memcpy(appraisal->chances, own->chances, sizeof own->chances);
  memcpy(appraisal->chances_before, ranking_expected(ranking, position).chances,
         sizeof own->chances);
  Chance rolls[MAX_ROLLS];
  for (int i = position_rolls(position, rolls); i-- > 0;)
    appraisal->luck += (best->value - ranking_best_of(ranking, rolls[i].roll)->value) *
                       rolls[i].ways / dice_throws(&position->rules.dice);
}

static bool appraise(const Agent *agent, Position position, const History *history, Move played,
                     const Control *control, Appraisal *appraisal, Error *error) {
  Ranking ranking = {0};
  if (move_starts_turn(played, &position.rules)) position.turn.roll = 0;
  bool ranked =
      agent_rank(agent, &position, history, NULL, control, &ranking, error) && !ranking.interrupted;
  if (ranked) appraise_ranked(&ranking, &position, played, appraisal);
  free(ranking.items);
  return ranked;
}

static void add_to_totals(PlayerTotals *totals, const Appraisal *appraisal) {
  totals->moves++;
  totals->mistakes += mark_for(appraisal->loss) != NULL;
  totals->loss += appraisal->loss;
  totals->luck += appraisal->luck;
}

static bool review_move(Review *review, Game *game, NodeId id, History *history,
                        const Control *control, Error *error) {
  Position position = game_position(game, game_node(game, id)->parent);
  Move move = game_node(game, id)->move;
  Appraisal appraisal;
  if (!appraise(&review->agent, position, history, move, control, &appraisal, error) ||
      !review_annotate(game, id, &position, &appraisal, error) ||
      !game_set_chances(game, id, appraisal.chances, error) ||
      (game_node(game, id)->ply == 1 &&
       !game_set_chances(game, ROOT, appraisal.chances_before, error)))
    return false;
  add_to_totals(&review->totals[position.turn.side], &appraisal);
  review->report(review->host, &position, move, &appraisal);
  return history_add(history, &position, move, error);
}

bool review_game(Review *review, Game *game, NodeId end, const Control *control, Error *error) {
  History history = {0};
  bool reviewed = true;
  uint32_t plies = game_node(game, end)->ply;
  for (uint32_t ply = 0; reviewed && ply < plies; ply++) {
    Control part = control_span(control, (double)ply / plies, (double)(ply + 1) / plies);
    reviewed = review_move(review, game, game_ancestor(game, end, ply + 1), &history, &part, error);
  }
  free(history.items);
  return reviewed;
}
