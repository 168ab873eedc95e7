/* Fixed and growing arrays. */
#pragma once

#include <stddef.h>

#include "stolb/base/error.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* For a large array that is read at random, and not yet touched: it then misses the TLB less. */
void prefer_huge_pages(void *memory, size_t bytes);

/* Makes room for `needed` items in the array whose pointer is stored at `address`. */
bool array_reserve(void *address, size_t *capacity, size_t needed, size_t item_size, Error *error);

/* Makes room for one more item in a struct that has `items`, `size` and `capacity`. */
#define array_grow(list, error)                                                                    \
  array_reserve(&(list)->items, &(list)->capacity, (list)->size + 1, sizeof *(list)->items, error)

/* Growing text. It has a zero byte after its end once anything has been added. */
typedef struct Buffer {
  char *items;
  size_t size, capacity;
} Buffer;

bool buffer_add(Buffer *buffer, const char *bytes, size_t size, Error *error);
