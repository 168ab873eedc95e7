/* A file of positions or of games, read as a stream. Its content decides which. */
#pragma once

#include "stolb/io/bytes.h"
#include "stolb/io/reader.h"
#include "stolb/record/record.h"

typedef struct Entry {
  long number, line;
  Span span;
  Game *game; /* NULL in a file of positions */
  Epd epd;    /* for a game: its id, and the position at the end of its main line */
} Entry;

typedef struct Collection {
  Reader reader;
  Rules rules;
  const Presets *presets;
  bool sniffed, holds_games;
  bool empty; /* it has no entry, though perhaps a title */
  long title; /* the line on which one starts, or 0 */
  Scanner scanner;
  Entry entry;
  bool can_resume; /* at this game, with no knowledge of the text before it */
  Buffer texts;    /* that the entry points into */
} Collection;

/* `rules` hold for positions that name none. Open the collection's reader after this. */
void collection_init(Collection *collection, const Rules *rules, const Presets *presets);
/* Skips any title, and finds out what the file holds. The functions below do it if need be. */
bool collection_sniff(Collection *collection, Error *error);
/* Gives NULL at the end. The entry holds until the next call. */
bool collection_next(Collection *collection, const Entry **entry, Error *error);
/* The same for an entry, sound or not, of which only the number and the span are wanted. */
bool collection_skip(Collection *collection, const Entry **entry, Error *error);
/* Goes on from a game at which reading can resume, in a file that reader_seek can take. */
bool collection_seek(Collection *collection, int64_t offset, long line_number, Error *error);

/* Whether nothing more can be read. After any other error, the next entry can. */
static inline bool collection_failed(const Collection *collection) {
  return collection->reader.lines.failed;
}
/* The entry as a game that knows where it came from, for the caller to release. */
Game *collection_game(const Collection *collection, Error *error);
/* The share of the file that has been read; 0 if its size is not known. */
double collection_progress(const Collection *collection);
void collection_close(Collection *collection);
