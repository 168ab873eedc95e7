#include "stolb/io/net_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stolb/io/bytes.h"
#include "stolb/io/path.h"

/* More than any net has. */
enum { MOST_BYTES = 1 << 21, CACHE_LINE = 64 };

static bool is_unchanged(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

/* After an error the entry is as it was. */
static bool read_net(NetFile *file, const char *path, const Presets *presets, Error *error) {
  CLOSED_BY(file_close) int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  if (descriptor < 0 || fstat(descriptor, &status) != 0)
    return fail_system(error, "read", file->name);
  if (!S_ISREG(status.st_mode))
    return fail(error, ERROR_IO, "%s: a net must be in a plain file", file->name);
  if (file->image && is_unchanged(&status, &file->status)) return true;
  NetImage *image = aligned_alloc(CACHE_LINE, MOST_BYTES);
  if (!image) return fail_memory(error);
  ssize_t size = read(descriptor, image, MOST_BYTES);
  bool sound = size < 0 ? fail_system(error, "read", file->name)
                        : net_image_check(image, (size_t)size, presets, &file->start, error) ||
                              fail_at(error, "%s", file->name);
  NetImage *migrated = sound ? net_image_migrate(image, &file->start.rules, error) : NULL;
  free(image);
  if (!migrated) return false;
  free(file->image);
  file->image = migrated;
  file->status = status;
  return true;
}

static NetFile *find_entry(NetFile **list, const char *name, Error *error) {
  while (*list && strcmp((*list)->name, name) != 0) list = &(*list)->next;
  if (strlen(name) >= sizeof(*list)->name)
    error_set(error, ERROR_LIMIT, "a net's file name may have %zu bytes at most",
              sizeof(*list)->name - 1);
  else if (!*list && (*list = allocate(sizeof **list, error)))
    stpcpy((*list)->name, name);
  return *list;
}

const NetFile *net_file_open(NetFile **list, const char *name, const Presets *presets,
                             Error *error) {
  FilePath path;
  NetFile *file = path_expand(name, &path, error) ? find_entry(list, name, error) : NULL;
  return file && read_net(file, path.text, presets, error) ? file : NULL;
}

void net_tell_of_source(const NetFile *file, const Position *position, const Notices *notices) {
  const Variant *variant = variant_of(position);
  if (variant->file && net_of(file->image)->source != variant->fingerprint)
    notice(notices, "%s: %s has changed since this net was trained", file->name, variant->file);
}

void net_files_close(NetFile *list) {
  for (NetFile *next; list; list = next) {
    next = list->next;
    free(list->image);
    free(list);
  }
}
