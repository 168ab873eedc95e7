/* Converting between UTF-8 and an encoding that the user has named. */
#pragma once

#include <stdio.h>

#include "stolb/base/array.h"

#define UTF8 "UTF-8"

/* Tells whether it is ASCII and one more character for each higher byte. Fails if it is unknown. */
bool encoding_is_one_byte(const char *name, bool *one_byte, Error *error);
/* Replaces the buffer's content. Half a character at the end is left out. */
bool recode(const char *from, const char *to, const char *bytes, size_t size, Buffer *result,
            Error *error);
/* The same for the rest of a stream. Gives a file with no name, or -1. */
int recode_stream(const char *from, const char *to, FILE *in, Error *error);
