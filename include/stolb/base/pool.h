/* Spreading numbered tasks over threads. */
#pragma once

#include <stdint.h>

#include "stolb/base/control.h"

typedef struct Worker Worker;
typedef bool Work(Worker *worker, void *job, Error *error);

/* Runs `work` on each thread, the caller's among them. The first failure stops them all. */
bool pool_run(const Control *control, uint64_t tasks, Work *work, void *job, Error *error);
/* Takes the next task that no worker has. False when none is left. */
bool worker_claim(Worker *worker, uint64_t *task);
/* Whether it runs on the caller's thread, which alone may call the host. */
bool worker_is_caller(const Worker *worker);
/* Fails once the work should stop. Call it every millisecond or so. */
bool worker_proceed(Worker *worker, Error *error);
/* For work inside a task: it stops when the pool does. */
Control worker_control(Worker *worker);
/* Guards the job's shared results. */
void worker_lock(Worker *worker);
void worker_unlock(Worker *worker);
