#include "stolb/io/saver.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#include "stolb/base/bitboard.h"

bool saver_check_kind(const char *name, const char *extension, Error *error) {
  bool is_ours = path_has_extension(name, ".stolb") || path_has_extension(name, ".epd") ||
                 path_has_extension(name, ".svg");
  if (strcmp(name, "-") != 0 && (!is_ours || path_has_extension(name, extension))) return true;
  return fail(error, ERROR_USAGE, "%s: this writes a %s file, so name one", name, extension);
}

/* A hidden name beside the target, which no other process uses. */
static FilePath passing_name(const Target *target) {
  FilePath name;
  snprintf(name.text, sizeof name.text, "%.*s.stolb-%ld-%08lx", target_folder_length(target),
           target->path.text, (long)getpid(), (unsigned long)clock());
  return name;
}

static int create(const char *name) {
  return open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/* Some file systems have no O_TMPFILE. There the draft can get no name again, and is copied. */
static FILE *open_draft(const Target *target) {
  FilePath name = passing_name(target);
  int descriptor = open(target_folder(target).text, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor < 0 && (descriptor = create(name.text)) >= 0) unlink(name.text);
  return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

bool saver_open(Saver *saver, const Target *target, Error *error) {
  *saver = (Saver){target_is_stream(target) ? tmpfile() : open_draft(target), *target};
  return saver->out || fail_system(error, "write", target->name);
}

/* To the file's end, if the span has none. */
static bool copy(int from, Span span, int to) {
  char block[1 << 16];
  for (ssize_t size; span.start != span.end; span.start += size) {
    size_t left = (size_t)(span.end - span.start);
    size =
        pread(from, block, span.end >= 0 && left < sizeof block ? left : sizeof block, span.start);
    if (size == 0) errno = ENODATA;
    if (size <= 0) return size == 0 && span.end < 0;
    if (!write_all(to, block, (size_t)size)) return false;
  }
  return true;
}

bool saver_copy(Saver *saver, int descriptor, Span span, Error *error) {
  return (fflush(saver->out) == 0 && copy(descriptor, span, fileno(saver->out))) ||
         fail_system(error, "write", saver->target.name);
}

/* The owner, the mode, and attributes such as an access list, as far as the user may set them. */
static void inherit(int descriptor, const Target *old) {
  if (!old->exists) return;
  char names[1 << 12], value[1 << 16];
  ssize_t size = listxattr(old->path.text, names, sizeof names);
  for (const char *name = names; size > 0 && name < names + size; name += strlen(name) + 1) {
    ssize_t length = getxattr(old->path.text, name, value, sizeof value);
    if (length >= 0) fsetxattr(descriptor, name, value, (size_t)length, 0);
  }
  bool same_group = fchown(descriptor, old->status.st_uid, old->status.st_gid) == 0 ||
                    fchown(descriptor, (uid_t)-1, old->status.st_gid) == 0;
  fchmod(descriptor, old->status.st_mode & (same_group ? ALLPERMS : ACCESSPERMS));
}

/* Gives an open file a further name, by a link or else by a copy. */
static bool give_name(int descriptor, const char *name, const Target *like) {
  char own[32];
  snprintf(own, sizeof own, "/proc/self/fd/%d", descriptor);
  if (linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0) return true;
  int twin = create(name);
  if (twin < 0) return false;
  inherit(twin, like);
  bool copied = copy(descriptor, (Span){0, -1}, twin) && fsync(twin) == 0;
  return close(twin) == 0 && copied;
}

/* No signal that can wait comes while the passing name exists. */
static bool put_at(int descriptor, const char *path, const Target *target) {
  FilePath passing = passing_name(target);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool put = give_name(descriptor, passing.text, target) && rename(passing.text, path) == 0;
  int cause = errno;
  unlink(passing.text);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  errno = cause;
  return put;
}

static bool keep_old(const Target *target, Error *error) {
  char name[PATH_MAX + 1];
  snprintf(name, sizeof name, "%s~", target->path.text);
  int old = open(target->path.text, O_RDONLY | O_CLOEXEC);
  bool kept = (old >= 0 && put_at(old, name, target)) || fail_system(error, "write", name);
  if (old >= 0) close(old);
  return kept;
}

static bool replace(Saver *saver, Error *error) {
  const Target *target = &saver->target;
  saver->keeps_old |= saver->keeps_changed && target_has_changed(target);
  int draft = fileno(saver->out);
  inherit(draft, target);
  if (fsync(draft) != 0) return fail_system(error, "write", target->name);
  if (saver->keeps_old && !keep_old(target, error)) return false;
  if (!put_at(draft, target->path.text, target)) return fail_system(error, "write", target->name);
  target_sync_folder(target);
  return true;
}

static bool copy_to_stream(Saver *saver, Error *error) {
  int stream = target_open(&saver->target, 0, error);
  if (stream < 0) return false;
  bool poured = copy(fileno(saver->out), (Span){0, -1}, stream) ||
                fail_system(error, "write", saver->target.name);
  close(stream);
  return poured;
}

bool saver_close(Saver *saver, bool complete, Error *error) {
  bool saved = complete &&
               ((fflush(saver->out) == 0 && !ferror(saver->out)) ||
                fail_system(error, "write", saver->target.name)) &&
               (target_is_stream(&saver->target) ? copy_to_stream : replace)(saver, error);
  fclose(saver->out);
  return saved;
}
