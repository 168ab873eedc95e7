#include "commands/csv.h"

#include <stdlib.h>
#include <string.h>

#include "io/path.h"
#include "stolb/text.h"

/* With more than this many errors at the start, the columns are fixed without waiting for fields.
 */
enum { MOST_WAITING = 1000 };

static bool read_columns(Csv *csv, Error *error) {
  char *header = NULL;
  size_t capacity = 0;
  if (getline(&header, &capacity, csv->out) > 0) {
    csv->columns = json_array();
    for (char *rest = header; rest;)
      result_append(csv->columns, json_text(text_trim(strsep(&rest, ","))));
    bool ends_whole = fseek(csv->out, -1, SEEK_END) == 0 && fgetc(csv->out) == '\n';
    fseek(csv->out, 0, SEEK_END);
    if (!ends_whole) fputc('\n', csv->out);
  }
  bool ours = !csv->columns || (header && strcmp(header, "entry") == 0);
  free(header);
  return ours || fail(error, ERROR_MALFORMED,
                      "%s: cannot resume, as this is not a table that 'each' wrote", csv->name);
}

bool csv_open(Csv *csv, const char *name, bool resume, Error *error) {
  *csv = (Csv){.out = stdout, .name = name, .waiting = json_array()};
  if (strcmp(name, "-") == 0) return true;
  FilePath path;
  csv->out = NULL;
  if (!path_expand(name, &path, error)) return false;
  csv->out = fopen(path.text, resume ? "a+e" : "we");
  if (!csv->out) return fail_system(error, "write", name);
  return !resume || ftell(csv->out) < 0 || read_columns(csv, error);
}

/* A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
static void write_cell(FILE *out, const json_t *value) {
  Draft draft;
  Error no_memory;
  if (!draft_open(&draft, &no_memory)) return;
  json_write_plain(draft.out, value);
  json_t *plain = draft_close(&draft);
  const char *text = json_is_string(plain) ? json_string_value(plain) : "";
  bool quoted = strpbrk(text, ",\";");
  if (quoted) fputc('"', out);
  if (!json_is_number(value) && letter_index("=+-@", text[text_spaces(text)]) >= 0)
    fputc('\'', out);
  for (; *text; text++) {
    if (*text == '"') fputc('"', out);
    fputc(*text, out);
  }
  if (quoted) fputc('"', out);
  json_decref(plain);
}

/* With no row, writes the header. */
static void write_row(const Csv *csv, const json_t *row) {
  for (size_t i = 0; i < json_array_size(csv->columns); i++) {
    const json_t *column = json_array_get(csv->columns, i);
    const json_t *value = row ? json_object_get(row, json_string_value(column)) : column;
    if (i) fputc(',', csv->out);
    write_cell(csv->out, row && strcmp(json_string_value(column), "error") == 0
                             ? json_object_get(value, "message")
                             : value);
  }
  fputc('\n', csv->out);
}

static void fix_columns(Csv *csv, json_t *row) {
  const char *key;
  json_t *value;
  csv->columns = json_array();
  json_object_foreach (row, key, value)
    if (strcmp(key, "error") != 0) result_append(csv->columns, json_string(key));
  result_append(csv->columns, json_string("error"));
  write_row(csv, NULL);
  for (size_t i = 0; i < json_array_size(csv->waiting); i++)
    write_row(csv, json_array_get(csv->waiting, i));
}

static bool flush(const Csv *csv, Error *error) {
  return (fflush(csv->out) == 0 && !ferror(csv->out)) ||
         fail_system(error, "write", csv->out == stdout ? "standard output" : csv->name);
}

bool csv_add(Csv *csv, json_t *row, Error *error) {
  if (!csv->columns && json_object_get(row, "error") &&
      json_array_size(csv->waiting) < MOST_WAITING) {
    json_array_append(csv->waiting, row);
    return true;
  }
  if (!csv->columns) fix_columns(csv, row);
  write_row(csv, row);
  return flush(csv, error);
}

bool csv_close(Csv *csv, Error *error) {
  if (!csv->columns && json_array_size(csv->waiting) > 0)
    fix_columns(csv, json_array_get(csv->waiting, 0));
  bool closed = !csv->out || flush(csv, error);
  if (csv->out && csv->out != stdout) fclose(csv->out);
  json_decref(csv->columns);
  json_decref(csv->waiting);
  return closed;
}
