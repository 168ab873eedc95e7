/* The input is a table that `each from=` resumes. Only half a row may be taken away. */
#include <unistd.h>

#include "fuzz.h"
#include "output/csv_file.h"

static void fuzz(char *text, size_t size) {
  char name[] = "/tmp/stolb-fuzz-XXXXXX", *after = malloc(size + 1);
  int file = mkstemp(name);
  REQUIRE(after && write(file, text, size) == (ssize_t)size);
  CsvFile table;
  Error error;
  bool resumed = csv_file_open(&table, name, true, &error);
  ssize_t kept = pread(file, after, size, 0);
  unlink(name);
  REQUIRE(kept >= 0 && memcmp(text, after, (size_t)kept) == 0);
  REQUIRE(resumed ? !memchr(text + kept, '\n', size - (size_t)kept) : (size_t)kept == size);
  if (resumed) {
    json_decref(table.columns);
    csv_file_close(&table);
  }
  free(after);
  close(file);
}
