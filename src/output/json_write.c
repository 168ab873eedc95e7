/* Writing JSON values out. */
#include <stdlib.h>
#include <string.h>

#include "output/values.h"

/* The fewest digits that read back as the same number. */
static void write_real(FILE *out, double number) {
  char text[40];
  for (int digits = 15; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strtod(text, NULL) == number) break;
  }
  char *comma = strchr(text, ',');
  if (comma) *comma = '.';
  fprintf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static void write_string(FILE *out, const char *text) {
  fputc('"', out);
  text_write_escaped(out, text, "\"\\");
  fputc('"', out);
}

void json_write_fields(FILE *out, const json_t *object) {
  const char *separator = "";
  FOR_EACH_FIELD (key, item, object) {
    fputs(separator, out);
    write_string(out, key);
    fputs(": ", out);
    json_write(out, item);
    separator = ", ";
  }
}

/* Not json_dumpf, which lets C1 controls through and prints 0.1 with seventeen digits. */
void json_write(FILE *out, const json_t *value) {
  if (json_is_object(value)) {
    fputc('{', out);
    json_write_fields(out, value);
    fputc('}', out);
  } else if (json_is_array(value)) {
    fputc('[', out);
    FOR_EACH_ITEM (index, item, value) {
      fputs(index ? ", " : "", out);
      json_write(out, item);
    }
    fputc(']', out);
  } else if (json_is_string(value)) {
    write_string(out, json_string_value(value));
  } else if (json_is_real(value)) {
    write_real(out, json_real_value(value));
  } else {
    json_dumpf(value, out, JSON_ENCODE_ANY);
  }
}

void json_write_plain(FILE *out, const json_t *value) {
  const json_t *first = json_array_get(value, 0);
  if (json_is_string(value)) {
    text_write_escaped(out, json_string_value(value), "");
  } else if (json_is_array(value) && !json_is_object(first) && !json_is_array(first)) {
    for (size_t i = 0; i < json_array_size(value); i++) {
      fputs(i ? " " : "", out);
      json_write_plain(out, json_array_get(value, i));
    }
  } else if (value && !json_is_null(value)) {
    json_write(out, value);
  }
}
