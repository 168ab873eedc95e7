#include "stolb/io/revision.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stolb/io/collection.h"
#include "stolb/io/saver.h"
#include "stolb/variants/notation.h"

/* A kill can cut a write between two pages. For a longer text that is likely enough to be worth
   copying the file; a shorter one is appended in place, so that many appends take linear time. */
enum { LONGEST_IN_PLACE = 1 << 14 };

/* A collection that is open, and locked against other stolbs. */
typedef struct Change {
  const Shelf *shelf;
  int file;
  Collection collection;
  Buffer line, bytes;
  Error *error;
} Change;

static bool open_collection(Collection *collection, const Shelf *shelf, int file, Error *error) {
  Rules any = rules_default();
  collection_init(collection, &any, NULL);
  FILE *stream = file < 0 ? NULL : fdopen(file, "r");
  if (!stream) return fail_system(error, "read", shelf->target.name);
  return reader_attach(&collection->reader, stream, shelf->target.name, shelf->encoding,
                       (Audience){.control = shelf->control}, error) &&
         collection_sniff(collection, error);
}

/* Close the change even if this fails. */
static bool change_open(Change *change, Shelf *shelf, int flags, Error *error) {
  *change = (Change){shelf, target_lock(&shelf->target, flags, error), .error = error};
  const Collection *collection = &change->collection;
  if (change->file < 0 || !open_collection(&change->collection, shelf, change->file, error))
    return false;
  return collection->empty || collection->holds_games == shelf->is_game ||
         fail(error, ERROR_MALFORMED, "%s: the file holds %s, and cannot take a %s",
              shelf->target.name, shelf->is_game ? "positions" : "games",
              shelf->is_game ? "game" : "position");
}

static void change_close(Change *change) {
  collection_close(&change->collection);
  free(change->line.items);
  free(change->bytes.items);
}

/* Each line of a file that was found to be in Windows-1251 is read by itself. So there UTF-8 serves
   for a line that the encoding lacks a character of, or that would pass for UTF-8. */
static bool encode_line(Change *change, const char *line, size_t size) {
  Reader *reader = &change->collection.reader;
  Buffer *encoded = &change->line;
  bool recoded = reader->encoding.name &&
                 encoding_encode(&reader->encoding, line, size, encoded, change->error);
  if (reader->decode_all && !recoded) return fail_at(change->error, "%s", reader->name);
  if (reader->decode_all || (recoded && !utf8_valid(encoded->items)))
    return buffer_add(&change->bytes, encoded->items, encoded->size, change->error);
  return buffer_add(&change->bytes, line, size, change->error);
}

/* Sets `bytes` to the text as the file would have it. */
static bool encode(Change *change, const char *text) {
  const char *line_end = change->collection.reader.has_returns ? "\r\n" : "\n";
  change->bytes.size = 0;
  for (size_t size;; text += size + 1) {
    if (!encode_line(change, text, size = strcspn(text, "\n"))) return false;
    if (!text[size]) return true;
    if (!encode_line(change, line_end, strlen(line_end))) return false;
  }
}

static bool write_text(Change *change, Saver *saver, const char *text) {
  if (!encode(change, text)) return false;
  fwrite(change->bytes.items, 1, change->bytes.size, saver->out);
  return true;
}

/* A game with tags alone needs a result to part it from the next one's. */
static const char *closing_needed(const Collection *collection) {
  return collection->holds_games && collection->entry.number > 0 &&
                 scanner_takes_more_tags(&collection->scanner)
             ? "*\n\n"
             : "";
}

static bool find_entry(Change *change, Replacement wanted, const char **closing) {
  Collection *collection = &change->collection;
  const char *name = collection->reader.name;
  const Entry *entry = NULL;
  do {
    *closing = closing_needed(collection);
    /* An empty line keeps a comment that was cut off from running on. */
    if (!**closing && collection->scanner.last_kind == TOKEN_BROKEN) *closing = "\n\n";
    if (!collection_skip(collection, &entry, change->error)) return false;
  } while (entry && entry->number < wanted.entry);
  if (wanted.checked && (!entry || collection_fingerprint(collection) != wanted.fingerprint))
    return fail(
        change->error, ERROR_IO,
        "%s: entry %ld has changed since it was loaded; save to another file, or with append=on",
        name, wanted.entry);
  if (!entry)
    return fail(change->error, ERROR_USAGE, "%s: there is no entry %ld, as the file has %ld", name,
                wanted.entry, collection->entry.number);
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
  return change->shelf->is_game &&
         pread(change->file, &next, 1, place + (encoding->big_endian ? encoding->unit - 1 : 0)) ==
             1 &&
         next > ' ' && next < 0x80;
}

static bool rewrite(Change *change, Revision *revision, Saver *saver, uint64_t *fingerprint) {
  Span kept = {0, 0};
  Buffer text = {0};
  bool written = true;
  rewind(revision->spool);
  for (size_t i = 0; written && i < revision->size; i++) {
    Replacement next;
    const char *closing;
    written = ((fread(&next, sizeof next, 1, revision->spool) == 1 &&
                getdelim(&text.items, &text.capacity, '\0', revision->spool) > 0) ||
               fail_system(change->error, "read", "a temporary file")) &&
              find_entry(change, next, &closing);
    if (!written) break;
    const char *entry = text_trim(text.items);
    kept.end = change->collection.entry.span.start;
    written = saver_copy(saver, change->file, kept, change->error) &&
              write_text(change, saver, closing) && write_text(change, saver, entry);
    *fingerprint = fingerprint_with(0, change->bytes.items, change->bytes.size);
    kept.start = change->collection.entry.span.end;
    written = written && (!touches_more(change, kept.start) || write_text(change, saver, "\n"));
  }
  free(text.items);
  return written && saver_copy(saver, change->file, (Span){kept.start, -1}, change->error);
}

