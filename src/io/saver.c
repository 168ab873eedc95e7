#include "stolb/io/saver.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "stolb/io/bytes.h"

/* A kill can cut a write between two pages. For a longer text that is likely enough to be worth
   copying the file; a shorter one is appended in place, so that many appends take linear time. */
enum { LONGEST_IN_PLACE = 1 << 14 };

#define fail_write(saver, error) fail_system(error, "write", (saver)->target.name)

typedef enum Effect {
  EFFECT_APPENDS,
  EFFECT_REPEATS, /* the file has this part already */
  EFFECT_REPLACES,
  EFFECT_DROPS,
} Effect;

static bool ends_line(int file, int64_t size) {
  char last = '\n';
  return size == 0 || (pread(file, &last, 1, size - 1) == 1 && last == '\n');
}

/* The rule. A content of -1 is one that is not known yet. */
static Effect effect_of(const Saver *saver, int old, int content) {
  const Written *written = saver->written;
  struct stat status = {0};
  fstat(old, &status);
  int64_t rest = status.st_size - written->repeated;
  /* Another program that replaced the file in the meantime has kept the earlier parts. */
  if (written->repeated == OWNS_ALL ||
      (written->repeated > 0 && (status.st_ino != written->inode || rest <= 0)))
    return EFFECT_APPENDS;
  if (saver->replace ||
      (written->expendable && written->expendable == file_fingerprint(old, WHOLE_FILE)))
    return EFFECT_REPLACES;
  int64_t size = file_size(content), common = bytes_in_common(old, written->repeated, content);
  if (saver->in_parts && size > 0 && common == size) return EFFECT_REPEATS;
  bool keeps_all =
      common == rest && (common == size || saver->resumes || ends_line(old, status.st_size));
  return keeps_all ? EFFECT_REPLACES : EFFECT_DROPS;
}

bool saver_confirm(const Saver *saver, const char *loss, bool *drops, Error *error) {
  const Notices *notices = &saver->audience.notices;
  *drops &= !saver->replace;
  if (!*drops || !notices->confirm) return true;
  char question[500];
  snprintf(question, sizeof question,
           TRANSLATED_IF(true, _("%.150s: %s would be lost. Replace it?")), saver->target.name,
           loss);
  *drops = false;
  return notices->confirm(notices->host, question) ||
         fail(error, ERROR_USAGE, "%s is as it was", saver->target.name);
}

/* Nobody waits for the lock while the user thinks, so a yes holds only for what was there. */
static bool ask(const Saver *saver, int content, Error *error) {
  if (!saver->audience.notices.confirm || target_is_stream(&saver->target)) return true;
  CLOSED_BY(file_close) int old = open(saver->target.path.text, O_RDONLY | O_CLOEXEC);
  if (old < 0) return true;
  bool drops = effect_of(saver, old, content) == EFFECT_DROPS;
  uint64_t seen = drops ? file_fingerprint(old, WHOLE_FILE) : saver->written->expendable;
  if (!saver_confirm(saver, TRANSLATED_IF(true, _("what it holds")), &drops, error)) return false;
  saver->written->expendable = seen;
  return true;
}

FilePath saver_spare_name(const Saver *saver) {
  FilePath name;
  struct stat status;
  long number = 0;
  do snprintf(name.text, sizeof name.text, "%.4000s.~%ld~", saver->target.path.text, ++number);
  while (lstat(name.text, &status) == 0);
  return name;
}

static bool keep_old(const Saver *saver, int old, Error *error) {
  const Target *target = &saver->target;
  char copy[PATH_MAX + 1];
  snprintf(copy, sizeof copy, "%s~", target->path.text);
  FilePath spare = saver_spare_name(saver);
  bool had_copy = rename(copy, spare.text) == 0;
  if ((!had_copy && errno != ENOENT) || !target_put(target, old, copy))
    return fail_system(error, "write", copy);
  if (had_copy)
    notice(&saver->audience.notices, "%s: the old file is kept as %s, and the one before as %s",
           target->name, copy, spare.text);
  else
    notice(&saver->audience.notices, "%s: the old file is kept as %s", target->name, copy);
  return true;
}

bool saver_replace(const Saver *saver, int old, int draft, bool drops, Error *error) {
  return (!drops || keep_old(saver, old, error)) &&
         (target_put(&saver->target, draft, saver->target.path.text) || fail_write(saver, error));
}

