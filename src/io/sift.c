/* Where a game ends shows only when the file is read from its start. So threads read ahead
   speculatively, each from a place where a game seems to start. A stretch that they read counts
   only if the reading before it arrives at exactly that place. Whatever else there is, such as an
   entry with an error or a notice, is read on the caller's thread, which knows the line numbers. */
#include "stolb/io/sift.h"

#include <stdlib.h>
#include <unistd.h>

#include "stolb/base/pool.h"

/* These bound the memory that games take while they wait to be visited. */
enum { STRETCH_BYTES = 1 << 16, STRETCHES = 16, MOST_FINDS = 400 };

typedef struct Stretch {
  int64_t start, end;  /* of its first entry, and of the first that it left; equal if it has none */
  long entries, lines; /* from the one to the other */
  LIST(Find) finds;    /* with entries and lines counted within the stretch */
} Stretch;

typedef struct Sifting {
  Collection *collection;
  Sieve *sieve;
  int64_t from, until; /* the part of the file that the stretches were looked for in */
  Stretch stretches[STRETCHES];
} Sifting;

/* The first [ after an empty line, within a stretch's length of the offset; or -1. */
static int64_t guess_start(int descriptor, int64_t from) {
  enum { OVERLAP = sizeof "\n\r\n" - 1 };
  char block[1 << 12];
  for (int64_t offset = from; offset < from + STRETCH_BYTES; offset += sizeof block - OVERLAP) {
    ssize_t size = pread(descriptor, block, sizeof block, offset);
    for (ssize_t i = OVERLAP; i < size; i++)
      if (block[i] == '[' && block[i - 1] == '\n' && block[i - 2 - (block[i - 2] == '\r')] == '\n')
        return offset + i;
  }
  return -1;
}

static void note_notice(void *noticed, const char *text) {
  (void)text;
  *(bool *)noticed = true;
}

/* An entry is taken only once the next has shown that reading can go on from there. */
static void read_stretch(const Sieve *sieve, Collection *own, const bool *noticed, int64_t until,
                         Stretch *stretch) {
  Find last = {.ply = NO_FIT};
  for (const Entry *entry;
       collection_next(own, &entry, IGNORED) && entry && !*noticed && own->can_resume;) {
    if (last.game && !array_add(&stretch->finds, last, IGNORED)) break;
    last.game = NULL;
    stretch->end = entry->span.start;
    stretch->entries = entry->number - 1;
    stretch->lines = entry->line - 1;
    if (stretch->end >= until || stretch->finds.size == MOST_FINDS) break;
    last = (Find){stretch->entries, stretch->lines, sieve->test(sieve->host, entry)};
    if (last.ply != NO_FIT) last.game = game_retain(entry->game);
  }
  game_release(last.game);
}

/* A second reader of the same file, in the same encoding. Close it even if this fails. */
static bool open_second_reader(Collection *second, const Collection *whole, Audience audience,
                               int64_t offset) {
  char name[32];
  snprintf(name, sizeof name, "/proc/self/fd/%d", fileno(whole->reader.file));
  collection_init(second, &whole->rules, whole->presets);
  const char *encoding = whole->reader.converted ? NULL : whole->reader.encoding;
  if (!reader_open(&second->reader, name, encoding, audience, IGNORED)) return false;
  second->sniffed = second->holds_games = true;
  second->reader.file_size = whole->reader.file_size;
  return collection_seek(second, offset, 1, IGNORED);
}

static bool read_claimed(Worker *worker, void *job, Error *error) {
  Sifting *sifting = job;
  int descriptor = fileno(sifting->collection->reader.file);
  Control control = worker_control(worker);
  for (uint64_t task; worker_claim(worker, &task);) {
    Stretch *stretch = &sifting->stretches[task];
    int64_t from = sifting->from + STRETCH_BYTES * (int64_t)task;
    stretch->start = stretch->end = task ? guess_start(descriptor, from) : from;
    if (stretch->start < 0) continue;
    int64_t next = guess_start(descriptor, from + STRETCH_BYTES);
    CLOSED_BY(collection_close) Collection second;
    bool noticed = false;
    if (open_second_reader(&second, sifting->collection,
                           (Audience){{note_notice, &noticed}, &control}, stretch->start))
      read_stretch(sifting->sieve, &second, &noticed, next < 0 ? from + STRETCH_BYTES : next,
                   stretch);
  }
  return worker_proceed(worker, error);
}

