/* The input is a file of puzzles or of reviewed games. The page reads a review's lines too. */
#include "folder.h"
#include "output/page/page.h"

static void ask(const char *folder, const char *text, size_t size) {
  char file[100];
  snprintf(file, sizeof file, "%s/input", folder);
  write_file(file, text, size);
  Session session;
  Error error;
  int polls = 0;
  open_impatient_session(&session, 0, &polls);
  if (run_on(&session, "quiz %s", file, &error))
    while (run_on(&session, "quiz skip", "", &error)) continue;
  if (run_on(&session, "load %s 1", file, &error)) {
    FILE *out = fopen("/dev/null", "w");
    REQUIRE(out && (page_write(out, session.now.game, WHITE, &error) || error.kind == ERROR_LIMIT));
    fclose(out);
  }
  session_close(&session);
}

static void fuzz(char *text, size_t size) { in_new_folder(ask, text, size); }
