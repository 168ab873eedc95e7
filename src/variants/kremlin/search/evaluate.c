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

/* A built-in net serves its preset's set-up, die and splits. Under the other options it has been
   measured to be no worse than the classic evaluation (tests/bench/README.md), but for a limit with
   another score. */
const char *kremlin_net_name(const Position *position) {
  static const uint8_t FAIR_DIE[MAX_FACES] = {1, 1, 1, 1, 1, 1};
  const Bitboard edges = UINT64_C(0x7E8181818181817E), camps = UINT64_C(0x3F3F00003F3F);
  const Rules *rules = &position->rules;
  const Options *options = options_of(rules);
  const PackedBoard *start = &options->start;
  if (!options->split || memcmp(rules->dice.sides, FAIR_DIE, sizeof FAIR_DIE) != 0 ||
      (rules->limit && options->score != SCORE_FREE) || start->bottoms != 0xFFFFFF ||
      board_of(position)->open != start->open)
    return NULL;
  if (start->occupied == camps && start->open == bitboard_area(6, 6))
    return position->players == (1U << WHITE | 1U << BLACK) && !options->citadel ? "duel" : NULL;
  if (start->occupied != edges || start->open != EVERY_SQUARE ||
      position->players != (1U << COLOURS) - 1)
    return NULL;
  return options->citadel        ? options->must_capture ? NULL : "citadel"
         : options->must_capture ? "siege"
                                 : "kremlin";
}