static void empty_stretches(Sifting *sifting) {
  for (Stretch *stretch = sifting->stretches; stretch < sifting->stretches + STRETCHES; stretch++) {
    for (size_t i = 0; i < stretch->finds.size; i++) game_release(stretch->finds.items[i].game);
    free(stretch->finds.items);
    *stretch = (Stretch){0};
  }
}

/* The stretch that starts at this entry, or NULL. Past the last of them, it reads more. */
static bool find_stretch(Sifting *sifting, int64_t offset, const Control *control,
                         const Stretch **found, Error *error) {
  if (offset >= sifting->until) {
    empty_stretches(sifting);
    sifting->from = offset;
    sifting->until = offset + (int64_t)STRETCHES * STRETCH_BYTES;
    double done = (double)offset / (double)sifting->collection->reader.file_size;
    Control part = control_span(control, done, done);
    if (!pool_run(&part, STRETCHES, read_claimed, sifting, error)) return false;
  }
  *found = NULL;
  for (const Stretch *stretch = sifting->stretches; stretch < sifting->stretches + STRETCHES;
       stretch++)
    if (stretch->start == offset && stretch->end > offset) *found = stretch;
  return true;
}

/* Visits what the threads have found from the collection's entry on, and goes past that. */
static bool use_read_ahead(Sifting *sifting, const Control *control, bool *advanced, Error *error) {
  Collection *collection = sifting->collection;
  const Sieve *sieve = sifting->sieve;
  int64_t offset = collection->entry.span.start;
  long number = collection->entry.number, line = collection->entry.line;
  for (const Stretch *stretch;; *advanced = true) {
    if (!find_stretch(sifting, offset, control, &stretch, error)) return false;
    if (!stretch) break;
    for (size_t i = 0; i < stretch->finds.size; i++) {
      Find find = stretch->finds.items[i];
      find.entry += number;
      find.line += line;
      if (!sieve->visit(sieve->host, &find, error)) return false;
    }
    offset = stretch->end;
    number += stretch->entries;
    line += stretch->lines;
  }
  if (*advanced) collection->entry.number = number - 1;
  return !*advanced || collection_seek(collection, offset, line, error);
}

static bool can_read_ahead(const Collection *collection, const Control *control) {
  return control->threads > 1 && collection->holds_games &&
         collection->reader.file_size > STRETCH_BYTES && collection->can_resume;
}

static bool sift_entries(Sifting *sifting, const Control *control, Error *error) {
  Collection *collection = sifting->collection;
  Sieve *sieve = sifting->sieve;
  for (const Entry *entry; control_proceed(control, collection_progress(collection), error);) {
    if (!collection_next(collection, &entry, error)) {
      if (collection_failed(collection)) break;
      if (sieve->unreadable++ == 0)
        notice(&collection->reader.lines.notices, "entry %ld cannot be read: %s",
               collection->entry.number, error_text(error));
      continue;
    }
    if (!entry) return true;
    bool advanced = false;
    if (can_read_ahead(collection, control) && !use_read_ahead(sifting, control, &advanced, error))
      break;
    if (advanced) continue;
    Find find = {entry->number, entry->line, sieve->test(sieve->host, entry), entry->game,
                 entry->game ? NULL : &entry->epd};
    if (find.ply != NO_FIT && !sieve->visit(sieve->host, &find, error)) break;
  }
  return false;
}

bool collection_sift(Collection *collection, Sieve *sieve, const Control *control, Error *error) {
  Sifting sifting = {collection, sieve};
  bool sifted = sift_entries(&sifting, control, error);
  empty_stretches(&sifting);
  if (sieve->unreadable > 1)
    notice(&collection->reader.lines.notices, "%s: nor can %ld more; 'list' shows them",
           collection->reader.name, sieve->unreadable - 1);
  return sifted;
}
