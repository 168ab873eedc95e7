/* Each line is appended as it is typed, under a lock on the folder, so no shell loses another's. */
#include <fcntl.h>
#include <stdio.h>
// Readline needs stdio.h first.
#include <readline/history.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shell/prompt.h"

enum { LINES_KEPT = 10000 };

/* Makes the folder if need be. Returns the descriptor that holds the lock, or -1. */
static int lock_history(FilePath *file) {
  if (!path_of_user_file("XDG_STATE_HOME", ".local/state", "history", file)) return -1;
  FilePath folder = *file;
  path_make_folders(file);
  *strrchr(folder.text, '/') = '\0';
  int lock = open(folder.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0) flock(lock, LOCK_EX);
  return lock;
}

void history_load(void) {
  using_history();
  FilePath file;
  int lock = lock_history(&file);
  if (lock >= 0) {
    read_history(file.text);
    if (history_length > 2 * LINES_KEPT) history_truncate_file(file.text, LINES_KEPT);
    close(lock);
  }
  stifle_history(LINES_KEPT);
}

void history_keep(const char *line) {
  const HIST_ENTRY *last = history_get(history_base + history_length - 1);
  if (!line[text_spaces(line)] || (last && strcmp(last->line, line) == 0)) return;
  add_history(line);
  FilePath file;
  int lock = lock_history(&file);
  if (lock < 0) return;
  /* Not append_history, which fails if the file is missing. */
  int descriptor = open(file.text, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor >= 0) {
    dprintf(descriptor, "%s\n", line);
    close(descriptor);
  }
  close(lock);
}
