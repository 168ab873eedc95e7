#include "stolb/io/encoding.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/base/text.h"

static bool is_open(iconv_t converter) { return (intptr_t)converter != -1; }

bool encoding_open(Encoding *encoding, const char *name, Error *error) {
  encoding_close(encoding);
  *encoding = (Encoding){strdup(name), .unit = 1};
  if (!encoding->name) return fail_memory(error);
  encoding->decoder = iconv_open("UTF-8", name);
  encoding->encoder = iconv_open(name, "UTF-8");
  if (!is_open(encoding->decoder) || !is_open(encoding->encoder))
    return fail(error, ERROR_USAGE, "unknown encoding '%s'; 'iconv -l' lists them",
                excerpt(name).text);
  /* The encoding's own line feed tells the size and the order of its code units. This also gets a
     byte-order mark out of the encoder's way. */
  char feeds[] = "\n\n", sample[16], *in = feeds, *out = sample;
  size_t in_left = 2, out_left = sizeof sample;
  iconv(encoding->encoder, &in, &in_left, &out, &out_left);
  const char *first = memchr(sample, '\n', (size_t)(out - sample)),
             *last = memrchr(sample, '\n', (size_t)(out - sample));
  encoding->unit = last > first ? (int)(last - first) : 1;
  encoding->big_endian = last == out - 1;
  return true;
}

void encoding_close(Encoding *encoding) {
  if (encoding->name && is_open(encoding->decoder)) iconv_close(encoding->decoder);
  if (encoding->name && is_open(encoding->encoder)) iconv_close(encoding->encoder);
  free(encoding->name);
  *encoding = (Encoding){.unit = 1};
}

static bool convert(iconv_t converter, const char *from, size_t size, Buffer *to, bool *converted,
                    Error *error) {
  size_t room = 4 * size;
  if (!array_reserve(&to->items, &to->capacity, room + 1, 1, error)) return false;
  char *in = (char *)from, *out = to->items;
  *converted = iconv(converter, &in, &size, &out, &room) != (size_t)-1;
  to->size = (size_t)(out - to->items);
  *out = '\0';
  return true;
}

bool encoding_decode(Encoding *encoding, const char *bytes, size_t size, Buffer *text,
                     Error *error) {
  bool converted;
  if (!convert(encoding->decoder, bytes, size, text, &converted, error)) return false;
  /* Some decoders hold a letter back, in case an accent follows. */
  char *out = text->items + text->size;
  size_t room = text->capacity - text->size - 1;
  iconv(encoding->decoder, NULL, NULL, &out, &room);
  *out = '\0';
  return converted || fail(error, ERROR_MALFORMED,
                           "the line is not %s text; is this a binary file?", encoding->name);
}

bool encoding_encode(Encoding *encoding, const char *text, size_t size, Buffer *bytes,
                     Error *error) {
  bool converted;
  return convert(encoding->encoder, text, size, bytes, &converted, error) &&
         (converted ||
          fail(error, ERROR_MALFORMED, "the file is in %s, which lacks a character of this text",
               encoding->name));
}
