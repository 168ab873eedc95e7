#include "stolb/base/table.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "stolb/base/array.h"
#include "stolb/base/machine.h"

/* The key is stored mixed with the count. If two threads write an entry at once, its words no
   longer give either key back, and it is simply not found. */
typedef struct Entry {
  _Atomic uint64_t check_low, check_high, count_low, count_high;
} Entry;

/* One cache line. The first entry keeps the larger count, which took more work. */
typedef struct Bucket {
  Entry entries[2];
} Bucket;

/* Touching memory costs more than most counts do, so a table starts small, and doubles the part in
   use as it fills. */
struct Table {
  Bucket *buckets;
  size_t size;
  _Atomic size_t span;   /* a power of two: the buckets in use, or more than all of them */
  _Atomic size_t stores; /* an estimate, from one key in SAMPLING */
};

enum { FIRST_SPAN = (1 << 20) / sizeof(Bucket), SAMPLING = 256 };

#define LOAD(word) atomic_load_explicit(&(word), memory_order_relaxed)
#define STORE(word, value) atomic_store_explicit(&(word), value, memory_order_relaxed)

Table *table_new(size_t megabytes, Error *error) {
  size_t bytes = megabytes << 20;
  if (megabytes > memory_size() >> 20) {
    error_set(error, ERROR_USAGE, "hash=%zu is more than this machine's %zu MB of memory",
              megabytes, memory_size() >> 20);
    return NULL;
  }
  Table *table = allocate(sizeof *table, error);
  if (!table) return NULL;
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    free(table);
    error_set(error, ERROR_LIMIT, "out of memory for a table of %zu MB", megabytes);
    return NULL;
  }
  prefer_huge_pages(memory, bytes);
  *table = (Table){.buckets = memory, .size = bytes / sizeof(Bucket), .span = FIRST_SPAN};
  return table;
}

void table_free(Table *table) {
  if (table) munmap(table->buckets, table->size * sizeof(Bucket));
  free(table);
}

static Bucket *bucket_for(Table *table, Key key) {
  size_t span = LOAD(table->span), index = key.high & (span - 1);
  return &table->buckets[index < table->size ? index : index - span / 2];
}

/* Mixes a key with its count. Sealing the result again gives the key back. */
static Key seal(Key key, Count count) {
  uint64_t low = (uint64_t)count, high = bits_mix((uint64_t)(count >> 64));
  return (Key){key.low ^ bits_mix(low + high), key.high ^ bits_mix(high - low)};
}

static Count count_in(Entry *entry) {
  return (Count)LOAD(entry->count_high) << 64 | LOAD(entry->count_low);
}

void table_prefetch(Table *table, Key key) { __builtin_prefetch(bucket_for(table, key)); }

bool table_find(Table *table, Key key, Count *count) {
  Entry *entries = bucket_for(table, key)->entries;
  for (Entry *entry = entries; entry < entries + 2; entry++) {
    *count = count_in(entry);
    Key sealed = seal(key, *count);
    if (LOAD(entry->check_low) == sealed.low && LOAD(entry->check_high) == sealed.high) return true;
  }
  return false;
}

static void write_entry(Entry *entry, Key sealed, Count count) {
  STORE(entry->check_low, sealed.low);
  STORE(entry->check_high, sealed.high);
  STORE(entry->count_low, (uint64_t)count);
  STORE(entry->count_high, (uint64_t)(count >> 64));
}

static Key check_in(Entry *entry) { return (Key){LOAD(entry->check_low), LOAD(entry->check_high)}; }

static void put(Bucket *bucket, Key key, Count count) {
  Entry *first = bucket->entries;
  bool larger = count >= count_in(first);
  if (larger) write_entry(first + 1, check_in(first), count_in(first));
  write_entry(larger ? first : first + 1, seal(key, count), count);
}

/* Other threads go on meanwhile. At worst they miss an entry that has not moved yet. */
static void grow(Table *table, size_t span) {
  if (!atomic_compare_exchange_strong(&table->span, &span, 2 * span)) return;
  for (Bucket *bucket = table->buckets; bucket < table->buckets + span; bucket++)
    for (Entry *entry = bucket->entries; entry < bucket->entries + 2; entry++) {
      Count count = count_in(entry);
      Key key = seal(check_in(entry), count);
      if (!LOAD(entry->check_low) || bucket_for(table, key) == bucket) continue;
      put(bucket_for(table, key), key, count);
      write_entry(entry, (Key){0}, 0);
    }
}

void table_store(Table *table, Key key, Count count) {
  put(bucket_for(table, key), key, count);
  size_t span = LOAD(table->span);
  if (key.low % SAMPLING == 0 && span < table->size &&
      atomic_fetch_add(&table->stores, SAMPLING) > span)
    grow(table, span);
}
