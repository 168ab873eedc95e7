/* File names as users type them. */
#pragma once

#include <limits.h>
#include <sys/stat.h>

#include "stolb/base/error.h"

typedef struct FilePath {
  char text[PATH_MAX];
} FilePath;

/* Replaces a leading ~/ with the home folder. */
bool path_expand(const char *name, FilePath *path, Error *error);
/* In any letter case. */
bool path_has_extension(const char *name, const char *extension);
/* A file in stolb's folder under an XDG variable, or under `fallback` in the home folder. */
bool path_of_user_file(const char *variable, const char *fallback, const char *name,
                       FilePath *path);
/* Makes the folders on the way to a file, for the user alone, as far as it can. */
void path_make_folders(const FilePath *file);
/* Looks for a script that comes with stolb, relative to the running program. */
bool path_of_bundled(const char *folder, const char *name, FilePath *path);
#define path_of_script(name, path) path_of_bundled("scripts", name, path)
/* Whether it leads to the file that has this status. */
bool path_names(const char *path, const struct stat *status);
bool path_same_file(const char *a, const char *b);

/* Says what could not be done to the file, and errno's reason. */
void error_set_system(Error *error, const char *action, const char *name);
#define fail_system(...) (IN_BOTH_LANGUAGES(error_set_system(__VA_ARGS__)), false)
