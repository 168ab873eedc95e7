/* Long work: how many threads it may use, how it reports, and how it is stopped. */
#pragma once

#include "stolb/base/machine.h"

enum { MAX_THREADS = 1024 };

typedef struct Control {
  int threads;
  Kernel kernel;
  /* Called often, and only on the caller's thread, with the share done. False stops the work. */
  bool (*proceed)(void *host, double done);
  void *host;
  double before, share; /* of the whole job: what precedes this work, and what it makes up */
} Control;

/* The control for the part of the work between two shares of it. */
Control control_span(const Control *control, double from, double to);
bool control_proceed(const Control *control, double done, Error *error);
