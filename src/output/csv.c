#include "output/csv.h"

#include <string.h>

#include "output/rows.h"
#include "output/values.h"

/* After so many errors at the start, the columns are fixed without waiting for fields. */
enum { MOST_WAITING = 1000 };

/* A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
static void write_cell(FILE *out, const json_t *value) {
  json_t *cell = cell_text(value);
  const char *text = json_is_string(cell) ? json_string_value(cell) : "";
  bool quoted = strpbrk(text, ",\";");
  if (quoted) fputc('"', out);
  if (!json_is_number(value) && letter_index("=+-@", text[text_spaces(text)]) >= 0)
    fputc('\'', out);
  for (; *text; text++) {
    if (*text == '"') fputc('"', out);
    fputc(*text, out);
  }
  if (quoted) fputc('"', out);
  json_decref(cell);
}

/* The column `other` gets whatever fields have none of their own, so that nothing is lost. */
static void write_row(const Csv *csv, FILE *out, json_t *row) {
  json_t *other = json_copy(row);
  size_t index;
  json_t *column;
  json_array_foreach (csv->columns, index, column)
    if (strcmp(json_string_value(column), "other") != 0)
      json_object_del(other, json_string_value(column));
  json_array_foreach (csv->columns, index, column) {
    const char *name = json_string_value(column);
    const json_t *value = row_field(row, name);
    if (strcmp(name, "error") == 0 && json_is_object(value))
      value = json_object_get(value, "message");
    if (strcmp(name, "other") == 0) value = json_object_size(other) ? other : NULL;
    if (index) fputc(csv->file.separator, out);
    write_cell(out, value);
  }
  fputc('\n', out);
  json_decref(other);
}

static void write_header(Csv *csv, FILE *out, json_t *row, const char *brief) {
  const char *key;
  json_t *value;
  csv->columns = json_array();
  json_object_foreach (row, key, value)
    if (strcmp(key, "error") != 0 && strcmp(key, "other") != 0)
      result_append(csv->columns, json_string(key));
  row_add_columns(csv->columns, row, brief);
  result_append(csv->columns, json_string("error"));
  result_append(csv->columns, json_string("other"));
  for (size_t i = 0; i < json_array_size(csv->columns); i++) {
    if (i) fputc(',', out);
    write_cell(out, json_array_get(csv->columns, i));
  }
  fputc('\n', out);
}

static bool write_waiting(Csv *csv, const char *brief, Error *error) {
  if (!csv->opened) {
    csv->opened = csv_file_open(&csv->file, csv->name, csv->resume, error);
    csv->columns = csv->opened ? csv->file.columns : NULL;
  }
  size_t size = json_array_size(csv->waiting);
  TextStream stream;
  bool written = csv->opened && text_stream_open(&stream, error);
  if (written && !csv->columns)
    write_header(csv, stream.out, json_array_get(csv->waiting, size - 1), brief);
  for (size_t i = 0; written && i < size; i++)
    write_row(csv, stream.out, json_array_get(csv->waiting, i));
  json_array_clear(csv->waiting);
  json_t *rows = written ? text_stream_close(&stream) : NULL;
  written = written &&
            (rows ? csv_file_add(&csv->file, json_string_value(rows), error) : fail_memory(error));
  json_decref(rows);
  return written;
}

bool csv_add(Csv *csv, json_t *row, const char *brief, Error *error) {
  if (!csv->waiting) csv->waiting = json_array();
  if (json_array_append(csv->waiting, row) != 0) return fail_memory(error);
  bool waits = !csv->columns && json_object_get(row, "error") &&
               json_array_size(csv->waiting) < MOST_WAITING;
  return waits || write_waiting(csv, brief, error);
}

bool csv_close(Csv *csv, Error *error) {
  bool closed = json_array_size(csv->waiting) == 0 || write_waiting(csv, NULL, error);
  if (csv->opened) csv_file_close(&csv->file);
  json_decref(csv->columns);
  json_decref(csv->waiting);
  return closed;
}
