/* The command line. */
#pragma once

#include <stdint.h>

#include "stolb/base/error.h"

typedef enum Colouring { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } Colouring;

enum { SCRIPT_JOB = 1, ENGINE_JOB };

/* Something that the command line asks to run. */
typedef struct Job {
  int option; /* the letter of -r, -p, -c, -f or -e, or one of those two */
  const char *text;
} Job;

typedef struct Options {
  Job *jobs; /* the caller frees it */
  int job_count;
  bool has_work; /* something besides -r and -p */
  char **script; /* its name, then its arguments */
  int script_words;
  const char *init, *encoding, *language;
  uint64_t threads, seed; /* no threads means the default */
  bool has_seed, json, interactive, engine, keep_going, help, version;
  Colouring colouring;
} Options;

extern const char USAGE[];

/* Even after a failure, `json` is known. */
bool options_parse(int count, char **arguments, Options *options, Error *error);
