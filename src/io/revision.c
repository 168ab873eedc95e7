#include "stolb/io/revision.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/change.h"
#include "stolb/io/saver.h"

static bool write_text(Change *change, Saver *saver, const char *text) {
  if (!change_encode(change, text)) return false;
  fwrite(change->bytes.items, 1, change->bytes.size, saver->out);
  return true;
}

/* The entry is NULL if the file ends before it. */
static bool skip_to(Change *change, long number, const Entry **entry, const char **closing) {
  Collection *collection = &change->collection;
  do {
    *closing = closing_needed(collection);
    /* An empty line keeps a comment that was cut off from running on. */
    if (!**closing && collection->scanner.last_kind == TOKEN_BROKEN) *closing = "\n\n";
    if (!collection_skip(collection, entry, change->error)) return false;
  } while (*entry && (*entry)->number < number);
  return true;
}

static bool check_entry(const Change *change, long number, const Entry *entry) {
  const char *name = change->collection.reader.name;
  if (!entry)
    return fail(change->error, ERROR_USAGE, "%s: there is no entry %ld, as the file has %ld", name,
                number, change->collection.entry.number);
  return entry->span.end >= 0 ||
         fail(change->error, ERROR_LIMIT, "%s:%ld: this entry has a line too long to be read", name,
              entry->line);
}

bool revision_add(Revision *revision, Replacement replacement, const char *text, Error *error) {
  if (!revision->spool && !(revision->spool = tmpfile()))
    return fail_system(error, "write", "a temporary file");
  if (replacement.entry != revision->last_entry) {
    revision->last_entry = replacement.entry;
    revision->last_place = ftell(revision->spool);
    revision->size++;
  }
  fseek(revision->spool, revision->last_place, SEEK_SET);
  fwrite(&replacement, sizeof replacement, 1, revision->spool);
  fwrite(text, 1, strlen(text) + 1, revision->spool);
  return fflush(revision->spool) == 0 || fail_system(error, "write", "a temporary file");
}

/* Whether a word starts right at this place, which would run on from an entry's result. */
static bool touches_more(const Change *change, int64_t place) {
  const Encoding *encoding = &change->collection.reader.encoding;
  unsigned char next = 0;
  return change->destination->is_game &&
         pread(change->file, &next, 1, place + (encoding->big_endian ? encoding->unit - 1 : 0)) ==
             1 &&
         next > ' ' && next < 0x80;
}

/* The copy of the old file has got as far as `copied`. */
static bool replace_entry(Change *change, Saver *saver, const char *closing, const char *text,
                          int64_t *copied, uint64_t *fingerprint) {
  Span old = change->collection.entry.span;
  if (!saver_copy(saver, change->file, (Span){*copied, old.start}, change->error) ||
      !write_text(change, saver, closing) || !write_text(change, saver, text))
    return false;
  *fingerprint = fingerprint_with(0, change->bytes.items, change->bytes.size);
  *copied = old.end;
  return !touches_more(change, old.end) || write_text(change, saver, "\n");
}

static bool rewrite(Change *change, Revision *revision, Saver *saver, uint64_t *fingerprint) {
  int64_t copied = 0;
  Buffer text = {0};
  bool written = true;
  rewind(revision->spool);
  for (size_t i = 0; written && i < revision->size; i++) {
    Replacement next;
    const Entry *entry;
    const char *closing;
    written = ((fread(&next, sizeof next, 1, revision->spool) == 1 &&
                getdelim(&text.items, &text.capacity, '\0', revision->spool) > 0) ||
               fail_system(change->error, "read", "a temporary file")) &&
              skip_to(change, next.entry, &entry, &closing);
    if (!written) break;
    if (!next.checked || (entry && collection_fingerprint(&change->collection) == next.fingerprint))
      written = check_entry(change, next.entry, entry) &&
                replace_entry(change, saver, closing, text_trim(text.items), &copied, fingerprint);
    else if (revision->conflicts++ == 0)
      revision->first_conflict = next.entry;
  }
  free(text.items);
  return written && revision->conflicts < revision->size &&
         saver_copy(saver, change->file, (Span){copied, -1}, change->error);
}

static bool fail_conflict(const Revision *revision, const char *name, Error *error) {
  error_set(error, ERROR_IO, "%s: entry %ld has changed since it was loaded; ", name,
            revision->first_conflict);
  if (revision->size == 1)
    error_append(error, "save to another file, or with append=on");
  else
    error_append(error, "%zu of %zu entries were saved", revision->size - revision->conflicts,
                 revision->size);
  return false;
}

bool revision_commit(Revision *revision, Destination *destination, uint64_t *fingerprint,
                     Error *error) {
  if (target_is_stream(&destination->target))
    return fail(error, ERROR_IO, "%s: only a plain file has entries to replace",
                destination->target.name);
  Change change;
  Saver saver;
  bool committed = change_open(&change, destination, 0, error) &&
                   saver_open(&saver, &destination->target, error) &&
                   saver_close(&saver, rewrite(&change, revision, &saver, fingerprint), error);
  change_close(&change);
  if (committed ? revision->conflicts > 0 : revision->conflicts == revision->size)
    return fail_conflict(revision, destination->target.name, error);
  return committed;
}

void revision_close(Revision *revision) {
  if (revision->spool) fclose(revision->spool);
}
