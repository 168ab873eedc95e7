/* The input is a table that `each from=` resumes. Only half a row may be taken away. */
#include <unistd.h>

#include "fuzz.h"
#include "output/csv.h"

static void fuzz(char *text, size_t size) {
  char name[] = "/tmp/stolb-fuzz-XXXXXX", *after = malloc(size + 1);
  int file = mkstemp(name);
  REQUIRE(after && write(file, text, size) == (ssize_t)size);
  Csv csv = {{.written = &(Written){0}, .in_parts = true}, .resume = true};
  Error error;
  json_t *row = json_pack("{s:i}", "entry", 1);
  bool resumed = target_find(&csv.saver.target, name, &error) && csv_add(&csv, row, NULL, &error);
  REQUIRE(csv_close(&csv, &error));
  json_decref(row);
  size_t kept = size;
  while (resumed && kept > 0 && text[kept - 1] != '\n') kept--;
  ssize_t length = pread(file, after, size + 1, 0);
  unlink(name);
  REQUIRE(length >= (ssize_t)kept && memcmp(text, after, kept) == 0);
  REQUIRE(resumed || length == (ssize_t)size);
  free(after);
  close(file);
}
