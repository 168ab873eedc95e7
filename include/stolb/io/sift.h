/* Going through a whole collection on all threads, with the result of doing so in order on one. */
#pragma once

#include "stolb/io/collection.h"

enum { NO_FIT = -1 };

/* An entry that fits. Its texts hold while it is visited. */
typedef struct Find {
  long entry, line;
  long ply;       /* that the test gave */
  Game *game;     /* NULL in a file of positions */
  const Epd *epd; /* NULL in a file of games */
} Find;

typedef struct Sieve {
  /* The moves before the first position that fits, or NO_FIT. It runs on any thread. */
  long (*test)(const void *host, const Entry *entry);
  /* It runs on the caller's thread, in the order of the entries. */
  bool (*visit)(void *host, const Find *find, Error *error);
  void *host;
  long unreadable; /* it gets how many entries were passed over; the first has a notice */
} Sieve;

bool collection_sift(Collection *collection, Sieve *sieve, const Control *control, Error *error);
