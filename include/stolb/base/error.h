/* Errors are values: a kind that programs test, and a message that people read. */
#pragma once

#include "stolb/base/language.h"

typedef enum ErrorKind {
  ERROR_USAGE,
  ERROR_MALFORMED,
  ERROR_ILLEGAL,
  ERROR_AMBIGUOUS,
  ERROR_LIMIT,
  ERROR_IO,
  ERROR_LUA,
  ERROR_INTERRUPTED,
} ErrorKind;

typedef struct Error {
  ErrorKind kind;
  char message[1024];     /* in English, as it is data too */
  char translation[2048]; /* empty if there is none */
  bool emitted;           /* as a field of a result, so it needs no line of its own */
  bool too_deep;          /* scripts are nested past the limit, and all of them must give up */
} Error;

/* In the place of an error that nobody will read. */
#define IGNORED (&(Error){0})

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Each words only the text of the current language, so use the macros. */
void error_set_once(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);
void error_append_once(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_locate_once(Error *error, const char *format, ...) PRINTF_LIKE(2);

#define error_set(...) IN_BOTH_LANGUAGES(error_set_once(__VA_ARGS__))
#define error_append(...) IN_BOTH_LANGUAGES(error_append_once(__VA_ARGS__))
/* Puts a place, such as "games.stolb:14", in front of the message. */
#define error_locate(...) IN_BOTH_LANGUAGES(error_locate_once(__VA_ARGS__))
/* The message in the current language. */
const char *error_text(const Error *error);
const char *error_kind_name(ErrorKind kind);

/* For `return fail(...)`. Macros, so that compilers and analysers see the `false`. */
#define fail(...) (error_set(__VA_ARGS__), false)
#define fail_at(...) (error_locate(__VA_ARGS__), false)
#define fail_memory(error) fail(error, ERROR_LIMIT, "out of memory")
#define fail_too_deep(error, ...)                                                                  \
  (error_set(error, ERROR_LIMIT, __VA_ARGS__), (error)->too_deep = true, false)
#define fail_interrupted(error) fail(error, ERROR_INTERRUPTED, "interrupted")
