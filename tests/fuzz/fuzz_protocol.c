/* The input is what `stolb --engine` reads. */
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "session.h"
#include "shell/console.h"
#include "shell/serve.h"

/* The console would bring the rest of the shell with it. */
bool console_flush(Error *error) { return fflush(stdout) == 0 || fail_system(error, "write", "-"); }

static void fuzz(char *text, size_t size) {
  /* These options could take more than the fuzzer's memory. */
  if (text_contains_any_case(text, "Threads") || text_contains_any_case(text, "Hash")) return;
  int file = memfd_create("orders", 0), polls = 0;
  REQUIRE(pwrite(file, text, size, 0) == (ssize_t)size && dup2(file, STDIN_FILENO) >= 0);
  REQUIRE(freopen("/dev/null", "w", stdout));
  Session session;
  Error error;
  open_impatient_session(&session, size, &polls);
  REQUIRE(serve_protocol(&session, &error) || error.kind == ERROR_INTERRUPTED ||
          error.kind == ERROR_MALFORMED);
  session_close(&session);
  close(file);
}
