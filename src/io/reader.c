#include "io/reader.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "io/path.h"
#include "stolb/array.h"
#include "stolb/text.h"

#define UTF8_MARK "\xEF\xBB\xBF"

void notice(const Notices *notices, const char *format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  if (notices->say) notices->say(notices->host, text);
}

static bool next_of_lines(Lines *self, char **line, Error *error) {
  return reader_next((Reader *)self, line, error);
}

static bool set_encoding(Reader *reader, const char *encoding, Error *error) {
  iconv_t decoder = iconv_open("UTF-8", encoding);
  if ((intptr_t)decoder == -1)
    return fail(error, ERROR_USAGE, "unknown encoding '%s'; 'iconv -l' lists them",
                excerpt(encoding).text);
  if (reader->encoding) iconv_close(reader->decoder);
  free(reader->encoding);
  reader->decoder = decoder;
  reader->encoding = strdup(encoding);
  if (!reader->encoding) {
    iconv_close(decoder);
    return fail_memory(error);
  }
  /* The encoding's own line feed tells the size and the order of its code units. */
  char feeds[] = "\n\n", sample[16], *in = feeds, *out = sample;
  size_t in_left = 2, out_left = sizeof sample;
  iconv_t encoder = iconv_open(encoding, "UTF-8");
  if ((intptr_t)encoder == -1) return true;
  iconv(encoder, &in, &in_left, &out, &out_left);
  iconv_close(encoder);
  const char *first = memchr(sample, '\n', (size_t)(out - sample)),
             *last = memrchr(sample, '\n', (size_t)(out - sample));
  reader->unit = last > first ? (int)(last - first) : 1;
  reader->big_endian = last == out - 1;
  return true;
}

bool reader_attach(Reader *reader, FILE *file, const char *name, Notices notices, Error *error) {
  *reader = (Reader){.lines.next = next_of_lines,
                     .file = file,
                     .notices = notices,
                     .name = strdup(name),
                     .longest_line = MAX_LINE,
                     .unit = 1};
  reader->lines.name = reader->name;
  return reader->name || fail_memory(error);
}

bool reader_open(Reader *reader, const char *name, const char *encoding, Notices notices,
                 Error *error) {
  bool standard = strcmp(name, "-") == 0;
  if (!reader_attach(reader, standard ? stdin : NULL, standard ? "<stdin>" : name, notices, error))
    return false;
  reader->decode_all = encoding;
  if (encoding && !set_encoding(reader, encoding, error)) return false;
  if (standard) return true;
  FilePath path;
  if (!path_expand(name, &path, error)) return false;
  reader->file = fopen(path.text, "re");
  if (!reader->file) return fail_system(error, "open", name);
  struct stat status;
  if (fstat(fileno(reader->file), &status) != 0) return fail_system(error, "read", name);
  reader->file_size = S_ISREG(status.st_mode) ? status.st_size : 0;
  return !S_ISDIR(status.st_mode) ||
         fail(error, ERROR_IO, "%s: this is a directory, not a file", name);
}

void reader_close(Reader *reader) {
  if (reader->file && reader->file != stdin) fclose(reader->file);
  if (reader->encoding) iconv_close(reader->decoder);
  free(reader->name);
  free(reader->encoding);
  free(reader->raw.items);
  free(reader->decoded.items);
  *reader = (Reader){0};
}

/* A file ends where it did when it was opened, as a command may be appending to it. */
static int read_byte(Reader *reader) {
  if (reader->file_size > 0 && reader->bytes_read == reader->file_size) return EOF;
  reader->bytes_read++;
  return getc_unlocked(reader->file);
}

/* Reads a second byte only if the first may begin a mark: a pipe's writer may be waiting for us. */
static bool detect_format(Reader *reader, Error *error) {
  reader->started = true;
  int first = read_byte(reader);
  reader->peeked[reader->peeked_count++] = first;
  if (first != 0xFF && first != 0xFE && first != 0x1F) return true;
  int second = read_byte(reader);
  if (starts_gzip(first, second))
    return fail(error, ERROR_MALFORMED,
                "%s: this is a gzip file; unpack it first, or pipe it in with zcat", reader->name);
  if (starts_utf16(first, second) && reader->unit <= 2) {
    reader->peeked_count = 0;
    reader->decode_all = true;
    return set_encoding(reader, first == 0xFF ? "UTF-16LE" : "UTF-16BE", error);
  }
  reader->peeked[0] = second;
  reader->peeked[reader->peeked_count++] = first;
  return true;
}

