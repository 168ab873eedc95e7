#include "stolb/io/net_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stolb/io/path.h"

/* More than any net has. */
enum { MOST_BYTES = 1 << 20, CACHE_LINE = 64 };

static bool is_unchanged(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

/* After an error the entry is as it was. */
static bool read_net(NetFile *file, int descriptor, Error *error) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return fail_system(error, "read", file->name);
  if (!S_ISREG(status.st_mode))
    return fail(error, ERROR_IO, "%s: a net must be in a plain file", file->name);
  if (file->image && is_unchanged(&status, &file->status)) return true;
  NetImage *image = aligned_alloc(CACHE_LINE, MOST_BYTES);
  if (!image) return fail_memory(error);
  ssize_t size = read(descriptor, image, MOST_BYTES);
  bool sound = size < 0 ? fail_system(error, "read", file->name)
                        : net_image_check(image, (size_t)size, &file->start, error) ||
                              fail_at(error, "%s", file->name);
  free(sound ? file->image : image);
  if (!sound) return false;
  file->image = image;
  file->status = status;
  return true;
}

static NetFile *find_entry(NetFile **list, const char *name, Error *error) {
  NetFile *file = *list;
  while (file && strcmp(file->name, name) != 0) file = file->next;
  if (file) return file;
  if (strlen(name) >= sizeof file->name)
    return (void)fail(error, ERROR_LIMIT, "a net's file name may have %zu bytes at most",
                      sizeof file->name - 1),
           NULL;
  file = calloc(1, sizeof *file);
  if (!file) return (void)fail_memory(error), NULL;
  stpcpy(file->name, name);
  file->next = *list;
  return *list = file;
}

const NetFile *net_file_open(NetFile **list, const char *name, Error *error) {
  FilePath path;
  NetFile *file = path_expand(name, &path, error) ? find_entry(list, name, error) : NULL;
  if (!file) return NULL;
  int descriptor = open(path.text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return (void)fail_system(error, "read", name), NULL;
  bool opened = read_net(file, descriptor, error);
  close(descriptor);
  return opened ? file : NULL;
}

void net_files_close(NetFile *list) {
  for (NetFile *next; list; list = next) {
    next = list->next;
    free(list->image);
    free(list);
  }
}
