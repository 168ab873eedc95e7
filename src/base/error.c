#include "stolb/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void write_at(Error *error, size_t offset, const char *format, va_list arguments) {
  size_t room = sizeof error->message - offset;
  if (vsnprintf(error->message + offset, room, format, arguments) >= (int)room)
    memcpy(error->message + sizeof error->message - sizeof "...", "...", sizeof "...");
}

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error->kind = kind;
  error->emitted = error->too_deep = false;
  write_at(error, 0, format, arguments);
  va_end(arguments);
}

void error_append(Error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_at(error, strlen(error->message), format, arguments);
  va_end(arguments);
}

void error_locate(Error *error, const char *format, ...) {
  Error located = *error;
  va_list arguments;
  va_start(arguments, format);
  write_at(&located, 0, format, arguments);
  va_end(arguments);
  /* In deep nesting the outer places give way, never the cause. */
  if (strlen(located.message) + strlen(": ") + strlen(error->message) >= sizeof error->message)
    return;
  error_append(&located, ": %s", error->message);
  *error = located;
}

const char *error_kind_name(ErrorKind kind) {
  static const char *const NAMES[] = {"usage", "malformed", "illegal", "ambiguous",
                                      "limit", "io",        "lua",     "interrupted"};
  return NAMES[kind];
}
