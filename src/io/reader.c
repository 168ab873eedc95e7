#include "stolb/io/reader.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "stolb/base/text.h"
#include "stolb/io/path.h"

#define UTF8_MARK "\xEF\xBB\xBF"
#define BINARY "this is a binary file, not text (for UTF-16 without a mark, give encoding=UTF-16LE)"

enum { CTRL_Z = 0x1A, BYTES_BETWEEN_POLLS = 1 << 16 };

/* A file ends where it did when it was opened, as a command may be appending to it. */
static int read_byte(Reader *reader) {
  if (reader->file_size > 0 && reader->bytes_read == reader->file_size) return EOF;
  int byte = getc_unlocked(reader->file);
  reader->bytes_read += byte != EOF;
  return byte;
}

/* Reads a second byte only if the first may begin a mark: a pipe's writer may be waiting for us. */
static bool detect_format(Reader *reader, Error *error) {
  reader->started = true;
  int first = read_byte(reader),
      second = first == 0xFF || first == 0xFE || first == 0x1F ? read_byte(reader) : EOF;
  if (first == 0x1F && second == 0x8B)
    return fail(error, ERROR_MALFORMED,
                "%s: this is a gzip file; unpack it first, or pipe it in with zcat", reader->name);
  if (first >= 0xFE && first + second == 0xFF + 0xFE && reader->encoding.unit <= 2) {
    reader->decode_all = true;
    return encoding_open(&reader->encoding, first == 0xFF ? "UTF-16LE" : "UTF-16BE", error);
  }
  if (second != EOF) reader->peeked[reader->peeked_count++] = second;
  if (first != EOF) reader->peeked[reader->peeked_count++] = first;
  return true;
}

/* Puts a code unit's bytes past the end of the raw line, and returns its value, or EOF. Half a
   unit at the end of a file that was cut off is dropped. */
static int64_t read_unit(Reader *reader) {
  const Encoding *encoding = &reader->encoding;
  int64_t value = 0;
  for (int i = 0; i < encoding->unit; i++) {
    int byte = reader->peeked_count ? reader->peeked[--reader->peeked_count] : read_byte(reader);
    if (byte == EOF) return EOF;
    reader->raw.items[reader->raw.size + (size_t)i] = (char)byte;
    value |= (int64_t)byte << 8 * (encoding->big_endian ? encoding->unit - 1 - i : i);
  }
  return value;
}

/* Where a line's NULs and Ctrl-Zs are. Those at its end are ignored, as DOS and crashes
   leave them. */
typedef struct Strays {
  size_t first_nul, text_end; /* `text_end` is after the last character that is not blank */
  size_t first_after_text;
} Strays;

static void note_unit(Strays *strays, int64_t value, size_t place, size_t unit) {
  if (value == 0 && place < strays->first_nul) strays->first_nul = place;
  if (value == 0 || value == CTRL_Z) {
    if (place < strays->first_after_text) strays->first_after_text = place;
  } else if (value != ' ' && value != '\t') {
    strays->text_end = place + unit;
    strays->first_after_text = SIZE_MAX;
  }
}

/* The fast path, for bytes that are neither a line end nor a stray. It stops at any limit. */
static void read_plain_bytes(Reader *reader, Strays *strays) {
  Buffer *raw = &reader->raw;
  size_t room = (raw->capacity < reader->longest_line ? raw->capacity : reader->longest_line) - 1;
  size_t left = (size_t)(reader->file_size - reader->bytes_read), size = raw->size;
  if (reader->file_size > 0 && size + left < room) room = size + left;
  FILE *file = reader->file;
  char *items = raw->items;
  for (int byte; size < room; items[size++] = (char)byte)
    if ((byte = getc_unlocked(file)) < ' ') {
      ungetc(byte, file);
      break;
    }
  size_t text_end = size;
  while (text_end > raw->size && items[text_end - 1] == ' ') text_end--;
  if (text_end > raw->size) note_unit(strays, '.', text_end - 1, 1);
  reader->bytes_read += (int64_t)(size - raw->size);
  raw->size = size;
}

