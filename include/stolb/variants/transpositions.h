/* The transposition table of an alpha-beta search. Threads share it without locks: a slot's key is
   stored mixed with its data, so a slot that two of them wrote at once is simply not found. */
#pragma once

#include <stdatomic.h>
#include <string.h>

#include "stolb/variants/values.h"

typedef enum Bound { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_EXACT } Bound;

/* What an earlier search found out about a position. */
typedef struct Transposition {
  int16_t score, static_score;
  uint32_t from : 6, to : 6, count : 6; /* the best step, or a pass */
  uint32_t depth : 7, bound : 2, age : 5;
} Transposition;

_Static_assert(sizeof(Transposition) == sizeof(uint64_t), "one word holds it");

typedef struct TranspositionSlot {
  _Atomic uint64_t check, data;
} TranspositionSlot;

/* A position may stand in the slot that its key names, or in that slot's neighbour. */
typedef struct Transpositions {
  TranspositionSlot *slots;
  size_t size;  /* a power of two */
  unsigned age; /* counts the searches, so that what earlier ones left is replaced first */
  /* The moves that threads are searching now, by their keys. NULL if there is one thread. */
  _Atomic uint64_t *busy;
} Transpositions;

enum { BUSY_SLOTS = 1 << 10 };

static inline bool transpositions_is_busy(const Transpositions *table, uint64_t key) {
  return table->busy &&
         atomic_load_explicit(&table->busy[key % BUSY_SLOTS], memory_order_relaxed) == key;
}

static inline void transpositions_set_busy(const Transpositions *table, uint64_t key, bool busy) {
  if (table->busy)
    atomic_store_explicit(&table->busy[key % BUSY_SLOTS], busy ? key : 0, memory_order_relaxed);
}

static inline Step transposition_step(Transposition entry) {
  return (Step){entry.from, entry.to, entry.count};
}

static inline TranspositionSlot *transposition_slot(const Transpositions *table, uint64_t key) {
  return &table->slots[key & (table->size - 1)];
}

/* Returns the key of the position that the slot holds. */
static inline uint64_t transposition_read(TranspositionSlot *slot, Transposition *entry) {
  uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
  memcpy(entry, &data, sizeof data);
  return data ^ atomic_load_explicit(&slot->check, memory_order_relaxed);
}

/* If the position is not there, the entry is zero. */
static inline bool transposition_find(const Transpositions *table, uint64_t key,
                                      Transposition *entry) {
  if (transposition_read(transposition_slot(table, key), entry) == key ||
      transposition_read(transposition_slot(table, key ^ 1), entry) == key)
    return true;
  *entry = (Transposition){0};
  return false;
}

static inline int transposition_worth(const Transpositions *table, Transposition entry) {
  return entry.depth - 4 * (int)((table->age - entry.age) % 32);
}

/* A position's own entry gives way unless it is much deeper. */
static inline void transposition_store(const Transpositions *table, uint64_t key,
                                       Transposition entry) {
  TranspositionSlot *slot = transposition_slot(table, key),
                    *neighbour = transposition_slot(table, key ^ 1);
  Transposition old, other;
  bool is_own = transposition_read(slot, &old) == key,
       other_is_own = transposition_read(neighbour, &other) == key;
  if (other_is_own ||
      (!is_own && transposition_worth(table, other) < transposition_worth(table, old)))
    slot = neighbour, old = other;
  if ((is_own || other_is_own) && entry.bound != BOUND_EXACT &&
      transposition_worth(table, old) > entry.depth + 3)
    return;
  uint64_t data;
  entry.age = table->age & 31;
  memcpy(&data, &entry, sizeof data);
  atomic_store_explicit(&slot->data, data, memory_order_relaxed);
  atomic_store_explicit(&slot->check, key ^ data, memory_order_relaxed);
}
