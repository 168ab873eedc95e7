#include "stolb/io/target.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#include "stolb/base/text.h"
#include "stolb/io/bytes.h"

enum { MOST_LINKS = 40, TRIES_A_SECOND = 100 };

/* With its slash. */
static int folder_length(const Target *target) {
  const char *slash = strrchr(target->path.text, '/');
  return slash ? (int)(slash + 1 - target->path.text) : 0;
}

static FilePath folder_of(const Target *target) {
  FilePath folder;
  snprintf(folder.text, sizeof folder.text, "%.*s.", folder_length(target), target->path.text);
  return folder;
}

static int named_descriptor(const Target *target) {
  const char *number = target->path.text + folder_length(target);
  bool numbered = *number && !number[strspn(number, DIGITS)];
  return numbered && path_same_file(folder_of(target).text, "/proc/self/fd")
             ? (int)strtol(number, NULL, 10)
             : -1;
}

/* Saving through a link replaces the file that it points to, not the link. */
static bool follow_link(Target *target) {
  char link[PATH_MAX];
  ssize_t length = readlink(target->path.text, link, sizeof link);
  int kept = length > 0 && *link != '/' ? folder_length(target) : 0;
  if (length <= 0 || kept + length >= PATH_MAX) return false;
  *(char *)mempcpy(target->path.text + kept, link, (size_t)length) = '\0';
  return true;
}

bool target_find(Target *target, const char *name, Error *error) {
  *target = (Target){"standard output", .descriptor = STDOUT_FILENO};
  if (strcmp(name, "-") == 0) return true;
  target->name = name;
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

uint64_t target_key(const Target *target) {
  struct stat folder = {0};
  stat(folder_of(target).text, &folder);
  const char *name = target->path.text + folder_length(target);
  return fingerprint_with(folder.st_ino + (folder.st_dev << 40), name, strlen(name));
}

/* A file system that has no locks is written to without one. */
static bool await_lock(const Target *target, int file, Audience audience, Error *error) {
  for (long tries = 0; flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; tries++) {
    if (tries == TRIES_A_SECOND)
      notice(&audience.notices, "%s: waiting for another program's lock", target->name);
    if (audience.control && !control_proceed(audience.control, 0, error)) return false;
    usleep(1000000 / TRIES_A_SECOND);
  }
  return true;
}

int target_lock(Target *target, int flags, Audience audience, Error *error) {
  for (;;) {
    int file = open(target->path.text, O_RDWR | O_APPEND | O_CLOEXEC | flags, DEFFILEMODE);
    if (file < 0) return (void)fail_system(error, "write", target->name), -1;
    bool locked = await_lock(target, file, audience, error);
    fstat(file, &target->status);
    /* The lock's last holder may have put another file in this one's place. */
    if (locked && path_names(target->path.text, &target->status)) return file;
    close(file);
    if (!locked) return -1;
  }
}

void target_unlock(const Target *target, int file) {
  if (file < 0) return;
  bool made_empty = !target->exists && target->status.st_size == 0 && file_size(file) == 0;
  if (made_empty && path_names(target->path.text, &target->status)) unlink(target->path.text);
  close(file);
}

/* A replacement would end a lock on the file, so this one is on a byte of its folder. A folder
   takes only shared locks, but those can be seen. The wait is for a job that was just killed. */
bool target_claim(const Target *target, int *claim, Error *error) {
  *claim = -1;
  if (target_is_stream(target)) return true;
  if (access(folder_of(target).text, W_OK) != 0) return fail_system(error, "write", target->name);
  for (int tries = 0; tries < TRIES_A_SECOND; tries++) {
    struct flock own = {F_RDLCK, .l_start = (off_t)(target_key(target) >> 2), .l_len = 1};
    struct flock other = own;
    other.l_type = F_WRLCK;
    *claim = open(folder_of(target).text, O_RDONLY | O_CLOEXEC);
    if (fcntl(*claim, F_OFD_SETLK, &own) != 0 || fcntl(*claim, F_OFD_GETLK, &other) != 0 ||
        other.l_type == F_UNLCK)
      return true;
    file_close(claim);
    usleep(1000000 / TRIES_A_SECOND);
  }
  return fail(error, ERROR_IO, "%s: another job is saving its games there", target->name);
}

/* A hidden name beside the target, which no other process uses. */
static FilePath temporary_name(const Target *target) {
  FilePath name;
  snprintf(name.text, sizeof name.text, "%.*s.stolb-%ld-%08lx", folder_length(target),
           target->path.text, (long)getpid(), (unsigned long)clock());
  return name;
}

static int create(const char *name) {
  return open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

/* Some file systems have no O_TMPFILE. There the draft can get no name again, and is copied. */
int target_draft(const Target *target) {
  FilePath name = temporary_name(target);
  int draft = open(folder_of(target).text, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (draft < 0 && (draft = create(name.text)) >= 0) unlink(name.text);
  return draft;
}

/* The owner, the mode and the attributes, as far as the user may set them. Nobody gains access: not
   by the list that a new file gets from its folder, nor by a group that could not be kept. */
static void inherit(int file, const Target *old) {
  if (!old->status.st_mode) return;
  char names[1 << 12], value[1 << 16];
  fremovexattr(file, "system.posix_acl_access");
  ssize_t size = listxattr(old->path.text, names, sizeof names);
  for (const char *name = names; size > 0 && name < names + size; name += strlen(name) + 1) {
    ssize_t length = getxattr(old->path.text, name, value, sizeof value);
    if (length >= 0) fsetxattr(file, name, value, (size_t)length, 0);
  }
  mode_t mode = old->status.st_mode;
  bool same_group = fchown(file, old->status.st_uid, old->status.st_gid) == 0 ||
                    fchown(file, (uid_t)-1, old->status.st_gid) == 0;
  fchmod(file, mode & (same_group ? ALLPERMS : S_IRWXU | (mode & S_IRWXO) << 3 | S_IRWXO));
}

/* By a link, or else by a copy. */
static bool give_name(int file, const char *name, const Target *like) {
  char own[32];
  snprintf(own, sizeof own, "/proc/self/fd/%d", file);
  if (linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0) return true;
  int twin = create(name);
  if (twin < 0) return false;
  inherit(twin, like);
  bool copied = bytes_copy(file, WHOLE_FILE, twin) && fsync(twin) == 0;
  return close(twin) == 0 && copied;
}

/* Signals are blocked while the temporary name exists, so that none leaves it behind. */
bool target_put(const Target *target, int file, const char *path) {
  struct stat status;
  if (fstat(file, &status) == 0 && status.st_nlink == 0) inherit(file, target);
  if (fsync(file) != 0) return false;
  FilePath temporary = temporary_name(target);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool put = give_name(file, temporary.text, target) && rename(temporary.text, path) == 0;
  int cause = errno;
  unlink(temporary.text);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (put) target_sync_folder(target);
  errno = cause;
  return put;
}

void target_sync(const Target *target) {
  if (target_is_stream(target)) return;
  CLOSED_BY(file_close) int file = open(target->path.text, O_RDONLY | O_CLOEXEC);
  if (file >= 0) fdatasync(file);
}

void target_sync_folder(const Target *target) {
  CLOSED_BY(file_close) int folder = open(folder_of(target).text, O_RDONLY | O_CLOEXEC);
  if (folder >= 0) fsync(folder);
}
