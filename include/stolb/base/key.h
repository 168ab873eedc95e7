/* Hash keys of 128 bits. */
#pragma once

#include <string.h>

#include "stolb/base/rng.h"

typedef struct Key {
  uint64_t low, high;
} Key;

static inline bool key_equal(Key a, Key b) { return a.low == b.low && a.high == b.high; }

/* A key that also covers this word. For a given word it is a bijection of keys, so no earlier word
   is forgotten. */
static inline Key key_with(Key key, uint64_t word) {
  uint64_t low = bits_mix(key.low ^ word);
  return (Key){bits_mix(key.high + word) + low, low};
}

/* The size is a multiple of a word's. */
static inline Key key_with_bytes(Key key, const void *bytes, size_t size) {
  for (uint64_t word, i = 0; i < size; i += sizeof word) {
    memcpy(&word, (const char *)bytes + i, sizeof word);
    key = key_with(key, word);
  }
  return key;
}
