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

/* How long to wait for a program. The control may be NULL. */
typedef struct Patience {
  double seconds, deadline;
  const Control *control;
} Patience;

static inline Patience patience_for(double seconds, const Control *control) {
  return (Patience){seconds, clock_seconds() + seconds, control};
}

/* Collects what it prints. It must exit with status 0. The caller frees `output->items`. */
bool program_run(const Program *program, Patience patience, Buffer *output, Error *error);

/* A program that goes on running, and is spoken to in lines. After a failure, close it. */
typedef struct Dialogue Dialogue;

/* NULL after an error. That the program cannot be run shows only when it is listened to. */
Dialogue *dialogue_open(const Program *program, Error *error);
bool dialogue_say(Dialogue *dialogue, const char *text, Patience patience, Error *error);
/* The next line, trimmed. It may be changed, and holds until the next call. */
bool dialogue_hear(Dialogue *dialogue, char **line, Patience patience, Error *error);
/* Ends its input, and kills it unless it exits in time. NULL is closed without harm. */
void dialogue_close(Dialogue *dialogue, Patience patience);
