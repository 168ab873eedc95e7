/* A running program, behind its guard, and the pipes to it. */
#pragma once

#include <poll.h>
#include <sys/types.h>

#include "io/guard.h"
#include "stolb/base/text.h"
#include "stolb/io/program.h"

typedef struct Child {
  pid_t guard;
  Excerpt name;
  struct pollfd ends[PIPES];
  int input_reader; /* held open, so that writing to a dead program raises no SIGPIPE */
  Buffer received[INPUT];
} Child;

/* Without `has_input`, the program reads /dev/null. End the child even if this fails. */
bool child_start(Child *child, const Program *program, bool has_input, Error *error);
/* Waits briefly for output, or for the events that `ends[INPUT]` asks for, and takes what came. */
bool child_listen(Child *child, Patience patience, Error *error);
/* Whether the guard has done away with the program's last descendant, and all output is in. */
bool child_has_ended(const Child *child);
/* Says how it ended, and returns whether that was with status 0. */
bool child_describe_end(Child *child, Error *error);
void child_close_input(Child *child);
void child_end(Child *child);
