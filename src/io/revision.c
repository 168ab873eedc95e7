#include "stolb/io/revision.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stolb/io/collection.h"
#include "stolb/variants/notation.h"

/* A collection that is locked and being read, and the draft of what is to change. */
typedef struct Change {
  Saver *saver;
  int old, draft;
  Collection collection;
  int source;     /* what the collection's spans refer to */
  int64_t copied; /* so much of that is dealt with */
  bool drops;
  Buffer bytes, line;
  Error *error;
} Change;

/* Close the change even if this fails. */
static bool change_open(Change *change, const Revision *revision, Saver *saver, int flags,
                        Error *error) {
  const char *name = saver->target.name;
  *change = (Change){saver, target_lock(&saver->target, flags, saver->audience, error), -1,
                     .error = error};
  Collection *collection = &change->collection;
  Rules any = rules_default();
  collection_init(collection, &any, NULL);
  if (change->old < 0 ||
      !reader_attach(&collection->reader, fdopen(fcntl(change->old, F_DUPFD_CLOEXEC, 0), "r"), name,
                     revision->encoding, (Audience){.control = saver->audience.control}, error) ||
      !collection_sniff(collection, error))
    return false;
  change->source = fileno(collection->reader.file);
  /* Text in any encoding can be taken for UTF-16, and then looks like one long title. */
  if (collection->empty && collection->title && collection->reader.converted)
    return fail(error, ERROR_MALFORMED, "%s: read as %s, the file has no entry", name,
                revision->encoding);
  if (!collection->empty && collection->holds_games != revision->is_game)
    return fail(error, ERROR_MALFORMED,
                revision->is_game ? N_("%s: the file holds positions, and cannot take a game")
                                  : N_("%s: the file holds games, and cannot take a position"),
                name);
  return true;
}

static void change_close(Change *change) {
  collection_close(&change->collection);
  target_unlock(&change->saver->target, change->old);
  file_close(&change->draft);
  free(change->bytes.items);
  free(change->line.items);
}

/* Adds text to `bytes` as the source would have it. Under a one-byte encoding, a line stays in
   UTF-8 if that lacks a character of it, or if it would then pass for other UTF-8. */
static bool add_text(Change *change, const char *text) {
  const Reader *reader = &change->collection.reader;
  const char *line_end = reader->has_returns ? "\r\n" : "\n";
  Buffer *line = &change->line;
  for (size_t size;; text += size + 1) {
    size = strcspn(text, "\n");
    bool recoded = reader->encoding && !reader->converted &&
                   recode(UTF8, reader->encoding, text, size, line, IGNORED) &&
                   !utf8_valid(line->items);
    if (!buffer_add(&change->bytes, recoded ? line->items : text, recoded ? line->size : size,
                    change->error))
      return false;
    if (!text[size]) return true;
    if (!buffer_add(&change->bytes, line_end, strlen(line_end), change->error)) return false;
  }
}

/* Adds the source as far as a span to the draft, and then `bytes` in the place of that span. */
static bool splice_in(Change *change, Span span) {
  if (change->draft < 0) change->draft = target_draft(&change->saver->target);
  bool written = change->draft >= 0 &&
                 bytes_copy(change->source, (Span){change->copied, span.start}, change->draft) &&
                 bytes_write(change->draft, change->bytes.items, change->bytes.size);
  change->copied = span.end;
  change->bytes.size = 0;
  return written || fail_system(change->error, "write", change->saver->target.name);
}

/* Ends the draft with the rest of the source and then `bytes`, and puts it in the file's place. */
static bool change_finish(Change *change) {
  const Reader *reader = &change->collection.reader;
  if (!splice_in(change, (Span){-1, -1})) return false;
  if (reader->converted) {
    lseek(change->draft, 0, SEEK_SET);
    FILE *text = fdopen(change->draft, "r");
    if (!text) return fail_memory(change->error);
    change->draft = recode_stream(UTF8, reader->encoding, text, change->error);
    fclose(text);
    if (change->draft < 0) return fail_at(change->error, "%s", reader->name);
  }
  return saver_replace(change->saver, change->old, change->draft, change->drops, change->error);
}

/* A game with tags alone needs a result to part it from the next one's. */
static const char *closing_needed(const Collection *collection) {
  return collection->holds_games && collection->entry.number > 0 &&
                 scanner_takes_more_tags(&collection->scanner)
             ? "*\n\n"
             : "";
}

/* Adds what must come between the file's end and a new entry. Only a file of games that does not
   end as stolb ends one is read through. */
static bool add_joint(Change *change) {
  Collection *collection = &change->collection;
  char tail[16] = "";
  int64_t start = collection->reader.file_size - (int64_t)sizeof tail + 1;
  ssize_t end = pread(change->source, tail, sizeof tail - 1, start > 0 ? start : 0);
  int breaks = 0, wanted = end <= 0 ? 0 : collection->holds_games ? 2 : 1;
  for (; end > 0 && letter_index("\r\n", tail[end - 1]) >= 0; end--)
    breaks += tail[end - 1] == '\n';
  bool closed = breaks >= wanted && end > 0 && result_length(tail + end - 1);
  for (const Entry *entry = &collection->entry; entry && collection->holds_games && !closed;)
    if (!collection_skip(collection, &entry, change->error)) return false;
  while (breaks++ < wanted)
    if (!add_text(change, "\n")) return false;
  return add_text(change, closing_needed(collection));
}

