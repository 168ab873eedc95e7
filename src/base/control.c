#include "stolb/base/control.h"

#include <sched.h>

void alarm_raise(Alarm *alarm, const Error *cause) {
  if (!atomic_exchange(&alarm->is_taken, true)) {
    alarm->error = *cause;
    alarm->is_raised = true;
  }
  /* A thread that comes second must not go on as if all were well. */
  while (!alarm->is_raised) sched_yield();
}

bool alarm_check(const Alarm *alarm, Error *error) {
  if (!alarm || !alarm->is_raised) return true;
  *error = alarm->error;
  return false;
}

bool alarm_reset(Alarm *alarm, Error *error) {
  if (alarm_check(alarm, error)) return true;
  alarm->is_raised = alarm->is_taken = false;
  return false;
}

Control control_span(const Control *control, double from, double to) {
  Control narrowed = *control;
  narrowed.before += from * control->share;
  narrowed.share *= to - from;
  return narrowed;
}

bool control_proceed(const Control *control, double done, Error *error) {
  if (!alarm_check(control->alarm, error)) return false;
  if (!control->proceed || control->proceed(control->host, control->before + done * control->share))
    return true;
  return fail_interrupted(error);
}
