#include "variants/tavreli/search/evaluate.h"

#include <math.h>

#include "variants/tavreli/search/terms.h"

double tavreli_chance_of(int score) { return 1 / (1 + exp(-(double)score / SCORE_SCALE)); }

int tavreli_score_of(double chance) {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? -MAX_EVALUATION : MAX_EVALUATION;
  return score_clamped((int)lround(SCORE_SCALE * log(chance / (1 - chance))));
}

void tavreli_evaluate(const Position *position, double chances[COLOURS]) {
  Colour side = position->turn.side;
  ColourSet winners = tavreli_outcome(position).winners;
  chances[RED] = chances[GREEN] = 0;
  chances[side] = winners                       ? share_of(winners, side)
                  : board_of(position)->illegal ? 0.5
                                                : tavreli_chance_of(static_score(position));
  chances[opponent(side)] = 1 - chances[side];
}

void tavreli_features(const Position *position, Features *features) {
  SideInfo sides[2];
  count_terms(position, sides);
  features->size = TERMS;
  for (int term = 0; term < TERMS; term++) {
    features->names[term] = WEIGHTS[term].name;
    features->of[position->turn.side][term] = sides[0].terms[term];
    features->of[opponent(position->turn.side)][term] = sides[1].terms[term];
  }
}

const char *tavreli_net_name(const Position *position) {
  const Options *options = options_of(&position->rules);
  return options->split && options->stack ? "tavreli" : NULL;
}

bool tavreli_is_quiet(const Position *position, Step best) {
  return !tavreli_in_check(position) && tavreli_facts(position, best).captured == NOBODY;
}
