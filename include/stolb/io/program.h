/* Other programs. Neither one nor its descendants outlive its use, or stolb, however stolb ends. */
#pragma once

#include "stolb/base/array.h"
#include "stolb/base/control.h"

enum { MOST_OUTPUT = 16 << 20 };

typedef struct Program {
  const char *command;     /* split into words, of which the first is looked up in PATH */
  const char *const *more; /* further arguments, ending with NULL; may be NULL */
  const char *setting;     /* NAME=VALUE, added to the environment */
} Program;

/* Fails if the command cannot be split, or has no word. */
bool program_check(const char *command, Error *error);

/* How long to wait for a program, and until when by clock_seconds. The control may be NULL. */
typedef struct Deadline {
  double seconds, at;
  const Control *control;
} Deadline;

static inline Deadline deadline_in(double seconds, const Control *control) {
  return (Deadline){seconds, clock_seconds() + seconds, control};
}

/* Collects what it prints. It must exit with status 0. The caller frees `output->items`. */
bool program_run(const Program *program, Deadline deadline, Buffer *output, Error *error);

/* A program that goes on running, and is read line by line. After a failure, close it. */
typedef struct Subprocess Subprocess;

/* NULL after an error. That the program cannot be run shows only when it is read. */
Subprocess *subprocess_open(const Program *program, Error *error);
bool subprocess_write(Subprocess *child, const char *text, Deadline deadline, Error *error);
/* The next line, trimmed. It may be changed, and holds until the next call. */
bool subprocess_read_line(Subprocess *child, char **line, Deadline deadline, Error *error);
/* Ends its input, and kills it unless it exits in time. NULL is closed without harm. */
void subprocess_close(Subprocess *child, Deadline deadline);
