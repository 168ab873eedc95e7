/* A softmax over the players of a weighted sum of features. */
#include "variants/kremlin/search/evaluate.h"

#include <math.h>

#include "variants/kremlin/position.h"

void kremlin_evaluate(const Position *position, double chances[COLOURS]) {
  for (Colour colour = 0; colour < COLOURS; colour++) chances[colour] = 0;
  if (!kremlin_has_moves(position)) {
    ColourSet winners = kremlin_outcome(position).winners;
    FOR_EACH_BIT (colour, winners) chances[colour] = 1.0 / bits_count(winners);
    return;
  }
  FeatureValues features;
  kremlin_feature_values(position, &features);
  bool crowd = bits_count(position->players) > 2;
  double total = 0;
  FOR_EACH_BIT (colour, position->players) {
    double strength = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
      strength += FEATURES[i].weights[crowd] * features.of[colour][i];
    /* With 64 checkers at most, this is far from overflowing. */
    total += chances[colour] = exp(strength);
  }
  /* Only a finished game is certain, so a win on the board always ranks above a likely one. */
  const double doubt = 1e-9;
  FOR_EACH_BIT (colour, position->players)
    chances[colour] = (1 - doubt) * chances[colour] / total + doubt / bits_count(position->players);
}

void kremlin_features(const Position *position, Features *features) {
  FeatureValues values;
  kremlin_feature_values(position, &values);
  features->size = FEATURE_COUNT;
  for (int i = 0; i < FEATURE_COUNT; i++) {
    features->names[i] = FEATURES[i].name;
    for (Colour colour = 0; colour < COLOURS; colour++)
      features->of[colour][i] = values.of[colour][i];
  }
}

/* A built-in net serves its preset's board and players, with the options under which it was
   measured to beat the classic evaluation (tests/bench/README.md). */
const char *kremlin_net_name(const Position *position) {
  const Options *options = options_of(&position->rules);
  Bitboard open = board_of(position)->open;
  if (!options->split) return NULL;
  if (open == EVERY_SQUARE && position->players == (1U << COLOURS) - 1)
    return options->citadel ? "citadel" : options->must_capture ? "siege" : "kremlin";
  bool is_duel = open == bitboard_area(6, 6) && position->players == (1U << WHITE | 1U << BLACK);
  return is_duel && !options->citadel ? "duel" : NULL;
}
