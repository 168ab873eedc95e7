#include "stolb/search/learner.h"

#include <stdlib.h>

DECLARE_KERNELS(Optimiser, optimiser);

bool learner_open(Learner *learner, const Net *net, int inputs, Kernel kernel, Error *error) {
  static const Optimiser *const OPTIMISERS[KERNELS] = BY_KERNEL(optimiser);
  const size_t cache_line = 64;
  /* A variance of 0 would make the first steps ten times too long. */
  const float first_variance = 1e-2F;
  int rows = COLOURS + inputs;
  FloatRow *all = aligned_alloc(cache_line, 3 * (size_t)rows * sizeof *all);
  *learner = (Learner){rows, all, .touched = calloc((size_t)rows, sizeof(bool)),
                       .optimiser = OPTIMISERS[kernel]};
  if (!all || !learner->touched) return fail_memory(error);
  learner->gradients = all + rows;
  learner->variances = learner->gradients + rows;
  for (int row = 0; row < rows; row++)
    for (int i = 0; i < NET_WIDTH; i++) {
      learner->weights[row].of[i] = (float)net_rows(net)[row].of[i] / NET_ONE;
      learner->gradients[row].of[i] = 0;
      learner->variances[row].of[i] = first_variance;
    }
  return true;
}

void learner_close(Learner *learner) {
  free(learner->weights);
  free(learner->touched);
}

static int16_t random_weight(Rng *rng, int most) {
  return (int16_t)(rng_int(rng, 2 * most + 1) - most);
}

void net_randomise(Net *net, int inputs, Rng *rng) {
  for (int i = COLOURS; i < NET_WIDTH; i++) {
    for (int seat = 0; seat < COLOURS; seat++)
      net->outputs[seat].of[i] = random_weight(rng, NET_ONE / 10);
    for (int row = 0; row < inputs; row++)
      net->inputs[row].of[i] = (int16_t)(random_weight(rng, NET_ONE / 25) + 3);
  }
}
