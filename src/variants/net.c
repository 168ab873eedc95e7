#include "stolb/variants/net.h"

#include "stolb/variants/position.h"

void net_state_open(NetState *state, const Net *net, const Position *position, Kernel kernel) {
  state->net = net;
  state->encoder = variant_of(position)->encoders[kernel];
  net_state_touch(state, position_shape(position).occupied.tiles[0]);
  if (!position->rules.dice.count) return;
  double chances[1 << FACES];
  dice_chances(&position->rules.dice, chances);
  for (FaceSet faces = 0; faces < 1 << FACES; faces++) {
    int sixths = (int)(6 * chances[faces] + 0.5);
    state->sixths[faces] = (uint8_t)(sixths ? sixths : chances[faces] > 0);
  }
}
