/* Running another program and collecting what it prints. */
#pragma once

#include "stolb/base/array.h"
#include "stolb/base/control.h"

typedef struct Program {
  char *const *arguments; /* ends with NULL; the first is looked up in PATH */
  const char *setting;    /* NAME=VALUE, added to the environment */
  double timeout;         /* in seconds */
  size_t most_output;
} Program;

/* Fails unless the program exits with status 0 in time. Neither it nor its children outlive the
   call, or stolb, however stolb ends. The caller frees `output->items`. */
bool program_run(const Program *program, const Control *control, Buffer *output, Error *error);
