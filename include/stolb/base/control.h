/* Long work: how many threads it may use, how it reports, and how it is stopped. */
#pragma once

#include <stdatomic.h>

#include "stolb/base/machine.h"

enum { MAX_THREADS = 1024 };

/* A fault in code that cannot return one, such as a rule written in Lua. That code goes on with
   harmless answers, and whoever would keep a result must ask first. Any thread may raise it. */
typedef struct Alarm {
  atomic_bool is_raised;
  Error error;
} Alarm;

/* The first fault is the one that is kept. */
void alarm_raise(Alarm *alarm, const Error *cause);
/* Fails with the fault, if there is one. The alarm may be NULL. */
bool alarm_check(const Alarm *alarm, Error *error);
/* The same, and lowers it. No other thread may be at work. */
bool alarm_reset(Alarm *alarm, Error *error);

typedef struct Control {
  int threads;
  Kernel kernel;
  /* Called often, and only on the caller's thread, with the share done. False stops the work. */
  bool (*proceed)(void *host, double done);
  void *host;
  double before, share; /* of the whole job: what precedes this work, and what it makes up */
  const Alarm *alarm;   /* stops the work too; may be NULL */
} Control;

/* The control for the part of the work between two shares of it. */
Control control_span(const Control *control, double from, double to);
bool control_proceed(const Control *control, double done, Error *error);
