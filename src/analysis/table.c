#include "stolb/table.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "stolb/machine.h"
#include "stolb/rng.h"

/* The key is stored mixed with the count. If two threads write an entry at once, its words no
   longer give either key back, and it is simply not found. */
typedef struct Entry {
  _Atomic uint64_t check_low, check_high, count_low, count_high;
} Entry;

/* One cache line. The first entry keeps the larger count, which took more work. */
typedef struct Bucket {
  Entry entries[2];
} Bucket;

struct Table {
  Bucket *buckets;
  size_t size;
};

#define LOAD(word) atomic_load_explicit(&(word), memory_order_relaxed)
#define STORE(word, value) atomic_store_explicit(&(word), value, memory_order_relaxed)

Table *table_new(size_t megabytes, Error *error) {
  size_t bytes = megabytes << 20;
  if (megabytes > memory_size() >> 20) {
    error_set(error, ERROR_USAGE, "hash=%zu is more than this machine's %zu MB of memory",
              megabytes, memory_size() >> 20);
    return NULL;
  }
  Table *table = malloc(sizeof *table);
  void *memory = table
                     ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : MAP_FAILED;
  if (memory == MAP_FAILED) {
    free(table);
    error_set(error, ERROR_LIMIT, "out of memory for a table of %zu MB", megabytes);
    return NULL;
  }
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  *table = (Table){memory, bytes / sizeof(Bucket)};
  return table;
}

void table_free(Table *table) {
  if (table) munmap(table->buckets, table->size * sizeof(Bucket));
  free(table);
}

static Bucket *bucket_for(const Table *table, Key key) {
  return &table->buckets[(size_t)((Count)key.high * table->size >> 64)];
}

static Key seal(Key key, Count count) {
  uint64_t low = (uint64_t)count, high = bits_mix((uint64_t)(count >> 64));
  return (Key){key.low ^ bits_mix(low + high), key.high ^ bits_mix(high - low)};
}

static Count count_in(Entry *entry) {
  return (Count)LOAD(entry->count_high) << 64 | LOAD(entry->count_low);
}

void table_prefetch(const Table *table, Key key) { __builtin_prefetch(bucket_for(table, key)); }

bool table_find(const Table *table, Key key, Count *count) {
  Entry *entries = bucket_for(table, key)->entries;
  for (Entry *entry = entries; entry < entries + 2; entry++) {
    *count = count_in(entry);
    Key sealed = seal(key, *count);
    if (LOAD(entry->check_low) == sealed.low && LOAD(entry->check_high) == sealed.high) return true;
  }
  return false;
}

void table_store(Table *table, Key key, Count count) {
  Entry *entry = bucket_for(table, key)->entries;
  if (count >= count_in(entry)) {
    STORE(entry[1].check_low, LOAD(entry->check_low));
    STORE(entry[1].check_high, LOAD(entry->check_high));
    STORE(entry[1].count_low, LOAD(entry->count_low));
    STORE(entry[1].count_high, LOAD(entry->count_high));
  } else {
    entry++;
  }
  Key sealed = seal(key, count);
  STORE(entry->check_low, sealed.low);
  STORE(entry->check_high, sealed.high);
  STORE(entry->count_low, (uint64_t)count);
  STORE(entry->count_high, (uint64_t)(count >> 64));
}
