/* The one line reader. Whatever the file's encoding and line ends, it gives bounded UTF-8 lines. */
#pragma once

#include <stdio.h>

#include "stolb/base/control.h"
#include "stolb/io/encoding.h"
#include "stolb/record/lines.h"

/* Whom a reader tells of what it meets, and asks whether to go on. The control may be NULL. */
typedef struct Audience {
  Notices notices;
  const Control *control;
} Audience;

typedef struct Reader {
  Lines lines;
  FILE *file;
  const Control *control;
  char *name;
  Encoding encoding;
  bool decode_all;               /* and not only the lines that are not UTF-8 */
  int64_t file_size, bytes_read; /* the size is 0 if it is not known */
  int64_t next_poll;
  size_t longest_line;
  bool started, ended, after_return, has_returns;
  bool skipping; /* the rest of a line that was too long */
  int peeked[2], peeked_count;
  Buffer raw, decoded, measured;
  Line pending; /* the rest of a line in which a second file began */
} Reader;

/* "-" is standard input. `encoding` may be NULL. Close the reader even if this fails. */
bool reader_open(Reader *reader, const char *name, const char *encoding, Audience audience,
                 Error *error);
/* The same for a stream, which it takes over. */
bool reader_attach(Reader *reader, FILE *file, const char *name, const char *encoding,
                   Audience audience, Error *error);
/* Gives a line that may be changed and holds until the next call, or NULL at the end. */
bool reader_next(Reader *reader, char **line, Error *error);
/* Goes on from the start of that line. It is a plain file, in an encoding of single bytes. */
bool reader_seek(Reader *reader, int64_t offset, long line_number, Error *error);
/* Whether the path names the plain file that is being read. */
bool reader_reads(const Reader *reader, const char *path);
void reader_close(Reader *reader);

#define fail_in(reader, error) fail_at(error, "%s:%ld", (reader)->name, (reader)->lines.last.number)
