/* The one line reader. Whatever the file's line ends, it gives bounded lines of UTF-8. */
#pragma once

#include <sys/stat.h>

#include "stolb/base/control.h"
#include "stolb/io/encoding.h"
#include "stolb/record/lines.h"

/* Whom to tell of what is met, and to ask whether to go on. The control may be NULL. */
typedef struct Audience {
  Notices notices;
  const Control *control;
} Audience;

/* Under a one-byte encoding, only the lines that are not UTF-8 are decoded. A file in any other is
   converted whole, and then `file`, its size and all spans are those of the converted copy. */
typedef struct Reader {
  Lines lines;
  FILE *file;
  const Control *control;
  char *name, *encoding; /* the latter is NULL for UTF-8 */
  bool converted;
  struct stat status;            /* of the file itself */
  int64_t file_size, bytes_read; /* the size is 0 if it is not known */
  int64_t next_poll;
  size_t longest_line;
  int stop; /* the byte at which the last line ended, or EOF; 0 if it was too long to tell */
  bool has_returns;
  Buffer raw, decoded;
  Line pending; /* the rest of a line in which a second file began */
} Reader;

/* "-" is standard input. `encoding` may be NULL. Close the reader even if this fails. */
bool reader_open(Reader *reader, const char *name, const char *encoding, Audience audience,
                 Error *error);
/* The same for a stream, which it takes over; NULL is the failure that errno tells of. */
bool reader_attach(Reader *reader, FILE *file, const char *name, const char *encoding,
                   Audience audience, Error *error);
/* Gives a line that may be changed and holds until the next call, or NULL at the end. */
bool reader_next(Reader *reader, char **line, Error *error);
/* Goes on from the start of that line, in a file whose size is known. */
bool reader_seek(Reader *reader, int64_t offset, long line_number, Error *error);
/* Whether the path names the plain file that is being read. */
bool reader_reads(const Reader *reader, const char *path);
void reader_close(Reader *reader);

#define fail_in(reader, error) fail_at(error, "%s:%ld", (reader)->name, (reader)->lines.last.number)
