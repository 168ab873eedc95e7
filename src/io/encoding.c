#include "stolb/io/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "stolb/base/text.h"
#include "stolb/io/bytes.h"
#include "stolb/io/path.h"

bool encoding_is_one_byte(const char *name, bool *one_byte, Error *error) {
  iconv_t decoder = iconv_open(UTF8, name);
  if ((intptr_t)decoder == -1)
    return fail(error, ERROR_USAGE, "unknown encoding '%s'; 'iconv -l' lists them",
                excerpt(name).text);
  *one_byte = true;
  for (int byte = 1; byte <= UCHAR_MAX; byte++) {
    char text[8] = "", *in = &(char){(char)byte}, *out = text;
    size_t left = 1, room = sizeof text - 1;
    bool unused = iconv(decoder, &in, &left, &out, &room) == (size_t)-1 && errno == EILSEQ;
    *one_byte &= byte < 0x80 ? *text == byte : unused || utf8_length(text) == 1;
  }
  iconv_close(decoder);
  return true;
}

bool recode(const char *from, const char *to, const char *bytes, size_t size, Buffer *result,
            Error *error) {
  /* No character grows more than fourfold, and a byte-order mark may come first. */
  size_t room = 4 * (size + 1);
  if (!array_make_room(result, room + 1, error)) return false;
  iconv_t converter = iconv_open(to, from);
  if ((intptr_t)converter == -1) return fail_memory(error);
  char *in = (char *)bytes, *out = result->items;
  bool converted = iconv(converter, &in, &size, &out, &room) != (size_t)-1 || errno == EINVAL;
  /* Some decoders hold a letter back, in case an accent follows. */
  iconv(converter, NULL, NULL, &out, &room);
  iconv_close(converter);
  *out = '\0';
  result->size = (size_t)(out - result->items);
  if (converted) return true;
  if (strcmp(to, UTF8) != 0) return fail(error, ERROR_MALFORMED, "%s lacks a character", to);
  return fail(error, ERROR_MALFORMED, "this is not %s text; name another encoding=", from);
}

int recode_stream(const char *from, const char *to, FILE *in, Error *error) {
  SCOPED Buffer bytes = {0}, result = {0};
  char block[BUFSIZ];
  bool read = true;
  for (size_t size; read && (size = fread(block, 1, sizeof block, in));)
    read = buffer_add(&bytes, block, size, error);
  int file = -1;
  if (read && (!ferror(in) || fail_system(error, "read", _("its text"))) &&
      recode(from, to, bytes.items, bytes.size, &result, error) &&
      (file = bytes_as_file(result.items, result.size)) < 0)
    (void)fail_memory(error);
  return file;
}
