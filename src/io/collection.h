/* A file of positions or of games, read as a stream. Its content decides which. */
#pragma once

#include "io/reader.h"

typedef struct Entry {
  long number, line;
  Game *game; /* NULL in a file of positions; retain it to keep it past the next entry */
  Epd epd;    /* for a game: its id, and the position at the end of its main line */
} Entry;

typedef struct Collection {
  Reader reader;
  Rules rules;
  const Presets *presets;
  bool sniffed, holds_games;
  bool failed; /* nothing more can be read; after any other error, the next entry can */
  Scanner scanner;
  Entry entry;
} Collection;

/* `rules` hold for positions that name none. Open the collection's reader after this. */
void collection_init(Collection *collection, const Rules *rules, const Presets *presets);
/* Gives NULL at the end. */
bool collection_next(Collection *collection, const Entry **entry, Error *error);
/* The share of the file that has been read; 0 if its size is not known. */
double collection_progress(const Collection *collection);
void collection_close(Collection *collection);
