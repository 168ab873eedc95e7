#include "stolb/io/reader.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/base/text.h"
#include "stolb/io/bytes.h"
#include "stolb/io/path.h"

#define UTF8_MARK "\xEF\xBB\xBF"
#define GZIP_MARK "\x1F\x8B"
enum { CTRL_Z = 0x1A, PIECE = 1 << 12, BYTES_BETWEEN_POLLS = 1 << 16 };

/* Adds to the raw line as far as its end, or a piece of it. A file ends where it did when it was
   opened, as a command may be appending to it. */
static bool read_piece(Reader *reader, Error *error) {
  Buffer *raw = &reader->raw;
  if (!array_make_room(raw, raw->size + PIECE + 1, error)) return false;
  if (reader->control && reader->bytes_read >= reader->next_poll) {
    reader->next_poll = reader->bytes_read + BYTES_BETWEEN_POLLS;
    if (!control_proceed(reader->control, 0, error)) return false;
  }
  int64_t left = reader->file_size ? reader->file_size - reader->bytes_read : PIECE, size = 0;
  FILE *file = reader->file;
  char *piece = raw->items + raw->size;
  int stop = left ? 0 : EOF;
  while (!stop && size < left && size < PIECE) {
    int byte = getc_unlocked(file);
    if (byte == '\n' || byte == '\r' || byte == EOF)
      stop = byte;
    else
      piece[size++] = (char)byte;
  }
  raw->size += (size_t)size;
  reader->bytes_read += size + (stop > 0);
  reader->has_returns |= stop == '\r';
  reader->stop = stop;
  if (stop != EOF || !ferror(file)) return true;
  clearerr(file);
  return fail_system(error, "read", reader->name);
}

/* Reads a line, or enough of it to show that it is too long. The rest of such a line, and the LF of
   a CR LF, are passed over only now, as a pipe's writer may have been waiting for an answer. */
static bool read_raw_line(Reader *reader, Line *line, Error *error) {
  Buffer *raw = &reader->raw;
  for (raw->size = 0; !reader->stop; raw->size = 0)
    if (!read_piece(reader, error)) return false;
  for (int before = reader->stop; before != EOF; before = reader->stop) {
    line->span.start = reader->bytes_read;
    do
      if (!read_piece(reader, error)) return false;
    while (!reader->stop && raw->size <= reader->longest_line);
    if (before != '\r' || reader->stop != '\n' || raw->size > 0) break;
  }
  return true;
}

/* NUL and Ctrl-Z among the blanks at a line's end are not text: DOS and crashes leave them. */
static void cut_strays(Buffer *raw) {
  for (size_t i = raw->size; i-- > 0 && strchr(" \t\x1A", raw->items[i]);)
    if (!raw->items[i] || raw->items[i] == CTRL_Z) raw->size = i;
  raw->items[raw->size] = '\0';
}

static bool take_text(Reader *reader, Line *line, Error *error) {
  Buffer *raw = &reader->raw;
  bool too_long = raw->size > reader->longest_line;
  if (!too_long) cut_strays(raw);
  line->span.end = too_long ? -1 : line->span.start + (int64_t)raw->size;
  if (line->number == 1 && raw->size > 1 && memcmp(raw->items, GZIP_MARK, 2) == 0)
    return fail(error, ERROR_MALFORMED,
                "this is a gzip file; unpack it first, or pipe it in with zcat");
  if (memchr(raw->items, '\0', raw->size))
    return fail(error, ERROR_MALFORMED,
                "the line holds a NUL byte, so this is a binary file or not UTF-8; if it is text, "
                "add encoding=NAME, such as cp1251 or utf-16, or start with --encoding NAME");
  if (too_long)
    return fail(error, ERROR_LIMIT, "the line is longer than the limit of %zu MiB",
                reader->longest_line >> 20);
  line->recoded = !utf8_valid(raw->items);
  if (line->recoded && !reader->encoding)
    return fail(error, ERROR_MALFORMED,
                "the line is not UTF-8; add encoding=NAME, such as cp1251 or utf-16, or start with "
                "--encoding NAME");
  if (line->recoded &&
      !recode(reader->encoding, UTF8, raw->items, raw->size, &reader->decoded, error))
    return false;
  line->text = line->recoded ? reader->decoded.items : raw->items;
  return true;
}

