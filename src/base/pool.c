#include "stolb/base/pool.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* A search keeps a list of steps in each of up to MAX_DEPTH frames. */
enum { STACK_BYTES = 8 << 20, WAIT_NANOSECONDS = 20000000, NANOSECONDS = 1000000000 };

typedef struct Pool {
  const Control *control;
  Work *work;
  void *job;
  uint64_t tasks;
  atomic_bool stopped;
  pthread_mutex_t lock;
  Error *error; /* under the lock */
  _Alignas(64) _Atomic uint64_t next_task;
} Pool;

struct Worker {
  Pool *pool;
  bool is_caller;
  pthread_t thread;
};

void worker_lock(Worker *worker) { pthread_mutex_lock(&worker->pool->lock); }
void worker_unlock(Worker *worker) { pthread_mutex_unlock(&worker->pool->lock); }

bool worker_is_caller(const Worker *worker) { return worker->is_caller; }

bool worker_claim(Worker *worker, uint64_t *task) {
  *task = atomic_fetch_add_explicit(&worker->pool->next_task, 1, memory_order_relaxed);
  return *task < worker->pool->tasks;
}

bool worker_proceed(Worker *worker, Error *error) {
  Pool *pool = worker->pool;
  if (atomic_load_explicit(&pool->stopped, memory_order_relaxed)) return fail_interrupted(error);
  if (!worker->is_caller) return true;
  double claimed = (double)atomic_load_explicit(&pool->next_task, memory_order_relaxed);
  double done = (claimed - pool->control->threads) / (double)pool->tasks;
  return control_proceed(pool->control, done < 0 ? 0 : done, error);
}

static void stop(Worker *worker, const Error *cause) {
  worker_lock(worker);
  if (!atomic_exchange(&worker->pool->stopped, true)) *worker->pool->error = *cause;
  worker_unlock(worker);
}

static bool proceed_in_task(void *worker, double done) {
  (void)done;
  return worker_proceed(worker, IGNORED);
}

Control worker_control(Worker *worker) {
  return (Control){.threads = 1,
                   .kernel = worker->pool->control->kernel,
                   .proceed = proceed_in_task,
                   .host = worker,
                   .share = 1};
}

static void *run_worker(void *argument) {
  Worker *worker = argument;
  Pool *pool = worker->pool;
  Error error;
  if (!pool->work(worker, pool->job, &error)) stop(worker, &error);
  return NULL;
}

/* The helpers block all signals, which thus reach the caller. Returns how many started. */
static int start_helpers(Pool *pool, Worker *helpers, int wanted) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  int started = 0;
  for (; started < wanted; started++) {
    helpers[started].pool = pool;
    if (pthread_create(&helpers[started].thread, &attributes, run_worker, &helpers[started])) break;
  }
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started;
}

/* Returns whether the helper ended within a short wait. */
static bool join_briefly(const Worker *helper) {
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_nsec += WAIT_NANOSECONDS;
  until.tv_sec += until.tv_nsec / NANOSECONDS;
  until.tv_nsec %= NANOSECONDS;
  return pthread_timedjoin_np(helper->thread, NULL, &until) == 0;
}

bool pool_run(const Control *control, uint64_t tasks, Work *work, void *job, Error *error) {
  if (tasks == 0) return true;
  Pool pool = {.control = control,
               .work = work,
               .job = job,
               .tasks = tasks,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .error = error};
  int wanted = ((uint64_t)control->threads < tasks ? control->threads : (int)tasks) - 1;
  /* Fewer threads give the same results, so failing to get some is no error. */
  Worker *helpers = wanted > 0 ? calloc((size_t)wanted, sizeof *helpers) : NULL;
  int started = helpers ? start_helpers(&pool, helpers, wanted) : 0;
  Worker caller = {.pool = &pool, .is_caller = true};
  run_worker(&caller);
  Error cause;
  for (int i = 0; i < started; i++)
    while (!join_briefly(&helpers[i]))
      if (!worker_proceed(&caller, &cause)) stop(&caller, &cause);
  free(helpers);
  return !atomic_load(&pool.stopped);
}
