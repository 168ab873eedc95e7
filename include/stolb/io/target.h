/* The file, device or open descriptor that a name stands for when it is written to. A file is
   changed under a lock, and replaced so that a failure or a kill leaves the old one whole. */
#pragma once

#include "stolb/io/path.h"
#include "stolb/io/reader.h"

typedef struct Target {
  const char *name;
  FilePath path;  /* with its last links followed */
  int descriptor; /* that a name such as /dev/stdout or "-" stands for, or -1 */
  bool exists;
  struct stat status; /* if it exists */
} Target;

/* Fails if it cannot be written to. */
bool target_find(Target *target, const char *name, Error *error);
/* Whether it has no old content to keep, and can only be written on to. */
static inline bool target_is_stream(const Target *target) {
  return target->descriptor >= 0 || (target->exists && !S_ISREG(target->status.st_mode));
}
/* The same number for every spelling of the name, whether the file exists or not. */
uint64_t target_key(const Target *target);

/* Opens the file for reading and appending, and waits for its lock. Gives -1 after an error. With
   O_CREAT a missing file is made, and unlocking removes it again if it is still empty. */
int target_lock(Target *target, int flags, Audience audience, Error *error);
void target_unlock(const Target *target, int file);

/* Marks the name as one that a long job keeps adding to, until `*claim` is closed. It fails if
   another has done so, or if no file can be made there. Other writers need not care. */
bool target_claim(const Target *target, int *claim, Error *error);

/* These leave the cause of a failure in errno. */

/* A private file in the target's folder, which has no name; or -1. */
int target_draft(const Target *target);
/* Gives an open file the target's owner and access, and in one step this path. */
bool target_put(const Target *target, int file, const char *path);
/* These make a change to the file, or to its folder, outlast a crash. */
void target_sync(const Target *target);
void target_sync_folder(const Target *target);
