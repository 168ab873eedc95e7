/* Showing a result on the terminal while it changes. */
#pragma once

#include "session/command.h"
#include "shell/terminal.h"

/* Start it zeroed. */
typedef struct Preview {
  bool is_open, awaits_key, key_came;
  int rows; /* that it has drawn */
  double polled;
  struct termios usual;
} Preview;

/* Draws the call's result over the one before. */
void preview_show(Preview *preview, View view, const Call *call, bool until_key);
/* False once the key that it awaits has come. */
bool preview_goes_on(Preview *preview);
/* Leaves the terminal as it was. */
void preview_end(Preview *preview);
