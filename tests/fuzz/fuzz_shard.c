/* The input is a shard's line. Its check is mended, so that the sums and the job are reached. */
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "session.h"
#include "session/shards.h"

static void fuzz(char *text, size_t size) {
  json_t *line = json_loads(text, 0, NULL), *record = json_object_get(line, "shard");
  int file = memfd_create("shard", 0);
  if (json_is_object(record)) result_text(record, "check", shard_check(record).text);
  REQUIRE(line ? json_dumpfd(line, file, 0) == 0 : write(file, text, size) == (ssize_t)size);
  char command[48];
  snprintf(command, sizeof command, "merge /proc/self/fd/%d", file);
  Session session;
  Error error;
  REQUIRE(session_open(&session, COMMAND_FAMILIES, &error));
  session_run(&session, command, &(Sink){.emit = render}, &error);
  session_close(&session);
  json_decref(line);
  close(file);
}
