#include "output/rows.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

enum { ID_WIDTH = 18, GAP = 2 };

json_t *row_field(const json_t *row, const char *path) {
  json_t *whole = json_object_get(row, path);
  size_t length = strcspn(path, ".");
  if (whole) return whole;
  SCOPED char *key = text_start(path, length, IGNORED);
  json_t *part = json_is_array(row) ? json_array_get(row, strtoul(path, NULL, 10) - 1)
                                    : json_object_get(row, key);
  return part && path[length] ? row_field(part, path + length + 1) : part;
}

static bool columns_have(const json_t *columns, const char *name) {
  for (size_t i = 0; i < json_array_size(columns); i++)
    if (strcmp(json_string_value(json_array_get(columns, i)), name) == 0) return true;
  return false;
}

/* Takes over the path. */
static void add_column(json_t *columns, const json_t *row, json_t *path) {
  if (path && row_field(row, json_string_value(path)) &&
      !columns_have(columns, json_string_value(path)))
    json_array_append(columns, path);
  json_decref(path);
}

void row_add_columns(json_t *columns, const json_t *row, const char *brief) {
  for (size_t length; brief && *brief; brief += length + (brief[length] == ' ')) {
    length = strcspn(brief, " ");
    add_column(columns, row, json_stringn(brief, length));
    if (brief[length - 1] != '*') continue;
    SCOPED char *object = text_start(brief, length - strlen(".*"), IGNORED);
    FOR_EACH_FIELD (key, value, object ? row_field(row, object) : NULL)
      add_column(columns, row, json_sprintf("%s.%s", object, key));
  }
}

json_t *cell_text(const json_t *value) { return json_written(json_write_plain, value); }

/* A field is {PATH}, or {PATH:LAYOUT}, where a conversion follows printf's flags and widths. */
static void write_field(FILE *out, const json_t *object, const char *field) {
  char path[32] = "", layout[16] = "%s";
  sscanf(field, "{%31[^:}]:%14[^}]", path, layout + 1);
  const json_t *value = row_field(object, path);
  json_auto_t *text = cell_text(value);
  const char *plain = text ? json_string_value(text) : "";
  char *last = strchr(layout, '\0') - 1, conversion = *last;
  *last = (char)(conversion == '%' ? 'f' : conversion == 'c' ? 's' : conversion);
  switch (conversion) {
  case 's': fprintf(out, layout, plain); break;
  case 'c': fprintf(out, layout, letter_colour_name(plain)); break;
  case '%': fprintf(out, layout, 100 * json_number_value(value)), fputc('%', out); break;
  default: fprintf(out, layout, json_number_value(value));
  }
}

void view_fields(const View *view, const json_t *object, const char *form) {
  form = _(form);
  for (const char *field; (field = strchr(form, '{')); form = strchr(field, '}') + 1) {
    fwrite(form, 1, (size_t)(field - form), view->out);
    write_field(view->out, object, field);
  }
  fputs(form, view->out);
}

/* With no row, writes the header. */
static void write_line(const View *view, RowLayout *layout, const json_t *row, bool measure_only) {
  int padding = 0;
  for (size_t i = 0; i < json_array_size(layout->columns) && i < MOST_COLUMNS; i++) {
    const json_t *name = json_array_get(layout->columns, i),
                 *value = row ? row_field(row, json_string_value(name)) : name;
    json_auto_t *cell =
        json_is_real(value) ? json_sprintf("%.4g", json_real_value(value)) : cell_text(value);
    const char *text = json_is_string(cell) ? json_string_value(cell) : "";
    LongText heading;
    if (!row && language_is_translating()) {
      heading = shown_names(text, "abcdefghijklmnopqrstuvwxyz_");
      text = heading.text;
    }
    if (utf8_length(text) > layout->widths[i]) layout->widths[i] = utf8_length(text);
    if (!measure_only && *text) fprintf(view->out, "%*s%s", padding, "", text);
    padding = (*text ? 0 : padding) + GAP + layout->widths[i] - utf8_length(text);
  }
  if (!measure_only) fputc('\n', view->out);
}

static void start_table(const View *view, RowLayout *layout, json_t *row) {
  layout->columns = json_pack("[s,s]", "entry", "id");
  layout->widths[1] = ID_WIDTH;
  row_add_columns(layout->columns, row, layout->brief);
  FOR_EACH_FIELD (key, value, row)
    if (!layout->brief && !columns_have(layout->columns, key))
      result_append(layout->columns, json_string(key));
  write_line(view, layout, row, true);
  write_line(view, layout, NULL, false);
}

void view_row(const View *view, RowLayout *layout, json_t *row) {
  const json_t *error = json_object_get(row, "error");
  if (json_is_object(error)) {
    view_printf(view, "%-5.0f  error: %s\n", field_number(row, "entry"),
                shown_name(field_text(error, "kind")));
    return;
  }
  if (!layout->columns) start_table(view, layout, row);
  write_line(view, layout, row, false);
}

LongText line_text(Position position, const ExpectedLine *line) {
  LongText result = {""};
  char *out = result.text, *last = result.text + sizeof result.text - sizeof(MoveText) - 1;
  for (int i = 0; i < line->size && out < last; i++) {
    out = stpcpy(stpcpy(out, i ? " " : ""), move_text(&position, line->moves[i]).text);
    position_play(&position, line->moves[i]);
  }
  return result;
}
