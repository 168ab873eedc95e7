/* Counts of moves. 64 bits overflow on small boards at modest depth. */
#pragma once

#include <stdbool.h>

__extension__ typedef unsigned __int128 Count;

#define COUNT_MAX (~(Count)0)

/* Adds `count * times` to the sum. False if that reaches 2^128. */
static inline bool count_add(Count *sum, Count count, Count times) {
  Count product;
  return !__builtin_mul_overflow(count, times, &product) &&
         !__builtin_add_overflow(*sum, product, sum);
}
