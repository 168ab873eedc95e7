/* Errors are values: a kind that programs test, and a message that people read. */
#pragma once

#include <stdbool.h>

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
  char message[1024];
  bool emitted;  /* as a field of a result, so it needs no line of its own */
  bool too_deep; /* scripts are nested past the limit, and all of them must give up */
} Error;

/* In the place of an error that nobody will read. */
#define IGNORED (&(Error){0})

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

void error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);
void error_append(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Puts a place, such as "games.stolb:14", in front of the message. */
void error_locate(Error *error, const char *format, ...) PRINTF_LIKE(2);
const char *error_kind_name(ErrorKind kind);

/* For `return fail(...)`. Macros, so that compilers and analysers see the `false`. */
#define fail(...) (error_set(__VA_ARGS__), false)
#define fail_at(...) (error_locate(__VA_ARGS__), false)
#define fail_memory(error) fail(error, ERROR_LIMIT, "out of memory")
#define fail_too_deep(error, ...)                                                                  \
  (error_set(error, ERROR_LIMIT, __VA_ARGS__), (error)->too_deep = true, false)
#define fail_interrupted(error) fail(error, ERROR_INTERRUPTED, "interrupted")
