#include "stolb/io/target.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "stolb/base/text.h"

enum { MOST_LINKS = 40 };

int target_folder_length(const Target *target) {
  const char *slash = strrchr(target->path.text, '/');
  return slash ? (int)(slash + 1 - target->path.text) : 0;
}

FilePath target_folder(const Target *target) {
  FilePath folder;
  snprintf(folder.text, sizeof folder.text, "%.*s.", target_folder_length(target),
           target->path.text);
  return folder;
}

static int named_descriptor(const Target *target) {
  const char *number = target->path.text + target_folder_length(target);
  bool numbered = *number && !number[strspn(number, DIGITS)];
  return numbered && path_same_file(target_folder(target).text, "/proc/self/fd")
             ? (int)strtol(number, NULL, 10)
             : -1;
}

/* Saving through a link replaces the file that it points to, not the link. */
static bool follow_link(Target *target) {
  char link[PATH_MAX];
  ssize_t length = readlink(target->path.text, link, sizeof link);
  int kept = length > 0 && *link != '/' ? target_folder_length(target) : 0;
  if (length <= 0 || kept + length >= PATH_MAX) return false;
  *(char *)mempcpy(target->path.text + kept, link, (size_t)length) = '\0';
  return true;
}

bool target_find(Target *target, const char *name, Error *error) {
  *target = (Target){.name = name};
  if (!path_expand(name, &target->path, error)) return false;
  for (int links = 0; (target->descriptor = named_descriptor(target)) < 0 && links < MOST_LINKS &&
                      follow_link(target);)
    links++;
  if (target->descriptor >= 0) return true;
  target->exists = stat(target->path.text, &target->status) == 0;
  if (target->exists && S_ISDIR(target->status.st_mode))
    return fail(error, ERROR_IO, "%s: this is a directory, not a file", name);
  return (target->exists ? access(target->path.text, W_OK) == 0 : errno == ENOENT) ||
         fail_system(error, "write", name);
}

bool target_has_changed(const Target *target) {
  struct stat now;
  const struct stat *then = &target->status;
  return stat(target->path.text, &now) == 0 &&
         (!target->exists || now.st_ino != then->st_ino || now.st_size != then->st_size ||
          now.st_mtim.tv_sec != then->st_mtim.tv_sec ||
          now.st_mtim.tv_nsec != then->st_mtim.tv_nsec);
}

int target_open(const Target *target, int flags, Error *error) {
  if (target_is_stream(target)) flags = O_WRONLY;
  /* What was printed before comes first. */
  if (target->descriptor >= 0) fflush(stdout);
  int descriptor = target->descriptor >= 0 ? fcntl(target->descriptor, F_DUPFD_CLOEXEC, 0)
                                           : open(target->path.text, flags | O_CLOEXEC, 0666);
  if (descriptor < 0) error_set_system(error, "write", target->name);
  return descriptor;
}

int target_lock(Target *target, int flags, Error *error) {
  for (int descriptor; (descriptor = target_open(target, O_RDWR | O_APPEND | flags, error)) >= 0;
       close(descriptor)) {
    struct stat named;
    if (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
      close(descriptor);
      (void)fail_interrupted(error);
      break;
    }
    /* The last holder of the lock may have put another file in its place. */
    target->exists = fstat(descriptor, &target->status) == 0;
    if (stat(target->path.text, &named) == 0 && named.st_ino == target->status.st_ino)
      return descriptor;
  }
  return -1;
}

void target_sync_folder(const Target *target) {
  int folder = open(target_folder(target).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

bool write_all(int descriptor, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(descriptor, bytes, size);
    if (written < 0) return false;
    bytes += written;
    size -= (size_t)written;
  }
  return true;
}
