/* Rows of results as CSV (RFC 4180), each flushed whole. */
#pragma once

#include "commands/values.h"

typedef struct Csv {
  FILE *out;
  const char *name;
  json_t *columns; /* NULL until they are known */
  json_t *waiting; /* error rows that came before the first row with fields */
} Csv;

/* "-" is standard output. To resume is to add to the file, under the columns that it has. Close the
   writer even if this fails. */
bool csv_open(Csv *csv, const char *name, bool resume, Error *error);
bool csv_add(Csv *csv, json_t *row, Error *error);
bool csv_close(Csv *csv, Error *error);