/* Reads to the line's end, or to just past the longest that a line may be. */
static bool read_units(Reader *reader, Strays *strays, Error *error) {
  Buffer *raw = &reader->raw;
  size_t unit = (size_t)reader->encoding.unit;
  *strays = (Strays){SIZE_MAX, 0, SIZE_MAX};
  for (raw->size = 0; raw->size <= reader->longest_line * unit;) {
    if (raw->size + unit >= raw->capacity &&
        !array_reserve(&raw->items, &raw->capacity, raw->size + unit + 1, 1, error))
      return false;
    if (raw->size == 0) reader->lines.last.span.start = reader->bytes_read - reader->peeked_count;
    if (reader->bytes_read >= reader->next_poll && reader->control) {
      reader->next_poll = reader->bytes_read + BYTES_BETWEEN_POLLS;
      if (!control_proceed(reader->control, 0, error)) return false;
    }
    int64_t value = read_unit(reader);
    bool skipped = (value == '\n' && reader->after_return) || (value == CTRL_Z && raw->size == 0);
    reader->has_returns |= reader->after_return = value == '\r';
    reader->ended = value == EOF;
    if (skipped) continue;
    if (reader->ended || value == '\n' || value == '\r') break;
    note_unit(strays, value, raw->size, unit);
    raw->size += unit;
    if (unit == 1 && !reader->peeked_count) read_plain_bytes(reader, strays);
  }
  reader->skipping = raw->size > reader->longest_line * unit;
  if (!reader->ended || !ferror(reader->file)) return true;
  clearerr(reader->file);
  return fail_system(error, "read", reader->name);
}

static bool read_raw_line(Reader *reader, Error *error) {
  Strays strays;
  Line *line = &reader->lines.last;
  reader->lines.failed = true;
  if (!reader->started && !detect_format(reader, error)) return false;
  while (reader->skipping)
    if (!read_units(reader, &strays, error)) return false;
  *line = (Line){.number = line->number + 1};
  reader->raw.size = 0;
  if (!reader->ended && !read_units(reader, &strays, error)) return false;
  reader->lines.failed = false;
  Buffer *raw = &reader->raw;
  if (reader->ended && raw->size == 0) {
    line->number--;
    return true;
  }
  line->span.end = reader->skipping ? -1 : line->span.start + (int64_t)raw->size;
  if (strays.first_nul < (reader->skipping ? raw->size : strays.text_end))
    return fail(error, ERROR_MALFORMED, line->number == 1 ? BINARY : "the line holds a NUL byte");
  if (reader->skipping)
    return fail(error, ERROR_LIMIT, "the line is longer than the limit of %zu MiB",
                reader->longest_line >> 20);
  if (strays.first_after_text < raw->size) raw->size = strays.first_after_text;
  line->span.end = line->span.start + (int64_t)raw->size;
  line->text = raw->items;
  line->text[raw->size] = '\0';
  return true;
}

/* A line of UTF-8 that was cut off inside a character is not one of Windows-1251. */
static bool mend_cut_utf8(char *text) {
  const char *end = text, *next = text;
  bool wide = false;
  for (uint32_t c; (c = utf8_next(&next)) && c != NOT_UTF8; end = next) wide |= c >= 0x80;
  while (((unsigned char)*next & 0xC0) == 0x80 && next < end + 3) next++;
  if (!wide || *next || (unsigned char)*end < 0xC2) return false;
  text[end - text] = '\0';
  return true;
}

static bool decode_line(Reader *reader, Line *line, Error *error) {
  if (!line->text || (!reader->decode_all && (utf8_valid(line->text) || mend_cut_utf8(line->text))))
    return true;
  if (!reader->encoding.name) {
    if (!encoding_open(&reader->encoding, "WINDOWS-1251", error)) return false;
    notice(&reader->lines.notices,
           "%s:%ld: not UTF-8, so read as Windows-1251; encoding=NAME picks another", reader->name,
           line->number);
  }
  line->recoded = true;
  bool decoded =
      encoding_decode(&reader->encoding, line->text, reader->raw.size, &reader->decoded, error);
  line->text = reader->decoded.items;
  return decoded;
}

