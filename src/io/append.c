/* Adding an entry to a collection, however the file ends. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/change.h"
#include "stolb/io/saver.h"
#include "stolb/variants/notation.h"

/* A kill can cut a write between two pages. For a longer text that is likely enough to be worth
   copying the file; a shorter one is appended in place, so that many appends take linear time. */
enum { LONGEST_IN_PLACE = 1 << 14 };

/* The file's last characters, as far as they are ASCII, with CR LF as LF. */
static ShortText tail_of(const Change *change) {
  char bytes[sizeof(ShortText) - 1];
  off_t size = change->destination->target.status.st_size,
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
  bool cut_in_unit = change->destination->target.status.st_size % collection->reader.encoding.unit;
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
  const Target *target = &change->destination->target;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool written = (write_all(change->file, change->bytes.items, change->bytes.size) &&
                  (change->destination->in_series || fsync(change->file) == 0)) ||
                 fail_system(change->error, "write", target->name);
  if (!written && ftruncate(change->file, target->status.st_size) != 0)
    error_append(change->error, "; a part was left at its end");
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (written && target->status.st_size == 0) target_sync_folder(target);
  return written;
}

static bool append_to_copy(const Change *change) {
  Saver saver;
  if (!saver_open(&saver, &change->destination->target, change->error)) return false;
  bool copied = saver_copy(&saver, change->file, (Span){0, -1}, change->error);
  fwrite(change->bytes.items, 1, change->bytes.size, saver.out);
  return saver_close(&saver, copied, change->error);
}

/* A file in UTF-16 may have been cut off inside a character. */
static bool pad_to_unit(Change *change) {
  size_t unit = (size_t)change->collection.reader.encoding.unit;
  size_t padding = (unit - (size_t)change->destination->target.status.st_size % unit) % unit;
  Buffer *bytes = &change->bytes;
  if (!buffer_add(bytes, "    ", padding, change->error)) return false;
  memmove(bytes->items + padding, bytes->items, bytes->size - padding);
  memset(bytes->items, ' ', padding);
  return true;
}

bool destination_append(Destination *destination, const char *text, Error *error) {
  Change change;
  Buffer addition = {0};
  bool appended =
      change_open(&change, destination, O_CREAT, error) && find_joint(&change, &addition) &&
      buffer_add(&addition, text, strlen(text), error) && change_encode(&change, addition.items) &&
      pad_to_unit(&change) &&
      (change.bytes.size <= LONGEST_IN_PLACE || destination->in_series ? append_in_place
                                                                       : append_to_copy)(&change);
  free(addition.items);
  change_close(&change);
  return appended;
}

bool destination_sync(const Destination *destination, Error *error) {
  if (target_is_stream(&destination->target)) return true;
  int file = open(destination->target.path.text, O_RDONLY | O_CLOEXEC);
  bool synced =
      (file >= 0 && fsync(file) == 0) || fail_system(error, "write", destination->target.name);
  if (file >= 0) close(file);
  return synced;
}
