/* The learner's arithmetic. The compiler turns the loops into the kernel's vectors. */
#include <math.h>

#include "stolb/search/learner.h"

enum { PARTIAL_SUMS = 16 };

static inline float clamp(float number, float least, float most) {
  number = number < least ? least : number;
  return number > most ? most : number;
}

static inline void add_row(FloatRow *restrict sum, const FloatRow *restrict row) {
  _Pragma("GCC unroll 16") for (int i = 0; i < NET_WIDTH; i++) sum->of[i] += row->of[i];
}

static inline void add_scaled(FloatRow *restrict sum, const FloatRow *restrict row, float scale) {
  for (int i = 0; i < NET_WIDTH; i++) sum->of[i] += scale * row->of[i];
}

static inline float dot(const FloatRow *a, const FloatRow *b) {
  float parts[PARTIAL_SUMS] = {0}, sum = 0;
  for (int i = 0; i < NET_WIDTH; i += PARTIAL_SUMS)
    for (int j = 0; j < PARTIAL_SUMS; j++) parts[j] += a->of[i + j] * b->of[i + j];
  for (int j = 0; j < PARTIAL_SUMS; j++) sum += parts[j];
  return sum;
}

static void add_gradient(Learner *learner, const Sample *sample) {
  const uint16_t *end = sample->rows + sample->size;
  FloatRow hidden = {0}, clipped, active, slope = {0};
  for (const uint16_t *row = sample->rows; row < end; row++)
    add_row(&hidden, &learner->weights[COLOURS + *row]);
  for (int i = 0; i < NET_WIDTH; i++) clipped.of[i] = clamp(hidden.of[i], 0, 1);
  for (int i = 0; i < NET_WIDTH; i++) active.of[i] = clipped.of[i] * clipped.of[i];
  float strengths[COLOURS] = {0}, errors[COLOURS] = {0};
  double chances[COLOURS];
  FOR_EACH_BIT (seat, sample->seats)
    strengths[seat] = sample->base[seat] + hidden.of[seat] + dot(&active, &learner->weights[seat]);
  net_softmax(strengths, sample->seats, chances);

  FOR_EACH_BIT (seat, sample->seats) {
    errors[seat] = (float)chances[seat] - sample->target[seat];
    add_scaled(&learner->gradients[seat], &active, errors[seat]);
    add_scaled(&slope, &learner->weights[seat], errors[seat]);
    learner->touched[seat] = true;
  }
  for (int i = 0; i < NET_WIDTH; i++) slope.of[i] *= 2 * (clipped.of[i] < 1 ? clipped.of[i] : 0);
  for (int seat = 0; seat < COLOURS; seat++) slope.of[seat] += errors[seat];
  for (const uint16_t *row = sample->rows; row < end; row++) {
    add_row(&learner->gradients[COLOURS + *row], &slope);
    learner->touched[COLOURS + *row] = true;
  }
}

/* The floor keeps the steps of rare inputs short, and the variances from becoming denormal. */
static void step_row(FloatRow *restrict weights, FloatRow *restrict gradients,
                     FloatRow *restrict variances, float rate) {
  const float memory = 0.99F, floor = 1e-6F, most = (float)MAX_WEIGHT / NET_ONE;
  for (int i = 0; i < NET_WIDTH; i++) {
    float gradient = gradients->of[i];
    variances->of[i] = memory * variances->of[i] + (1 - memory) * (gradient * gradient + floor);
    weights->of[i] = clamp(weights->of[i] - rate * gradient / sqrtf(variances->of[i]), -most, most);
    gradients->of[i] = 0;
  }
}

static void step(Learner *learner, float rate) {
  for (int row = 0; row < learner->rows; row++) {
    if (!learner->touched[row]) continue;
    step_row(&learner->weights[row], &learner->gradients[row], &learner->variances[row], rate);
    learner->touched[row] = false;
  }
}

static void publish_row(FloatRow *restrict weights, float kept, NetRow *restrict rounded) {
  /* The offset makes the conversion round to nearest. Adding and subtracting `tiny` rounds a
     weight that has decayed to nothing to 0, before it becomes denormal and slow. */
  const float offset = 8 * NET_ONE, tiny = 1e-9F;
  for (int i = 0; i < NET_WIDTH; i++) {
    weights->of[i] = weights->of[i] * kept + tiny - tiny;
    rounded->of[i] = (int16_t)((int)(weights->of[i] * NET_ONE + (offset + 0.5F)) - (int)offset);
  }
}

static void publish(Learner *learner, float decay, Net *net) {
  for (int row = 0; row < learner->rows; row++)
    publish_row(&learner->weights[row], 1 - decay, net_rows(net) + row);
}

const Optimiser FOR_THIS_KERNEL(optimiser) = {add_gradient, step, publish};
