#include "stolb/io/bytes.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stolb/base/rng.h"

enum { BLOCK = 1 << 15 };

bool bytes_write(int file, const char *bytes, size_t size) {
  for (ssize_t written; size > 0; bytes += written, size -= (size_t)written)
    if ((written = write(file, bytes, size)) < 0) return false;
  return true;
}

/* Takes a block off the span. Returns 0 at its end, and -1 if the file ends before it does. */
static ssize_t read_block(int file, Span *span, char block[BLOCK]) {
  int64_t left = span->end < 0 ? BLOCK : span->end - span->start;
  ssize_t size = pread(file, block, (size_t)(left < BLOCK ? left : BLOCK), span->start);
  if (size > 0) span->start += size;
  if (size != 0 || span->start >= span->end) return size;
  errno = ENODATA;
  return -1;
}

bool bytes_copy(int from, Span span, int to) {
  char block[BLOCK];
  ssize_t size;
  while ((size = read_block(from, &span, block)) > 0)
    if (!bytes_write(to, block, (size_t)size)) return false;
  return size == 0;
}

void file_close(int *file) {
  if (*file >= 0) close(*file);
  *file = -1;
}

int bytes_as_file(const char *bytes, size_t size) {
  int file = memfd_create("stolb", MFD_CLOEXEC);
  if (file >= 0 && !bytes_write(file, bytes, size)) file_close(&file);
  return file;
}

int64_t file_size(int file) {
  struct stat status;
  return fstat(file, &status) == 0 ? status.st_size : 0;
}

int64_t bytes_in_common(int file, int64_t offset, int other) {
  char ours[BLOCK], theirs[BLOCK];
  for (int64_t common = 0;; common += BLOCK) {
    ssize_t size = pread(other, theirs, BLOCK, common), same = 0;
    if (size > 0) size = pread(file, ours, (size_t)size, offset + common);
    while (same < size && ours[same] == theirs[same]) same++;
    if (same < BLOCK) return common + same;
  }
}

uint64_t fingerprint_with(uint64_t fingerprint, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) fingerprint = bits_mix(fingerprint + (unsigned char)bytes[i]);
  return fingerprint;
}

uint64_t file_fingerprint(int file, Span span) {
  char block[BLOCK];
  uint64_t fingerprint = 0;
  ssize_t size;
  while ((size = read_block(file, &span, block)) > 0)
    fingerprint = fingerprint_with(fingerprint, block, (size_t)size);
  return size == 0 ? fingerprint : 0;
}
