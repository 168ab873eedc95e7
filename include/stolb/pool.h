/* Long work: spreading it over threads and shards, reporting on it, and stopping it. */
#pragma once

#include "stolb/kernel.h"

enum { MAX_THREADS = 1024, MAX_SHARDS = 65536 };

typedef struct Control {
  int threads;
  const Kernel *kernel;
  /* Called often, and only on the caller's thread, with the share done. False stops the work. */
  bool (*proceed)(void *host, double done);
  void *host;
  double before, share; /* of the whole job: what precedes this work, and what it makes up */
} Control;

/* The control for the part of the work between two shares of it. */
Control control_span(const Control *control, double from, double to);
bool control_proceed(const Control *control, double done, Error *error);
double clock_seconds(void);
/* The cores that this process may use. */
int usable_cores(void);

/* Part `index`, from 0, of `count`. A whole job is part 0 of 1. */
typedef struct Shard {
  uint32_t index, count;
} Shard;

#define WHOLE_JOB ((Shard){0, 1})

/* Each run of `count` items gives the shard one. Which one varies, so that no shard falls in step
   with a pattern in the items. */
uint64_t shard_item(Shard shard, uint64_t task);
uint64_t shard_size(Shard shard, uint64_t items);

typedef struct Worker Worker;
typedef bool Work(Worker *worker, void *job, Error *error);

/* Runs `work` on each thread, the caller's among them. The first failure stops them all. */
bool pool_run(const Control *control, uint64_t tasks, Work *work, void *job, Error *error);
/* Takes the next task that no worker has. False when none is left. */
bool worker_claim(Worker *worker, uint64_t *task);
/* Fails once the work should stop. Call it every millisecond or so. */
bool worker_proceed(Worker *worker, Error *error);
/* For work inside a task: it stops when the pool does. */
Control worker_control(Worker *worker);
/* Guards the job's shared results. */
void worker_lock(Worker *worker);
void worker_unlock(Worker *worker);
