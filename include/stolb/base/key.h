/* Hash keys of 128 bits. */
#pragma once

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
