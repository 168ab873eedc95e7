/* A vector of bitboards, as wide as the compiler's flags allow. Only this file knows the CPU. */
#pragma once

#include <string.h>

#include "stolb/base/bitboard.h"

#if defined(__AVX512VPOPCNTDQ__)
#include <immintrin.h>
#define LANES 8
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 4
#else
#define LANES 2
#endif

typedef uint64_t Lanes __attribute__((vector_size(8 * LANES)));

/* A popcount has two stages, because without vpopcntq the second is the dearer. The first may
   leave a count in each byte, so add up at most 31 of those before adding the bytes. */
#if LANES == 8
ALWAYS_INLINE Lanes lanes_popcount_bytes(Lanes bits) {
  return (Lanes)_mm512_popcnt_epi64((__m512i)bits);
}
ALWAYS_INLINE Lanes lanes_add_bytes(Lanes counts) { return counts; }
ALWAYS_INLINE bool lanes_any(Lanes bits) {
  return _mm512_test_epi64_mask((__m512i)bits, (__m512i)bits);
}
#elif LANES == 4
ALWAYS_INLINE Lanes lanes_popcount_bytes(Lanes bits) {
  const __m256i table =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const uint64_t nibbles = UINT64_C(0x0F0F0F0F0F0F0F0F);
  return (Lanes)_mm256_shuffle_epi8(table, (__m256i)(bits & nibbles)) +
         (Lanes)_mm256_shuffle_epi8(table, (__m256i)(bits >> 4 & nibbles));
}
ALWAYS_INLINE Lanes lanes_add_bytes(Lanes counts) {
  return (Lanes)_mm256_sad_epu8((__m256i)counts, _mm256_setzero_si256());
}
ALWAYS_INLINE bool lanes_any(Lanes bits) {
  return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
}
#else
ALWAYS_INLINE Lanes lanes_popcount_bytes(Lanes bits) {
  bits -= bits >> 1 & UINT64_C(0x5555555555555555);
  bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
  return (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
}
ALWAYS_INLINE Lanes lanes_add_bytes(Lanes counts) {
  counts = (counts & UINT64_C(0x00FF00FF00FF00FF)) + (counts >> 8 & UINT64_C(0x00FF00FF00FF00FF));
  counts += counts >> 16;
  return (counts + (counts >> 32)) & 0xFFFF;
}
ALWAYS_INLINE bool lanes_any(Lanes bits) { return bits[0] | bits[1]; }
#endif

ALWAYS_INLINE Lanes lanes_load(const uint64_t *column) {
  Lanes lanes;
  memcpy(&lanes, column, sizeof lanes);
  return lanes;
}

ALWAYS_INLINE void lanes_store(uint64_t *column, Lanes lanes) {
  memcpy(column, &lanes, sizeof lanes);
}

ALWAYS_INLINE Lanes lanes_all(uint64_t value) { return (Lanes){0} + value; }

ALWAYS_INLINE uint64_t lanes_sum(Lanes lanes) {
  uint64_t sum = 0;
  for (int i = 0; i < LANES; i++) sum += lanes[i];
  return sum;
}

ALWAYS_INLINE Lanes lanes_shift(Lanes set, int shift) {
  return shift > 0 ? set << shift : set >> -shift;
}

ALWAYS_INLINE Lanes lanes_step(Lanes set, Direction direction) {
  return lanes_shift(set, direction.shift) & direction.arrivals;
}

/* A Kogge-Stone fill, up to and including the first obstacle. */
ALWAYS_INLINE Lanes lanes_slide(Lanes set, Lanes empty, Direction direction) {
  Lanes free = empty & direction.arrivals;
  UNROLL
  for (int reach = 1; reach <= 4; reach *= 2) {
    set |= free & lanes_shift(set, reach * direction.shift);
    free &= lanes_shift(free, reach * direction.shift);
  }
  return lanes_step(set, direction);
}

/* Bit-sliced numbers from 0 to 7, one on each square. */
typedef struct BitSlices {
  Lanes bit[3];
} BitSlices;

/* Adds square by square, and returns the squares that carry into a fourth bit. */
ALWAYS_INLINE Lanes slices_add(BitSlices *sum, BitSlices term) {
  Lanes carry = {0};
  UNROLL
  for (int i = 0; i < 3; i++) {
    Lanes a = sum->bit[i], b = term.bit[i];
    sum->bit[i] = a ^ b ^ carry;
    carry = (a & b) | (carry & (a | b));
  }
  return carry;
}

ALWAYS_INLINE void slices_increase(BitSlices *sum, Lanes set) {
  slices_add(sum, (BitSlices){{set}});
}

/* The sum of the numbers on a set of squares. */
ALWAYS_INLINE Lanes slices_on(const BitSlices *numbers, Lanes set) {
  return lanes_add_bytes(lanes_popcount_bytes(numbers->bit[0] & set) +
                         (lanes_popcount_bytes(numbers->bit[1] & set) << 1) +
                         (lanes_popcount_bytes(numbers->bit[2] & set) << 2));
}

/* The sum over all squares of the products. */
ALWAYS_INLINE Lanes slices_product(const BitSlices *a, const BitSlices *b) {
  return slices_on(a, b->bit[0]) + (slices_on(a, b->bit[1]) << 1) + (slices_on(a, b->bit[2]) << 2);
}
