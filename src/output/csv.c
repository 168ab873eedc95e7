#include "output/csv.h"

#include <string.h>
#include <unistd.h>

#include "output/rows.h"

/* After so many errors at the start, the columns are fixed without waiting for fields. */
enum { MOST_WAITING = 1000 };

/* A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
static void write_cell(FILE *out, const json_t *value) {
  json_auto_t *cell = value && !json_is_null(value) ? cell_text(value) : NULL;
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
}

/* The column `other` gets whatever fields have none of their own, so that nothing is lost. */
static void write_row(const Csv *csv, FILE *out, json_t *row) {
  json_auto_t *other = json_copy(row);
  FOR_EACH_ITEM (index, column, csv->columns)
    if (strcmp(json_string_value(column), "other") != 0)
      json_object_del(other, json_string_value(column));
  FOR_EACH_ITEM (index, column, csv->columns) {
    const char *name = json_string_value(column);
    const json_t *value = row_field(row, name);
    if (strcmp(name, "error") == 0 && json_is_object(value))
      value = json_object_get(value, "message");
    if (strcmp(name, "other") == 0) value = json_object_size(other) ? other : NULL;
    if (index) fputc(csv->separator, out);
    write_cell(out, value);
  }
  fputc('\n', out);
}

static void write_header(Csv *csv, FILE *out, json_t *row, const char *brief) {
  csv->columns = json_array();
  FOR_EACH_FIELD (key, value, row)
    if (strcmp(key, "error") != 0 && strcmp(key, "other") != 0)
      result_append(csv->columns, json_string(key));
  row_add_columns(csv->columns, row, brief);
  result_append(csv->columns, json_string("error"));
  result_append(csv->columns, json_string("other"));
  /* Under `each`, an earlier entry may have begun this table. */
  if (csv->saver.written->repeated && !csv->resume) return;
  FOR_EACH_ITEM (index, column, csv->columns) {
    if (index) fputc(',', out);
    write_cell(out, column);
  }
  fputc('\n', out);
}

/* A spreadsheet may have saved the file again, with a mark, quotes and another separator. */
static void read_header(Csv *csv, char *header) {
  header += text_spaces(header);
  char separator[] = {header[strcspn(header, ",;\t")], '\0'};
  if (*separator) csv->separator = *separator;
  csv->columns = json_array();
  for (char *rest = header; rest;) {
    char *name = text_trim(strsep(&rest, separator));
    name += *name == '"';
    name[strcspn(name, "\"")] = '\0';
    result_append(csv->columns, json_text(name));
  }
}

static bool is_whole_row(const Csv *csv, const char *row) {
  size_t cells = 1;
  bool quoted = false;
  for (; *row; row++) {
    quoted ^= *row == '"';
    cells += !quoted && *row == csv->separator;
  }
  return !quoted && cells >= json_array_size(csv->columns);
}

/* Takes the columns of the table, and takes away half a line that a kill left at its end. */
static bool read_table(Csv *csv, FILE *in, Buffer *line, Error *error) {
  const Target *target = &csv->saver.target;
  ssize_t size = getline(&line->items, &line->capacity, in);
  if (size <= 0) return true;
  bool ended = line->items[size - 1] == '\n';
  bool whole = ended || strstr(line->items, "other") ||
               !(text_starts(line->items, "entry,") || text_starts("entry,", line->items));
  bool has_lone_returns = strcspn(line->items, "\r") + 2 < (size_t)size;
  if (whole) read_header(csv, line->items);
  if (has_lone_returns)
    return fail(error, ERROR_MALFORMED, "%s: cannot resume, as its lines end in CR alone",
                target->name);
  if (whole && !text_same(item_text(csv->columns, 0), "entry"))
    return fail(error, ERROR_MALFORMED,
                "%s: cannot resume, as this is not a table that 'each' wrote", target->name);
  while (ended && (size = getline(&line->items, &line->capacity, in)) > 0) {
    ended = line->items[size - 1] == '\n';
    whole = ended || is_whole_row(csv, line->items);
  }
  if (whole) return ended || saver_write(&csv->saver, "\n", 1, error);
  return truncate(target->path.text, ftello(in) - size) == 0 ||
         fail_system(error, "write", target->name);
}

static bool start_table(Csv *csv, Error *error) {
  const Target *target = &csv->saver.target;
  csv->separator = ',';
  if (!csv->resume || target_is_stream(target)) return true;
  csv->saver.written->repeated = OWNS_ALL;
  FILE *in = fopen(target->path.text, "re");
  if (!in) return !target->exists || fail_system(error, "read", target->name);
  SCOPED Buffer line = {0};
  bool read = read_table(csv, in, &line, error);
  fclose(in);
  return read;
}

static bool write_waiting(Csv *csv, const char *brief, Error *error) {
  json_auto_t *waiting = csv->waiting;
  csv->waiting = NULL;
  TextStream stream;
  if ((!csv->columns && !start_table(csv, error)) || !text_stream_open(&stream, error))
    return false;
  if (!csv->columns)
    write_header(csv, stream.out, json_array_get(waiting, json_array_size(waiting) - 1), brief);
  FOR_EACH_ITEM (index, row, waiting) write_row(csv, stream.out, row);
  json_auto_t *rows = text_stream_close(&stream);
  return rows ? saver_write(&csv->saver, json_string_value(rows), json_string_length(rows), error)
              : fail_memory(error);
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
  json_decref(csv->columns);
  json_decref(csv->waiting);
  return closed;
}
