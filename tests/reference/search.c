#include <math.h>
#include <stdlib.h>

#include "stolb/variants/move.h"
#include "twin.h"

static double leaf(const Position *position, ColourSet team) {
  double chances[COLOURS], value = 0;
  variant_of(position)->evaluate(position, chances);
  FOR_EACH_BIT (colour, team) value += chances[colour];
  return value;
}

double plain_search(const Position *position, int depth, ColourSet team) {
  if (depth == 0 || !position_has_moves(position)) return leaf(position, team);
  bool ours = bits_have(team, position->turn.side);
  Chance rolls[MAX_ROLLS];
  MoveList moves = {0};
  Error error;
  double expected = 0;
  for (int i = position_rolls(position, rolls); i-- > 0;) {
    Position thrown = *position;
    thrown.turn.roll = rolls[i].roll;
    if (!position_moves(&thrown, &moves, &error)) abort();
    double best = ours ? 0 : 1;
    for (size_t j = 0; j < moves.size; j++) {
      Position after = thrown;
      position_play(&after, moves.items[j]);
      best = (ours ? fmax : fmin)(best, plain_search(&after, depth - 1, team));
    }
    expected += best * rolls[i].ways / dice_throws(&position->rules.dice);
  }
  free(moves.items);
  return expected;
}
