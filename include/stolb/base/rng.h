/* Seeded randomness that is the same on every machine: the SplitMix64 generator. */
#pragma once

#include "stolb/base/bits.h"
#include "stolb/base/count.h"

typedef struct Rng {
  uint64_t state;
} Rng;

/* A bijection in which every input bit affects every output bit. */
static inline uint64_t bits_mix(uint64_t bits) {
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

static inline uint64_t rng_next(Rng *rng) {
  return bits_mix(rng->state += UINT64_C(0x9E3779B97F4A7C15));
}

/* One of a seed's many unrelated streams. */
static inline Rng rng_stream(uint64_t seed, uint64_t number) {
  Rng rng = {seed};
  return (Rng){bits_mix(rng_next(&rng) + bits_mix(number))};
}

/* From 0 to bound - 1. The bias is below bound / 2^64. */
static inline uint64_t rng_below(Rng *rng, uint64_t bound) {
  return (uint64_t)((Count)rng_next(rng) * bound >> 64);
}

static inline int rng_int(Rng *rng, int bound) { return (int)rng_below(rng, (uint64_t)bound); }
static inline double rng_unit(Rng *rng) { return (double)(rng_next(rng) >> 11) * 0x1p-53; }

/* One of the set bits, of which there must be one. */
static inline int rng_bit(Rng *rng, uint64_t bits) {
  for (int skipped = rng_int(rng, bits_count(bits)); skipped > 0; skipped--) bits &= bits - 1;
  return bits_first(bits);
}
