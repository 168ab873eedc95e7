/* The one line reader. Whatever the file's encoding and line ends, it gives bounded UTF-8 lines. */
#pragma once

#include <iconv.h>

#include "stolb/record.h"

/* Where remarks go that are neither results nor errors. NULL text only wipes the progress report.
 */
typedef struct Notices {
  void (*say)(void *host, const char *text);
  void *host;
} Notices;

void notice(const Notices *notices, const char *format, ...) PRINTF_LIKE(2);

static inline bool starts_utf16(int first, int second) {
  return (first == 0xFF && second == 0xFE) || (first == 0xFE && second == 0xFF);
}
static inline bool starts_gzip(int first, int second) { return first == 0x1F && second == 0x8B; }

typedef struct Buffer {
  char *items;
  size_t size, capacity;
} Buffer;

typedef struct Reader {
  Lines lines;
  FILE *file;
  Notices notices;
  char *name, *encoding;
  iconv_t decoder;               /* valid if there is an encoding */
  bool decode_all;               /* and not only the lines that are not UTF-8 */
  int64_t file_size, bytes_read; /* the size is 0 if it is not known */
  size_t longest_line;
  int unit; /* bytes in a code unit */
  bool big_endian;
  bool started, after_return, ended;
  int peeked[2], peeked_count;
  Buffer raw, decoded;
  char *pending; /* the rest of a line in which a second file began */
  char *repeat;  /* a line that was put back */
} Reader;

/* "-" is standard input. `encoding` may be NULL. Close the reader even if this fails. */
bool reader_open(Reader *reader, const char *name, const char *encoding, Notices notices,
                 Error *error);
/* Takes over the stream. */
bool reader_attach(Reader *reader, FILE *file, const char *name, Notices notices, Error *error);
/* As Lines.next. */
bool reader_next(Reader *reader, char **line, Error *error);
/* Makes the line just read, which must be unchanged, the next one again. */
void reader_put_back(Reader *reader, char *line);
void reader_close(Reader *reader);

#define fail_in(reader, error) fail_at(error, "%s:%ld", (reader)->name, (reader)->lines.number)