bool revision_commit(Revision *revision, Shelf *shelf, uint64_t *fingerprint, Error *error) {
  if (target_is_stream(&shelf->target))
    return fail(error, ERROR_IO, "%s: only a plain file has entries to replace",
                shelf->target.name);
  Change change;
  Saver saver;
  bool committed = change_open(&change, shelf, 0, error) &&
                   saver_open(&saver, &shelf->target, error) &&
                   saver_close(&saver, rewrite(&change, revision, &saver, fingerprint), error);
  change_close(&change);
  return committed;
}

void revision_close(Revision *revision) {
  if (revision->spool) fclose(revision->spool);
}

/* The file's last characters, as far as they are ASCII, with CR LF as LF. */
static ShortText tail_of(const Change *change) {
  char bytes[sizeof(ShortText) - 1];
  off_t size = change->shelf->target.status.st_size,
        start = size > (off_t)sizeof bytes ? size - (off_t)sizeof bytes : 0;
  ShortText tail = {0};
  size_t length = 0;
  ssize_t got = pread(change->file, bytes, sizeof bytes, start);
  for (ssize_t i = 0; i < got; i++)
    if (bytes[i] != '\r' && (bytes[i] || change->collection.reader.encoding.unit == 1))
      tail.text[length++] = (char)(bytes[i] ? bytes[i] : '?');
  return tail;
}

/* What must come between the file's end and a new entry. Only a file of games that does not end as
   stolb ends one is read through. */
static bool find_joint(Change *change, Buffer *joint) {
  Collection *collection = &change->collection;
  ShortText tail = tail_of(change);
  size_t length = strlen(tail.text), breaks = 0,
         wanted = length == 0               ? 0
                  : collection->holds_games ? 2
                                            : 1;
  bool cut_in_unit = change->shelf->target.status.st_size % collection->reader.encoding.unit;
  while (!cut_in_unit && breaks < length && tail.text[length - 1 - breaks] == '\n') breaks++;
  bool closed =
      breaks >= wanted && breaks < length && result_length(tail.text + length - breaks - 1);
  for (const Entry *entry = &collection->entry; entry && collection->holds_games && !closed;)
    if (!collection_skip(collection, &entry, change->error)) return false;
  const char *closing = closing_needed(collection);
  return buffer_add(joint, "\n\n", breaks < wanted ? wanted - breaks : 0, change->error) &&
         buffer_add(joint, closing, strlen(closing), change->error);
}

static bool append_in_place(const Change *change) {
  const Target *target = &change->shelf->target;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool written = (write_all(change->file, change->bytes.items, change->bytes.size) &&
                  (change->shelf->in_series || fsync(change->file) == 0)) ||
                 fail_system(change->error, "write", target->name);
  if (!written && ftruncate(change->file, target->status.st_size) != 0)
    error_append(change->error, "; a part was left at its end");
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (written && target->status.st_size == 0) target_sync_folder(target);
  return written;
}

static bool append_to_copy(const Change *change) {
  Saver saver;
  if (!saver_open(&saver, &change->shelf->target, change->error)) return false;
  bool copied = saver_copy(&saver, change->file, (Span){0, -1}, change->error);
  fwrite(change->bytes.items, 1, change->bytes.size, saver.out);
  return saver_close(&saver, copied, change->error);
}

/* A file in UTF-16 may have been cut off inside a character. */
static bool pad_to_unit(Change *change) {
  size_t unit = (size_t)change->collection.reader.encoding.unit;
  size_t padding = (unit - (size_t)change->shelf->target.status.st_size % unit) % unit;
  Buffer *bytes = &change->bytes;
  if (!buffer_add(bytes, "    ", padding, change->error)) return false;
  memmove(bytes->items + padding, bytes->items, bytes->size - padding);
  memset(bytes->items, ' ', padding);
  return true;
}

bool shelf_append(Shelf *shelf, const char *text, Error *error) {
  Change change;
  Buffer addition = {0};
  bool appended =
      change_open(&change, shelf, O_CREAT, error) && find_joint(&change, &addition) &&
      buffer_add(&addition, text, strlen(text), error) && encode(&change, addition.items) &&
      pad_to_unit(&change) &&
      (change.bytes.size <= LONGEST_IN_PLACE || shelf->in_series ? append_in_place
                                                                 : append_to_copy)(&change);
  free(addition.items);
  change_close(&change);
  return appended;
}

bool shelf_sync(const Shelf *shelf, Error *error) {
  if (target_is_stream(&shelf->target)) return true;
  int file = open(shelf->target.path.text, O_RDONLY | O_CLOEXEC);
  bool synced = (file >= 0 && fsync(file) == 0) || fail_system(error, "write", shelf->target.name);
  if (file >= 0) close(file);
  return synced;
}

bool shelf_has_several(const Shelf *shelf, bool *several, Error *error) {
  *several = false;
  if (!shelf->target.exists || target_is_stream(&shelf->target)) return true;
  Collection collection;
  const Entry *entry = NULL;
  bool read = open_collection(&collection, shelf,
                              open(shelf->target.path.text, O_RDONLY | O_CLOEXEC), error) &&
              collection_skip(&collection, &entry, error) &&
              collection_skip(&collection, &entry, error);
  collection_close(&collection);
  /* What cannot be read may hold anything. */
  *several = entry || !read;
  return read || error->kind != ERROR_INTERRUPTED;
}
