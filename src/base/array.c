#include "stolb/base/array.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *allocate(size_t size, Error *error) {
  void *memory = calloc(size + !size, 1);
  if (!memory) (void)fail_memory(error);
  return memory;
}

char *text_start(const char *text, size_t length, Error *error) {
  char *copy = strndup(text, length);
  if (!copy) (void)fail_memory(error);
  return copy;
}

void free_pointer_at(const void *address) {
  void *memory;
  memcpy(&memory, address, sizeof memory);
  free(memory);
}

void prefer_huge_pages(void *memory, size_t bytes) {
  size_t offset = (uintptr_t)memory % (size_t)getpagesize();
  if (bytes >= HUGE_PAGE) madvise((char *)memory - offset, offset + bytes, MADV_HUGEPAGE);
}

bool array_reserve(void *address, size_t *capacity, size_t needed, size_t item_size, Error *error) {
  if (needed <= *capacity) return true;
  size_t grown = 2 * *capacity > needed ? 2 * *capacity : needed;
  void *items;
  memcpy(&items, address, sizeof items);
  items = reallocarray(items, grown, item_size);
  if (!items) return fail_memory(error);
  memcpy(address, &items, sizeof items);
  *capacity = grown;
  return true;
}

bool buffer_add(Buffer *buffer, const char *bytes, size_t size, Error *error) {
  if (!array_make_room(buffer, buffer->size + size + 1, error)) return false;
  *(char *)mempcpy(buffer->items + buffer->size, bytes, size) = '\0';
  buffer->size += size;
  return true;
}