static size_t measure(Lines *self, const char *text, size_t length) {
  Reader *reader = (Reader *)self;
  Error was_decoded;
  encoding_encode(&reader->encoding, text, length, &reader->measured, &was_decoded);
  return reader->measured.size;
}

static void skip_bytes(Reader *reader, Line *line, size_t length) {
  line->span.start +=
      (int64_t)(line->recoded ? measure(&reader->lines, line->text, length) : length);
  line->text += length;
}

static bool next_line(Lines *self, Error *error) {
  Reader *reader = (Reader *)self;
  Line *line = &self->last;
  if (reader->pending.text)
    *line = reader->pending;
  else if (!read_raw_line(reader, error) || !decode_line(reader, line, error))
    return false;
  reader->pending.text = NULL;
  if (!line->text) return true;
  /* A mark is where a file began. Inside a line, the file before it had no last line end. */
  while (text_starts(line->text, UTF8_MARK)) skip_bytes(reader, line, strlen(UTF8_MARK));
  char *mark = strstr(line->text, UTF8_MARK);
  if (!mark) return true;
  reader->pending = *line;
  skip_bytes(reader, &reader->pending, (size_t)(mark - line->text));
  line->span.end = reader->pending.span.start;
  skip_bytes(reader, &reader->pending, strlen(UTF8_MARK));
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
  assert(reader->file_size > 0 && reader->encoding.unit == 1);
  reader->started = true;
  reader->ended = reader->after_return = reader->skipping = false;
  reader->peeked_count = 0;
  reader->pending.text = NULL;
  reader->bytes_read = offset;
  reader->lines.last = (Line){.number = line_number - 1};
  reader->lines.failed = fseeko(reader->file, offset, SEEK_SET) != 0;
  return !reader->lines.failed || fail_system(error, "read", reader->name);
}

bool reader_attach(Reader *reader, FILE *file, const char *name, const char *encoding,
                   Audience audience, Error *error) {
  *reader = (Reader){.lines = {next_line, measure, .notices = audience.notices},
                     .file = file,
                     .control = audience.control,
                     .name = strdup(name),
                     .encoding.unit = 1,
                     .decode_all = encoding,
                     .longest_line = MAX_LINE};
  reader->lines.name = reader->name;
  struct stat status = {0};
  if (file && file != stdin) fstat(fileno(file), &status);
  reader->file_size = S_ISREG(status.st_mode) ? status.st_size : 0;
  if (S_ISDIR(status.st_mode))
    return fail(error, ERROR_IO, "%s: this is a directory, not a file", name);
  return (reader->name || fail_memory(error)) &&
         (!encoding || encoding_open(&reader->encoding, encoding, error));
}

bool reader_open(Reader *reader, const char *name, const char *encoding, Audience audience,
                 Error *error) {
  if (strcmp(name, "-") == 0)
    return reader_attach(reader, stdin, "<stdin>", encoding, audience, error);
  *reader = (Reader){0};
  FilePath path;
  if (!path_expand(name, &path, error)) return false;
  FILE *file = fopen(path.text, "re");
  return file ? reader_attach(reader, file, name, encoding, audience, error)
              : fail_system(error, "open", name);
}

bool reader_reads(const Reader *reader, const char *path) {
  struct stat own, named;
  return fstat(fileno(reader->file), &own) == 0 && S_ISREG(own.st_mode) &&
         stat(path, &named) == 0 && own.st_dev == named.st_dev && own.st_ino == named.st_ino;
}

void reader_close(Reader *reader) {
  if (reader->file && reader->file != stdin) fclose(reader->file);
  encoding_close(&reader->encoding);
  free(reader->name);
  free(reader->raw.items);
  free(reader->decoded.items);
  free(reader->measured.items);
  *reader = (Reader){0};
}
