/* Converting between UTF-8 and the encodings of files. */
#pragma once

#include <iconv.h>

#include "stolb/base/array.h"

/* An encoding other than UTF-8. It has no name until it is opened. */
typedef struct Encoding {
  char *name;
  iconv_t decoder, encoder;
  int unit; /* bytes in a code unit */
  bool big_endian;
} Encoding;

bool encoding_open(Encoding *encoding, const char *name, Error *error);
void encoding_close(Encoding *encoding);
/* Replaces the buffer's content. Both fail, as malformed, if a character cannot be converted. */
bool encoding_decode(Encoding *encoding, const char *bytes, size_t size, Buffer *text,
                     Error *error);
bool encoding_encode(Encoding *encoding, const char *text, size_t size, Buffer *bytes,
                     Error *error);
