#include "stolb/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static size_t room_of(const Error *error) {
  return language_is_translating() ? sizeof error->translation : sizeof error->message;
}

static char *buffer_of(Error *error) {
  return language_is_translating() ? error->translation : error->message;
}

const char *error_text(const Error *error) {
  return language_is_translating() && *error->translation ? error->translation : error->message;
}

static void write_at(Error *error, size_t offset, const char *format, va_list arguments) {
  size_t room = room_of(error) - offset;
  if (vsnprintf(buffer_of(error) + offset, room, _(format), arguments) >= (int)room)
    memcpy(buffer_of(error) + room_of(error) - sizeof "...", "...", sizeof "...");
}

void error_set_once(Error *error, ErrorKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error->kind = kind;
  error->emitted = error->too_deep = false;
  *error->translation = '\0';
  write_at(error, 0, format, arguments);
  va_end(arguments);
}

void error_append_once(Error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_at(error, strlen(buffer_of(error)), format, arguments);
  va_end(arguments);
}

void error_locate_once(Error *error, const char *format, ...) {
  Error located = *error;
  va_list arguments;
  va_start(arguments, format);
  write_at(&located, 0, format, arguments);
  va_end(arguments);
  /* In deep nesting the outer places give way, never the cause. */
  size_t cause = strlen(buffer_of(error));
  if (!cause || strlen(buffer_of(&located)) + strlen(": ") + cause >= room_of(error)) return;
  error_append_once(&located, ": %s", buffer_of(error));
  *error = located;
}

const char *error_kind_name(ErrorKind kind) {
  static const char *const NAMES[] = {"usage", "malformed", "illegal", "ambiguous",
                                      "limit", "io",        "lua",     "interrupted"};
  return NAMES[kind];
}
