#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/variants/move.h"
#include "twin.h"

void plain_maxn(const Position *position, int depth, const Agent *agent, double chances[COLOURS]) {
  Error error;
  memset(chances, 0, COLOURS * sizeof *chances);
  if (depth == 0 || !position_has_moves(position)) {
    if (!agent_evaluate(agent, position, KERNEL_PORTABLE, chances, &error)) abort();
    return;
  }
  Chance rolls[MAX_ROLLS];
  MoveList moves = {0};
  for (int i = position_rolls(position, rolls); i-- > 0;) {
    Position thrown = *position;
    thrown.turn.roll = rolls[i].roll;
    if (!position_moves(&thrown, &moves, &error)) abort();
    double best[COLOURS] = {-1, -1, -1, -1}, own[COLOURS];
    for (size_t j = 0; j < moves.size; j++) {
      Position after = thrown;
      position_play(&after, moves.items[j]);
      plain_maxn(&after, depth - 1, agent, own);
      if (own[position->turn.side] > best[position->turn.side]) memcpy(best, own, sizeof best);
    }
    for (Colour colour = 0; colour < COLOURS; colour++)
      chances[colour] += best[colour] * rolls[i].ways / dice_throws(&position->rules.dice);
  }
  free(moves.items);
}

void plain_strengths(const Net *net, const Inputs *inputs, ColourSet seats,
                     float strengths[COLOURS]) {
  FOR_EACH_BIT (seat, seats) {
    int64_t output = 0, direct = 0;
    for (int unit = 0; unit < NET_WIDTH; unit++) {
      int64_t sum = 0;
      for (int i = 0; i < inputs->size; i++) sum += net->inputs[inputs->rows[i]].of[unit];
      if (unit == seat) direct = sum;
      int64_t clipped = sum < 0 ? 0 : sum > 1024 ? 1024 : sum;
      output += clipped * clipped / 256 * net->outputs[seat].of[unit];
    }
    strengths[seat] = inputs->base[seat] + ((float)output / 4096 + (float)direct) / 1024;
  }
}
