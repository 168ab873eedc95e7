/* A softmax over the players of a weighted sum of features. */
#include "stolb/evaluate.h"

#include <math.h>

#include "stolb/move.h"

void position_evaluate(const Position *position, const Evaluator *evaluator,
                       double chances[COLOURS]) {
  for (int colour = 0; colour < COLOURS; colour++) chances[colour] = 0;
  if (!position_has_moves(position)) {
    ColourSet winners = position_outcome(position).winners;
    FOR_EACH_BIT (colour, winners) chances[colour] = 1.0 / bits_count(winners);
    return;
  }
  Features features;
  position_features(position, evaluator, &features);
  bool crowd = bits_count(position->players) > 2;
  double total = 0;
  FOR_EACH_BIT (colour, position->players) {
    double strength = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
      strength += FEATURES[i].weights[crowd] * features.of[colour][i];
    /* With 64 checkers at most, this is far from overflowing. */
    total += chances[colour] = exp(strength);
  }
  /* Only a finished game is certain, so a win on the board always beats a promise of one. */
  const double doubt = 1e-9;
  FOR_EACH_BIT (colour, position->players)
    chances[colour] = (1 - doubt) * chances[colour] / total + doubt / bits_count(position->players);
}
