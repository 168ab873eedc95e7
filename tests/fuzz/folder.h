/* For the targets whose input is a file that commands read. */
#pragma once

#include <ftw.h>
#include <unistd.h>

#include "session.h"

static inline void write_file(const char *name, const char *bytes, size_t size) {
  FILE *out = fopen(name, "w");
  REQUIRE(out && fwrite(bytes, 1, size, out) == size && fclose(out) == 0);
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

/* The folder goes afterwards, with any copies that the commands have kept. */
static inline void in_new_folder(void (*work)(const char *folder, const char *text, size_t size),
                                 const char *text, size_t size) {
  char folder[] = "/tmp/stolb-fuzz-XXXXXX";
  REQUIRE(mkdtemp(folder));
  work(folder, text, size);
  REQUIRE(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
}

/* The command has a %s for the file. */
static inline bool run_on(Session *session, const char *command, const char *file, Error *error) {
  char line[200];
  snprintf(line, sizeof line, command, file);
  return session_run(session, line, &(Sink){.emit = render}, error);
}
