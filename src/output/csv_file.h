/* The file under a CSV table. It only ever gains whole rows. */
#pragma once

#include <jansson.h>

#include "stolb/base/error.h"

typedef struct CsvFile {
  const char *name; /* "-" is standard output */
  int descriptor;
  char separator;
  json_t *columns; /* of a file that is resumed, if it has a header; the caller takes them over */
} CsvFile;

/* To resume, it takes away half a row that a kill left at the end. Close it only if
   this succeeds. */
bool csv_file_open(CsvFile *file, const char *name, bool resume, Error *error);
bool csv_file_add(CsvFile *file, const char *rows, Error *error);
void csv_file_close(CsvFile *file);
