/* The bytes of open files. Reading them never moves a file's position. */
#pragma once

#include "stolb/record/lines.h"

#define WHOLE_FILE ((Span){0, -1})

/* Those that can fail leave the cause in errno. */
bool bytes_write(int file, const char *bytes, size_t size);
bool bytes_copy(int from, Span span, int to);
/* A file with no name that holds them, or -1. */
int bytes_as_file(const char *bytes, size_t size);
/* Closes it unless it is -1, which it then becomes. */
void file_close(int *file);
int64_t file_size(int file);
/* How many bytes from the start of `other` the file has from this offset on. */
int64_t bytes_in_common(int file, int64_t offset, int other);

/* Tells one content from another. It is 0 if the file cannot be read. */
uint64_t file_fingerprint(int file, Span span);
uint64_t fingerprint_with(uint64_t fingerprint, const char *bytes, size_t size);
