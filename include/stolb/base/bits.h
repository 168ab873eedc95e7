/* Small numbers, and small sets as the bits of a word. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }

static inline bool bits_have(uint64_t bits, int index) { return (bits >> index) & 1; }
static inline bool bits_several(uint64_t bits) { return (bits & (bits - 1)) != 0; }
static inline int bits_count(uint64_t bits) { return __builtin_popcountll(bits); }
static inline int bits_first(uint64_t bits) { return __builtin_ctzll(bits); }

/* Runs the body with `index` set to each bit of `bits`, lowest first. */
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is a name being declared.
#define FOR_EACH_BIT(index, bits)                                                                  \
  for (uint64_t index##_left = (bits); index##_left; index##_left = 0)                             \
    for (int index; index##_left && (index = bits_first(index##_left), 1);                         \
         index##_left &= index##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

#define UNROLL _Pragma("GCC unroll 8")
#define ALWAYS_INLINE static inline __attribute__((always_inline))
