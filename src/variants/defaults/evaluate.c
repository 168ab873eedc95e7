/* What counts in every column game: the towers that a team owns, and its own pieces in them. The
   last few count for most, so both enter by their logarithms. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/position.h"

enum { LOG_HELD, LOG_TOWERS, LEAD_AT_LIMIT, FEATURE_COUNT };

static const struct {
  const char *name;
  double weight;
} FEATURES[FEATURE_COUNT] = {{"log_held", 2}, {"log_towers", 0.5}, {"lead_at_limit", 1}};

void default_features(const Position *position, Features *features) {
  int held[COLOURS] = {0}, towers[COLOURS] = {0};
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    Pile pile = position_pile(position, square);
    ColourSet team = position_team(position, pile_owner(&pile));
    int own = 0;
    for (int i = 0; i < pile.height; i++) own += bits_have(team, pile.pieces[i].colour);
    FOR_EACH_BIT (colour, team) held[colour] += own, towers[colour]++;
  }
  bool limit_decides = position->rules.limit && variant_of(position)->score_decides;
  double left = (double)position->rules.limit - position->turn.counter;
  features->size = FEATURE_COUNT;
  for (int i = 0; i < FEATURE_COUNT; i++) features->names[i] = FEATURES[i].name;
  FOR_EACH_BIT (colour, position->players) {
    double *own = features->of[colour];
    own[LOG_HELD] = log(1 + held[colour]);
    own[LOG_TOWERS] = log(1 + towers[colour]);
    own[LEAD_AT_LIMIT] = 0;
    FOR_EACH_BIT (member, limit_decides ? position_team(position, colour) : 0)
      own[LEAD_AT_LIMIT] += position_score(position, member) / sqrt(left);
  }
}

void default_evaluate(const Position *position, double chances[COLOURS]) {
  ColourSet winners = position_outcome(position).winners;
  for (Colour colour = 0; colour < COLOURS; colour++) chances[colour] = share_of(winners, colour);
  if (winners || !position->players) return;
  Features features;
  float strengths[COLOURS] = {0};
  default_features(position, &features);
  FOR_EACH_BIT (colour, position->players)
    for (int i = 0; i < FEATURE_COUNT; i++)
      strengths[colour] += (float)(FEATURES[i].weight * features.of[colour][i]);
  net_softmax(strengths, position->players, chances);
}
