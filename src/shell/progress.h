/* The line that reports on long work. */
#pragma once

#include "stolb/base/text.h"

typedef struct Progress {
  bool enabled;
  int width; /* of what is on the screen */
  double started, drawn, done;
  LongText figures; /* so far, if the work has any */
} Progress;

void progress_restart(Progress *progress);
void progress_wipe(Progress *progress);
/* Draws the line when that is due. False once the work should stop. */
bool progress_proceed(Progress *progress, double done);