/* Replaces all of the locked file but its first `kept` bytes. */
static bool replace_rest(const Saver *saver, int old, int64_t kept, int content, bool drops,
                         Error *error) {
  if (saver->out && kept == 0) return saver_replace(saver, old, content, drops, error);
  CLOSED_BY(file_close) int draft = target_draft(&saver->target);
  return draft >= 0 && bytes_copy(old, (Span){0, kept}, draft) &&
                 bytes_copy(content, WHOLE_FILE, draft)
             ? saver_replace(saver, old, draft, drops, error)
             : fail_write(saver, error);
}

/* Adds the bytes, or if they are NULL the content, and takes all back if any of it fails. */
static bool append_in_place(const Saver *saver, int old, const char *bytes, size_t size,
                            int content, Error *error) {
  off_t old_size = saver->target.status.st_size;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool written = bytes ? bytes_write(old, bytes, size) : bytes_copy(content, WHOLE_FILE, old);
  bool added = (written && (saver->in_parts || fsync(old) == 0)) || fail_write(saver, error);
  if (!added && ftruncate(old, old_size) != 0) error_append(error, "; a part was left at its end");
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (added && old_size == 0) target_sync_folder(&saver->target);
  return added;
}

bool saver_append(const Saver *saver, int old, const char *bytes, size_t size, Error *error) {
  if (saver->in_parts || size <= LONGEST_IN_PLACE)
    return append_in_place(saver, old, bytes, size, -1, error);
  CLOSED_BY(file_close) int content = bytes_as_file(bytes, size);
  return content < 0 ? fail_write(saver, error)
                     : replace_rest(saver, old, file_size(old), content, false, error);
}

/* What was printed before comes first. */
static bool write_to_stream(const Saver *saver, int content, Error *error) {
  const Target *target = &saver->target;
  FILE **stream = &saver->written->stream;
  fflush(stdout);
  if (target->descriptor < 0 && !*stream && !(*stream = fopen(target->path.text, "we")))
    return fail_write(saver, error);
  bool copied = bytes_copy(content, WHOLE_FILE, *stream ? fileno(*stream) : target->descriptor) ||
                fail_write(saver, error);
  saver->written->repeated = saver->in_parts ? OWNS_ALL : 0;
  if (!*stream || saver->in_parts) return copied;
  fclose(*stream);
  *stream = NULL;
  return copied;
}

static bool save(Saver *saver, int content, Error *error) {
  if (target_is_stream(&saver->target)) return write_to_stream(saver, content, error);
  int old = target_lock(&saver->target, O_CREAT, saver->audience, error);
  if (old < 0) return false;
  Written *written = saver->written;
  Effect effect = effect_of(saver, old, content);
  bool saved = effect == EFFECT_REPEATS ||
               (effect == EFFECT_APPENDS ? append_in_place(saver, old, NULL, 0, content, error)
                                         : replace_rest(saver, old, written->repeated, content,
                                                        effect == EFFECT_DROPS, error));
  if (saved)
    written->repeated = effect == EFFECT_REPEATS ? written->repeated + file_size(content)
                        : saver->in_parts        ? OWNS_ALL
                                                 : 0;
  written->inode = saver->target.status.st_ino;
  target_unlock(&saver->target, old);
  return saved;
}

bool saver_write(Saver *saver, const char *bytes, size_t size, Error *error) {
  /* The later rows of a table have nothing to be compared with, and must cost little. */
  if (saver->in_parts && saver->written->repeated == OWNS_ALL &&
      !target_is_stream(&saver->target)) {
    int old = target_lock(&saver->target, O_CREAT, saver->audience, error);
    bool added = old >= 0 && saver_append(saver, old, bytes, size, error);
    target_unlock(&saver->target, old);
    return added;
  }
  CLOSED_BY(file_close) int content = bytes_as_file(bytes, size);
  if (content < 0) return fail_write(saver, error);
  if (!ask(saver, content, error) || !save(saver, content, error)) return false;
  if (!saver->in_parts) saver->written->expendable = fingerprint_with(0, bytes, size);
  return true;
}

bool saver_prepare(Saver *saver, Error *error) {
  if (!saver->resumes && !ask(saver, -1, error)) return false;
  saver->audience.control = NULL;
  saver->audience.notices.confirm = NULL;
  return true;
}

bool saver_open(Saver *saver, Error *error) {
  if (!saver_prepare(saver, error)) return false;
  int draft =
      target_is_stream(&saver->target) ? bytes_as_file("", 0) : target_draft(&saver->target);
  saver->out = draft < 0 ? NULL : fdopen(draft, "w");
  return saver->out || fail_write(saver, error);
}

bool saver_close(Saver *saver, bool complete, Error *error) {
  bool saved = complete &&
               ((fflush(saver->out) == 0 && !ferror(saver->out)) || fail_write(saver, error)) &&
               save(saver, fileno(saver->out), error);
  fclose(saver->out);
  return saved;
}
