#include "stolb/io/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stolb/base/text.h"

#define path_format(path, ...) (snprintf((path)->text, PATH_MAX, __VA_ARGS__) < PATH_MAX)

bool path_expand(const char *name, FilePath *path, Error *error) {
  const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
  if (path_format(path, "%s%s", home ? home : "", home ? name + 1 : name)) return true;
  return fail(error, ERROR_IO, "%s: the file name is too long", excerpt(name).text);
}

bool path_has_extension(const char *name, const char *extension) {
  const char *dot = strrchr(name, '.');
  return dot && text_same(dot, extension);
}

bool path_of_user_file(const char *variable, const char *fallback, const char *name,
                       FilePath *path) {
  /* The XDG specification says to ignore a relative path. */
  const char *base = getenv(variable), *home = getenv("HOME");
  if (base && *base == '/') return path_format(path, "%s/stolb/%s", base, name);
  return home && *home && path_format(path, "%s/%s/stolb/%s", home, fallback, name);
}

void path_make_folders(const FilePath *file) {
  FilePath folder = *file;
  for (char *slash = folder.text; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(folder.text, 0700);
    *slash = '/';
  }
}

bool path_of_bundled(const char *folder, const char *name, FilePath *path) {
  /* Where an installed program has them, and where one in build/ does. */
  static const char *const PLACES[] = {"../share/stolb/", ""};
  char home[PATH_MAX];
  if (!realpath("/proc/self/exe", home)) return false;
  *strrchr(home, '/') = '\0';
  for (int i = 0; i < LENGTH(PLACES); i++)
    if (path_format(path, "%s/%s%s/%s", home, PLACES[i], folder, name) &&
        access(path->text, R_OK) == 0)
      return true;
  return false;
}

bool path_names(const char *path, const struct stat *status) {
  struct stat named;
  return stat(path, &named) == 0 && named.st_dev == status->st_dev &&
         named.st_ino == status->st_ino;
}

bool path_same_file(const char *a, const char *b) {
  struct stat status;
  return stat(a, &status) == 0 && path_names(b, &status);
}

void error_set_system(Error *error, const char *action, const char *name) {
  if (errno == EINTR)
    error_set_once(error, ERROR_INTERRUPTED, "interrupted");
  else
    error_set_once(error, ERROR_IO, "%.600s: cannot %s: %s", name, _(action), _(strerror(errno)));
}
