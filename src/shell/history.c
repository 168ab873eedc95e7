/* Each line is appended as it is typed, under a lock on the folder, so no shell loses another's. */
#include <fcntl.h>
#include <stdio.h>
// Readline needs stdio.h first.
#include <readline/history.h>
#include <string.h>
#include <sys/file.h>

#include "shell/prompt.h"
#include "stolb/io/bytes.h"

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
  CLOSED_BY(file_close) int lock = lock_history(&file);
  if (lock >= 0) read_history(file.text);
  if (history_length > 2 * LINES_KEPT) history_truncate_file(file.text, LINES_KEPT);
  stifle_history(LINES_KEPT);
}

void history_keep(const char *line) {
  const HIST_ENTRY *last = history_get(history_base + history_length - 1);
  if (!line[text_spaces(line)] || (last && strcmp(last->line, line) == 0)) return;
  add_history(line);
  FilePath file;
  CLOSED_BY(file_close) int lock = lock_history(&file);
  if (lock < 0) return;
  /* Not append_history, which fails if the file is missing. */
  CLOSED_BY(file_close) int out = open(file.text, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (out >= 0) dprintf(out, "%s\n", line);
}
