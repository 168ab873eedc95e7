#include "io/saver.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/reader.h"

static mode_t new_file_mode(void) {
  mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

static bool open_draft(Saver *saver, mode_t mode, Error *error) {
  const char *slash = strrchr(saver->target.text, '/');
  int folder = slash ? (int)(slash + 1 - saver->target.text) : 0;
  errno = ENAMETOOLONG;
  bool named = snprintf(saver->draft.text, PATH_MAX, "%.*s.stolb-XXXXXX", folder,
                        saver->target.text) < PATH_MAX;
  int descriptor = named ? mkostemp(saver->draft.text, O_CLOEXEC) : -1;
  if (descriptor < 0) return fail_system(error, "write", saver->name);
  fchmod(descriptor, mode);
  saver->out = fdopen(descriptor, "w");
  if (saver->out) return true;
  close(descriptor);
  unlink(saver->draft.text);
  return fail_memory(error);
}

bool saver_check_kind(const char *name, const char *extension, Error *error) {
  bool is_ours = path_has_extension(name, ".stolb") || path_has_extension(name, ".epd") ||
                 path_has_extension(name, ".svg");
  if (strcmp(name, "-") != 0 && (!is_ours || path_has_extension(name, extension))) return true;
  return fail(error, ERROR_USAGE, "%s: this writes a %s file, so name one", name, extension);
}

bool saver_open(Saver *saver, const char *name, bool append, Error *error) {
  *saver = (Saver){.name = name};
  FilePath typed;
  if (!path_expand(name, &typed, error)) return false;
  /* Saving through a link replaces the file that it points to, not the link. */
  if (!realpath(typed.text, saver->target.text)) saver->target = typed;
  struct stat status;
  bool exists = stat(saver->target.text, &status) == 0;
  if (exists && S_ISDIR(status.st_mode))
    return fail(error, ERROR_IO, "%s: this is a directory, not a file", name);
  if (exists && access(saver->target.text, W_OK) != 0) return fail_system(error, "write", name);
  /* A device, a pipe or a link to nothing yet has no old content to keep. */
  bool is_plain = exists ? S_ISREG(status.st_mode) : lstat(saver->target.text, &status) != 0;
  if (!append && is_plain)
    return open_draft(saver, exists ? status.st_mode & 0777 : new_file_mode(), error);
  saver->out = tmpfile();
  return saver->out || fail_system(error, "make a temporary copy", name);
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(descriptor, bytes, size);
    if (written < 0) return false;
    bytes += written;
    size -= (size_t)written;
  }
  return true;
}

static bool copy_to_end(Saver *saver, int descriptor, off_t old_size, Error *error) {
  unsigned char first[2] = {0}, last = '\n';
  if (old_size > 0 &&
      (pread(descriptor, first, 2, 0) < 0 || pread(descriptor, &last, 1, old_size - 1) < 0))
    return fail_system(error, "read", saver->name);
  if (starts_utf16(first[0], first[1]) || starts_gzip(first[0], first[1]))
    return fail(error, ERROR_MALFORMED, "%s: cannot append UTF-8 text to a %s file", saver->name,
                first[0] == 0x1F ? "gzip" : "UTF-16");
  bool written = last == '\n' || write_all(descriptor, "\n", 1);
  rewind(saver->out);
  char block[1 << 16];
  for (size_t size; written && (size = fread(block, 1, sizeof block, saver->out)) > 0;)
    written = write_all(descriptor, block, size);
  return (written && !ferror(saver->out)) || fail_system(error, "write", saver->name);
}

/* Appending never touches the old bytes. The lock keeps two writers' entries apart. */
static bool append_draft(Saver *saver, Error *error) {
  struct stat status;
  bool is_pipe = stat(saver->target.text, &status) == 0 && S_ISFIFO(status.st_mode);
  int descriptor = open(saver->target.text,
                        (is_pipe ? O_WRONLY : O_RDWR) | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) return fail_system(error, "write", saver->name);
  flock(descriptor, LOCK_EX);
  off_t old_size = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
  bool appended = copy_to_end(saver, descriptor, old_size, error);
  if (!appended && old_size >= 0 && ftruncate(descriptor, old_size) != 0)
    error_append(error, "; a part was left at its end");
  return (close(descriptor) == 0 || fail_system(error, "write", saver->name)) && appended;
}

bool saver_close(Saver *saver, bool complete, Error *error) {
  bool replacing = saver->draft.text[0];
  bool saved = complete && ((fflush(saver->out) == 0 && !ferror(saver->out)) ||
                            fail_system(error, "write", saver->name));
  if (saved && !replacing) saved = append_draft(saver, error);
  if (saved && replacing &&
      (fsync(fileno(saver->out)) != 0 || rename(saver->draft.text, saver->target.text) != 0))
    saved = fail_system(error, "write", saver->name);
  fclose(saver->out);
  if (!saved && replacing) unlink(saver->draft.text);
  return saved;
}