/* Adds a code unit's bytes past the end of the raw line, and returns its value, or EOF. */
static int64_t read_unit(Reader *reader) {
  int64_t value = 0;
  for (int i = 0; i < reader->unit; i++) {
    int byte = reader->peeked_count ? reader->peeked[--reader->peeked_count] : read_byte(reader);
    if (byte == EOF) {
      reader->raw.size += (size_t)i;
      return EOF;
    }
    reader->raw.items[reader->raw.size + (size_t)i] = (char)byte;
    value |= (int64_t)byte << 8 * (reader->big_endian ? reader->unit - 1 - i : i);
  }
  return value;
}

static bool read_raw_line(Reader *reader, Error *error) {
  Buffer *raw = &reader->raw;
  size_t unit = (size_t)reader->unit;
  for (raw->size = 0;;) {
    if (raw->size + unit >= raw->capacity &&
        !array_reserve(&raw->items, &raw->capacity, raw->size + unit + 1, 1, error))
      return false;
    int64_t value = read_unit(reader);
    bool second_of_pair = value == '\n' && reader->after_return;
    reader->after_return = value == '\r';
    if (second_of_pair) continue;
    reader->ended = value == EOF;
    if (reader->ended && ferror(reader->file)) {
      clearerr(reader->file);
      return fail_system(error, "read", "this line");
    }
    if (reader->ended || value == '\n' || value == '\r') break;
    if (value == 0)
      return fail(
          error, ERROR_MALFORMED,
          "this is a binary file, not text (for UTF-16 without a mark, give encoding=UTF-16LE)");
    raw->size += unit;
    if (raw->size > reader->longest_line * unit)
      return fail(error, ERROR_LIMIT, "the line is longer than the limit of %zu MiB",
                  reader->longest_line >> 20);
  }
  raw->items[raw->size] = '\0';

  return true;
}

static bool decode_line(Reader *reader, char **line, Error *error) {
  *line = reader->raw.items;
  if (!reader->decode_all && utf8_valid(*line)) return true;
  if (!reader->encoding) {
    if (!set_encoding(reader, "WINDOWS-1251", error)) return false;
    notice(&reader->notices,
           "%s:%ld: not UTF-8, so read as Windows-1251; encoding=NAME picks another", reader->name,
           reader->lines.number);
  }
  size_t in_left = reader->raw.size, out_left = 4 * in_left;
  if (!array_reserve(&reader->decoded.items, &reader->decoded.capacity, out_left + 1, 1, error))
    return false;
  char *in = reader->raw.items, *out = *line = reader->decoded.items;
  if (iconv(reader->decoder, &in, &in_left, &out, &out_left) == (size_t)-1)
    return fail(error, ERROR_MALFORMED, "the line is not %s text; is this a binary file?",
                reader->encoding);
  iconv(reader->decoder, NULL, NULL, &out, &out_left);
  *out = '\0';
  return true;
}

void reader_put_back(Reader *reader, char *line) { reader->repeat = line; }

bool reader_next(Reader *reader, char **line, Error *error) {
  *line = reader->repeat;
  reader->repeat = NULL;
  if (*line) return true;
  if (!reader->started && !detect_format(reader, error)) return false;
  *line = reader->pending;
  if (!*line) {
    if (reader->ended) return true;
    reader->lines.number++;
    if (!read_raw_line(reader, error) || !decode_line(reader, line, error))
      return fail_in(reader, error);
    if (reader->ended && reader->raw.size == 0) {
      reader->lines.number--;
      *line = NULL;
      return true;
    }
  }
  /* A mark is where a file began. Inside a line, the file before it had no last line end. */
  while (strncmp(*line, UTF8_MARK, strlen(UTF8_MARK)) == 0) *line += strlen(UTF8_MARK);
  char *mark = strstr(*line, UTF8_MARK);
  reader->pending = mark ? mark + strlen(UTF8_MARK) : NULL;
  if (mark) *mark = '\0';
  return true;
}