static bool read_line(Reader *reader, Line *line, Error *error) {
  *line = (Line){.number = line->number};
  reader->lines.failed = !read_raw_line(reader, line, error);
  if (reader->lines.failed) return false;
  if (reader->stop == EOF && reader->raw.size == 0) return true;
  line->number++;
  return take_text(reader, line, error);
}

static void skip_bytes(Line *line, size_t length) {
  line->span.start = line_offset(line, line->text + length);
  line->text += length;
}

static bool next_line(Lines *self, Error *error) {
  Reader *reader = (Reader *)self;
  Line *line = &self->last;
  if (reader->pending.text)
    *line = reader->pending;
  else if (!read_line(reader, line, error))
    return false;
  reader->pending.text = NULL;
  if (!line->text) return true;
  /* Where files were joined, one may end in Ctrl-Z, and the next begin with a mark. If that is
     inside a line, the file before it had no last line end. */
  while (*line->text == CTRL_Z || text_starts(line->text, UTF8_MARK))
    skip_bytes(line, *line->text == CTRL_Z ? 1 : strlen(UTF8_MARK));
  char *mark = strstr(line->text, UTF8_MARK);
  if (!mark) return true;
  reader->pending = *line;
  skip_bytes(&reader->pending, (size_t)(mark - line->text) + strlen(UTF8_MARK));
  line->span.end = line_offset(line, mark);
  *mark = '\0';
  if (mark[-1] == CTRL_Z) mark[-1] = '\0';
  return true;
}

bool reader_next(Reader *reader, char **line, Error *error) {
  bool read = next_line(&reader->lines, error);
  *line = read ? reader->lines.last.text : NULL;
  return read || (!reader->lines.failed && fail_in(reader, error));
}

bool reader_seek(Reader *reader, int64_t offset, long line_number, Error *error) {
  reader->stop = '\n';
  reader->pending.text = NULL;
  reader->bytes_read = offset;
  reader->lines.last = (Line){.number = line_number - 1};
  reader->lines.failed = fseeko(reader->file, offset, SEEK_SET) != 0;
  return !reader->lines.failed || fail_system(error, "read", reader->name);
}

static bool set_encoding(Reader *reader, const char *encoding, Error *error) {
  bool one_byte;
  if (!encoding || text_same(encoding, UTF8) || text_same(encoding, "utf8")) return true;
  if (!encoding_is_one_byte(encoding, &one_byte, error)) return false;
  if (!(reader->encoding = strdup(encoding))) return fail_memory(error);
  if (one_byte) return true;
  int copy = recode_stream(encoding, UTF8, reader->file, error);
  if (copy < 0) return fail_at(error, "%s", reader->name);
  if (reader->file != stdin) fclose(reader->file);
  reader->converted = true;
  reader->file_size = file_size(copy);
  return (reader->file = fdopen(copy, "r")) ? reader_seek(reader, 0, 1, error) : fail_memory(error);
}

bool reader_attach(Reader *reader, FILE *file, const char *name, const char *encoding,
                   Audience audience, Error *error) {
  *reader = (Reader){.lines = {next_line, .notices = audience.notices},
                     .file = file,
                     .control = audience.control,
                     .longest_line = MAX_LINE,
                     .stop = '\n'};
  if (!file) return fail_system(error, "open", name);
  if (!(reader->lines.name = reader->name = strdup(name))) return fail_memory(error);
  fstat(fileno(file), &reader->status);
  if (S_ISDIR(reader->status.st_mode))
    return fail(error, ERROR_IO, "%s: this is a directory, not a file", name);
  if (file != stdin && S_ISREG(reader->status.st_mode)) reader->file_size = reader->status.st_size;
  return set_encoding(reader, encoding, error);
}

bool reader_open(Reader *reader, const char *name, const char *encoding, Audience audience,
                 Error *error) {
  if (strcmp(name, "-") == 0)
    return reader_attach(reader, stdin, "<stdin>", encoding, audience, error);
  *reader = (Reader){0};
  FilePath path;
  return path_expand(name, &path, error) &&
         reader_attach(reader, fopen(path.text, "re"), name, encoding, audience, error);
}

bool reader_reads(const Reader *reader, const char *path) {
  return S_ISREG(reader->status.st_mode) && path_names(path, &reader->status);
}

void reader_close(Reader *reader) {
  if (reader->file && reader->file != stdin) fclose(reader->file);
  free(reader->name);
  free(reader->encoding);
  free(reader->raw.items);
  free(reader->decoded.items);
  *reader = (Reader){0};
}
