/* Memory: blocks, growing arrays, and freeing them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "stolb/base/error.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Zeroed memory, or a copy of a text's first bytes or of all, for the caller to free. NULL after an
   error. Unlike malloc's, clang-tidy does not take these for a leak in a SCOPED variable. */
void *allocate(size_t size, Error *error);
char *text_start(const char *text, size_t length, Error *error);
#define text_copy(text, error) text_start(text, SIZE_MAX, error)

/* Before a local variable: the function gets its address when its scope ends. A Lua error would
   jump past that, so the binding has boxes instead. */
#define CLOSED_BY(function) __attribute__((cleanup(function)))
/* Frees a pointer, or the one that a struct starts with, as a LIST does. */
#define SCOPED CLOSED_BY(free_pointer_at)
void free_pointer_at(const void *address);

enum { HUGE_PAGE = 2 << 20 };

/* For a large array that is read at random, and not yet touched: it then misses the TLB less. */
void prefer_huge_pages(void *memory, size_t bytes);

/* A growing array. Start it zeroed. */
#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    size_t size, capacity;                                                                         \
  }

/* Makes room for `needed` items in the array whose pointer is stored at `address`. */
bool array_reserve(void *address, size_t *capacity, size_t needed, size_t item_size, Error *error);

/* These take a struct that has `items`, `size` and `capacity`. */
// NOLINTBEGIN(bugprone-sizeof-expression,bugprone-macro-parentheses): items may be pointers.
#define FOR_EACH(item, list)                                                                       \
  for (__typeof__((list)->items + 0) item = (list)->items; item < (list)->items + (list)->size;    \
       item++)
#define array_make_room(list, needed, error)                                                       \
  array_reserve(&(list)->items, &(list)->capacity, needed, sizeof((list)->items[0]), error)
// NOLINTEND(bugprone-sizeof-expression,bugprone-macro-parentheses)
#define array_grow(list, error) array_make_room(list, (list)->size + 1, error)
#define array_add(list, item, error)                                                               \
  (array_grow(list, error) && ((list)->items[(list)->size++] = (item), true))

/* Growing text. It has a zero byte after its end once anything has been added. */
typedef LIST(char) Buffer;

bool buffer_add(Buffer *buffer, const char *bytes, size_t size, Error *error);
