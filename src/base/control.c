#include "stolb/base/control.h"

Control control_span(const Control *control, double from, double to) {
  Control narrowed = *control;
  narrowed.before += from * control->share;
  narrowed.share *= to - from;
  return narrowed;
}

bool control_proceed(const Control *control, double done, Error *error) {
  if (!control->proceed || control->proceed(control->host, control->before + done * control->share))
    return true;
  return fail_interrupted(error);
}
