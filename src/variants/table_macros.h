/* For tables that the preprocessor computes. */
#pragma once

#include <stdint.h>

/* These list F(a, n), F(a, n + 1), and so on. */
#define EIGHT(F, a, n)                                                                             \
  F(a, n), F(a, (n) + 1), F(a, (n) + 2), F(a, (n) + 3), F(a, (n) + 4), F(a, (n) + 5),              \
      F(a, (n) + 6), F(a, (n) + 7)
#define SIXTY_FOUR(F, a, n)                                                                        \
  EIGHT(F, a, n), EIGHT(F, a, (n) + 8), EIGHT(F, a, (n) + 16), EIGHT(F, a, (n) + 24),              \
      EIGHT(F, a, (n) + 32), EIGHT(F, a, (n) + 40), EIGHT(F, a, (n) + 48), EIGHT(F, a, (n) + 56)

/* Moves a set up by so many ranks, or down if that is below 0. */
#define RAISED(set, ranks) ((set) << 8 * ((ranks) > 0) * (ranks) >> -8 * ((ranks) < 0) * (ranks))
#define DIAGONAL_THROUGH(s) RAISED(UINT64_C(0x8040201008040201), (s) / 8 - (s) % 8)
#define ANTIDIAGONAL_THROUGH(s) RAISED(UINT64_C(0x0102040810204080), (s) / 8 + (s) % 8 - 7)
