#include "output/csv_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output/values.h"
#include "stolb/base/array.h"
#include "stolb/io/target.h"

/* A spreadsheet may have saved the file again, with a mark, quotes and another separator. */
static void read_header(CsvFile *file, char *header) {
  header += text_spaces(header);
  char separator[] = {header[strcspn(header, ",;\t")], '\0'};
  if (*separator) file->separator = *separator;
  file->columns = json_array();
  for (char *rest = header; rest;) {
    char *name = text_trim(strsep(&rest, separator));
    name += *name == '"';
    name[strcspn(name, "\"")] = '\0';
    result_append(file->columns, json_text(name));
  }
}

static bool is_whole_row(const CsvFile *file, const char *row) {
  size_t cells = 1;
  bool quoted = false;
  for (; *row; row++) {
    quoted ^= *row == '"';
    cells += !quoted && *row == file->separator;
  }
  return !quoted && cells >= json_array_size(file->columns);
}

static bool cut_to(const CsvFile *file, off_t size, Error *error) {
  return ftruncate(file->descriptor, size) == 0 || fail_system(error, "write", file->name);
}

static bool read_table(CsvFile *file, FILE *in, Buffer *line, Error *error) {
  ssize_t size = getline(&line->items, &line->capacity, in), last = size;
  if (size <= 0) return true;
  if (strcspn(line->items, "\r") + 2 < (size_t)size)
    return fail(error, ERROR_MALFORMED, "%s: cannot resume, as its lines end in CR alone",
                file->name);
  bool ended = line->items[size - 1] == '\n';
  if (!ended && !strstr(line->items, "other") &&
      (text_starts(line->items, "entry,") || text_starts("entry,", line->items)))
    return cut_to(file, 0, error);
  read_header(file, line->items);
  const char *first = json_string_value(json_array_get(file->columns, 0));
  if (!first || !text_same(first, "entry"))
    return fail(error, ERROR_MALFORMED,
                "%s: cannot resume, as this is not a table that 'each' wrote", file->name);
  bool whole = true;
  while (ended && (size = getline(&line->items, &line->capacity, in)) > 0) {
    last = size;
    ended = line->items[size - 1] == '\n';
    whole = ended || is_whole_row(file, line->items);
  }
  if (!whole) return cut_to(file, ftello(in) - last, error);
  return ended || csv_file_add(file, "\n", error);
}

static bool resume_table(CsvFile *file, const Target *target, Error *error) {
  FILE *in = fopen(target->path.text, "re");
  if (!in) return fail_system(error, "read", file->name);
  Buffer line = {0};
  bool read = read_table(file, in, &line, error);
  free(line.items);
  fclose(in);
  return read;
}

bool csv_file_open(CsvFile *file, const char *name, bool resume, Error *error) {
  Target target = {.name = "standard output", .descriptor = STDOUT_FILENO};
  if (strcmp(name, "-") != 0 && !target_find(&target, name, error)) return false;
  int flags = O_WRONLY | O_CREAT | O_APPEND | (resume ? 0 : O_TRUNC);
  *file = (CsvFile){target.name, target_open(&target, flags, error), ','};
  if (file->descriptor < 0) return false;
  if (!resume || target_is_stream(&target) || resume_table(file, &target, error)) return true;
  json_decref(file->columns);
  close(file->descriptor);
  return false;
}

bool csv_file_add(CsvFile *file, const char *rows, Error *error) {
  fflush(stdout);
  return write_all(file->descriptor, rows, strlen(rows)) || fail_system(error, "write", file->name);
}

void csv_file_close(CsvFile *file) { close(file->descriptor); }
