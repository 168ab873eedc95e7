#include "stolb/array.h"

#include <stdlib.h>
#include <string.h>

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
