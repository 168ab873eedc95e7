/* Fitting a net to samples by gradient descent. It keeps the weights as floats, and every sum has a
   fixed order, so all kernels learn the same net. */
#pragma once

#include "stolb/variants/net.h"

/* A position's inputs, with the chances that it should get. All is by seat. */
typedef struct Sample {
  float base[COLOURS], target[COLOURS];
  uint16_t seats, size;
  uint16_t rows[];
} Sample;

typedef struct FloatRow {
  float of[NET_WIDTH];
} FloatRow;

/* Its rows are those of a Net: the outputs, and then the inputs. */
typedef struct Learner {
  int rows;
  FloatRow *weights, *gradients;
  FloatRow *variances; /* the running mean of each squared gradient */
  bool *touched;       /* by row: it has a gradient */
  const struct Optimiser *optimiser;
} Learner;

typedef struct Optimiser {
  /* Adds the gradient of the sample's cross-entropy. */
  void (*add_gradient)(Learner *learner, const Sample *sample);
  /* Takes a step of RMSProp against the gradients, and clears them. */
  void (*step)(Learner *learner, float rate);
  /* Shrinks the weights by that share, and rounds them into a net. */
  void (*publish)(Learner *learner, float decay, Net *net);
} Optimiser;

/* Starts from the net's weights. Close it even if this fails. */
bool learner_open(Learner *learner, const Net *net, int inputs, Kernel kernel, Error *error);
void learner_close(Learner *learner);
/* Small random weights, from which the hidden units can learn different things. */
void net_randomise(Net *net, int inputs, Rng *rng);