bool revision_append(const Revision *revision, Saver *saver, const char *text, Error *error) {
  Change change;
  bool appended =
      change_open(&change, revision, saver, O_CREAT, error) && add_joint(&change) &&
      add_text(&change, text) &&
      (change.collection.reader.converted
           ? change_finish(&change)
           : saver_append(saver, change.old, change.bytes.items, change.bytes.size, error));
  change_close(&change);
  if (appended) saver->written->expendable = fingerprint_with(0, text, strlen(text));
  if (appended && saver->in_parts) saver->written->repeated = OWNS_ALL;
  return appended;
}

bool revision_add(Revision *revision, Replacement replacement, const char *text, Error *error) {
  if (!revision->spool && !(revision->spool = tmpfile()))
    return fail_system(error, "write", _("a temporary file"));
  if (replacement.entry != revision->last_entry) {
    revision->last_entry = replacement.entry;
    revision->last_place = ftell(revision->spool);
    revision->size++;
  }
  fseek(revision->spool, revision->last_place, SEEK_SET);
  fwrite(&replacement, sizeof replacement, 1, revision->spool);
  fwrite(text, 1, strlen(text) + 1, revision->spool);
  return fflush(revision->spool) == 0 || fail_system(error, "write", _("a temporary file"));
}

/* Goes to an entry, or to NULL if the file ends before it. `closing` must come before its text. */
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

/* Leaves `made` false if the entry is not the one that was loaded. */
static bool replace_entry(Change *change, Replacement replacement, const char *text, bool *made) {
  const char *closing, *name = change->saver->target.name;
  const Entry *entry;
  if (!skip_to(change, replacement.entry, &entry, &closing)) return false;
  uint64_t old = entry ? file_fingerprint(change->source, entry->span) : 0;
  *made = !replacement.fingerprint || replacement.fingerprint == old;
  if (!*made) return true;
  if (!entry)
    return fail(change->error, ERROR_USAGE, "%s: there is no entry %ld, as the file has %ld", name,
                replacement.entry, change->collection.entry.number);
  if (entry->span.end < 0)
    return fail(change->error, ERROR_LIMIT, "%s:%ld: this entry has a line too long to be read",
                name, entry->line);
  if (!add_text(change, closing)) return false;
  size_t start = change->bytes.size;
  if (!add_text(change, text)) return false;
  uint64_t fresh = fingerprint_with(0, change->bytes.items + start, change->bytes.size - start);
  uint64_t *expendable = &change->saver->written->expendable;
  change->drops |= replacement.drops && old != fresh && old != *expendable;
  *expendable = fresh;
  /* A word that starts right after a game would run on from its result. */
  unsigned char next = 0;
  bool touches = change->collection.holds_games &&
                 pread(change->source, &next, 1, entry->span.end) == 1 && next > ' ' && next < 0x80;
  return (!touches || add_text(change, "\n")) && splice_in(change, entry->span);
}

static bool take_replacement(Revision *revision, Replacement *replacement, Buffer *text,
                             Error *error) {
  return (fread(replacement, sizeof *replacement, 1, revision->spool) == 1 &&
          getdelim(&text->items, &text->capacity, '\0', revision->spool) > 0) ||
         fail_system(error, "read", _("a temporary file"));
}

static bool rewrite(Change *change, Revision *revision, Buffer *text) {
  size_t saved = 0;
  long conflict = 0;
  rewind(revision->spool);
  for (size_t i = 0; i < revision->size; i++) {
    Replacement next;
    bool made;
    if (!take_replacement(revision, &next, text, change->error) ||
        !replace_entry(change, next, text_trim(text->items), &made))
      return false;
    saved += made;
    if (!made && !conflict) conflict = next.entry;
  }
  if (saved > 0 && !change_finish(change)) return false;
  if (!conflict) return true;
  error_set(change->error, ERROR_IO, "%s: entry %ld has changed since it was loaded; ",
            change->saver->target.name, conflict);
  if (change->saver->audience.control)
    error_append(change->error, "save to another file, or with append=on");
  else
    error_append(change->error, "%zu of %zu entries were saved", saved, revision->size);
  return false;
}

/* Work that could not all go back to its place is kept beside the file. */
static void set_aside(Revision *revision, const Saver *saver, Buffer *text, Error *error) {
  FilePath spare = saver_spare_name(saver);
  CLOSED_BY(file_close) int draft = target_draft(&saver->target);
  bool written = draft >= 0;
  Replacement replacement;
  rewind(revision->spool);
  for (size_t i = 0; written && i < revision->size; i++)
    written = take_replacement(revision, &replacement, text, IGNORED) &&
              bytes_write(draft, text->items, strlen(text->items));
  if (written && target_put(&saver->target, draft, spare.text))
    error_append(error, "; all the new entries are in %s", spare.text);
}

bool revision_commit(Revision *revision, Saver *saver, Error *error) {
  if (target_is_stream(&saver->target))
    return fail(error, ERROR_IO, "%s: only a plain file has entries to replace",
                saver->target.name);
  Change change;
  SCOPED Buffer text = {0};
  bool committed =
      change_open(&change, revision, saver, 0, error) && rewrite(&change, revision, &text);
  if (!committed && !saver->audience.control) set_aside(revision, saver, &text, error);
  change_close(&change);
  return committed;
}

void revision_close(Revision *revision) {
  if (revision->spool) fclose(revision->spool);
}
