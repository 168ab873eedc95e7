/* Rows of results as CSV (RFC 4180), each flushed whole. */
#pragma once

#include <jansson.h>

#include "stolb/io/saver.h"

/* Start it zeroed, with its first two fields set. The file is not touched until there is a row. */
typedef struct Csv {
  Saver saver; /* which writes in parts */
  bool resume; /* add to the file, under the columns that it has */
  char separator;
  json_t *columns; /* NULL until they are known */
  json_t *waiting; /* error rows that came before the first row with fields */
} Csv;

/* The first row's fields become the columns, with the paths in `brief`. */
bool csv_add(Csv *csv, json_t *row, const char *brief, Error *error);
bool csv_close(Csv *csv, Error *error);
