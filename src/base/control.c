#include "stolb/base/control.h"

#include <pthread.h>

void alarm_raise(Alarm *alarm, const Error *cause) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (!alarm->is_raised) alarm->error = *cause;
  alarm->is_raised = true;
  pthread_mutex_unlock(&lock);
}

bool alarm_check(const Alarm *alarm, Error *error) {
  if (!alarm || !alarm->is_raised) return true;
  *error = alarm->error;
  return false;
}

bool alarm_reset(Alarm *alarm, Error *error) {
  if (alarm_check(alarm, error)) return true;
  alarm->is_raised = false;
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
