/* The file, device or open descriptor that a name stands for when it is written to. */
#pragma once

#include <stddef.h>
#include <sys/stat.h>

#include "stolb/io/path.h"

typedef struct Target {
  const char *name;
  FilePath path;  /* with its last links followed */
  int descriptor; /* that a name such as /dev/stdout stands for, or -1 */
  bool exists;
  struct stat status; /* if it exists */
} Target;

/* Fails if it cannot be written to. */
bool target_find(Target *target, const char *name, Error *error);
/* Whether it has no old content to keep, and can only be written on to. */
static inline bool target_is_stream(const Target *target) {
  return target->descriptor >= 0 || (target->exists && !S_ISREG(target->status.st_mode));
}
/* Whether the file has been written, or made, since the target was found. */
bool target_has_changed(const Target *target);
/* As open(2), with the flags that a file gets. A stream is opened for writing on. */
int target_open(const Target *target, int flags, Error *error);
/* Opens a file for reading and appending, and waits until no other stolb has it so. */
int target_lock(Target *target, int flags, Error *error);
FilePath target_folder(const Target *target);
/* The length of the path's folder, with its slash. */
int target_folder_length(const Target *target);
/* Makes a change to the folder outlast a crash. */
void target_sync_folder(const Target *target);

bool write_all(int descriptor, const char *bytes, size_t size);
