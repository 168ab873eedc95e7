/* The file of a series' games. Each game is added as it is counted, with all that the results need
   of it, so a series that was stopped can go on from the file alone. */
#pragma once

#include "stolb/io/collection.h"
#include "stolb/io/saver.h"
#include "stolb/play/series.h"

typedef struct Journal {
  /* The caller sets these, and zeroes the rest. A saver that is in parts shares its file with
     the series before and after this one. */
  Series *series;
  Saver saver;
  const Presets *presets; /* for the games that it resumes from */
  bool takes_seed;        /* of those */

  LongText job; /* what fixes the games, beyond their start, seed and agents */
  int claim;
  Collection old_games;
  const Entry *next; /* of those, or NULL at their end */
  int64_t whole_end; /* any text after this is a game that a kill has cut off */
  bool has_rest, wrote, failed;
  double sync_due;
} Journal;

/* Fails if another series is writing the file. Close it unless this fails. */
bool journal_open(Journal *journal, Error *error);
/* As a series' `recall`. It fails if the file has some other game in this one's place. */
bool journal_recall(Journal *journal, Played *played, bool *found, Error *error);
bool journal_add(Journal *journal, const Played *played, Error *error);
/* If the series is `complete`, this fails if the file had more games, unless a test ended it. */
bool journal_close(Journal *journal, bool complete, Error *error);
