/* The attack tables, computed by the preprocessor. */
#include "variants/tavreli/attacks.h"

#define EIGHT(F, n)                                                                                \
  F(n), F((n) + 1), F((n) + 2), F((n) + 3), F((n) + 4), F((n) + 5), F((n) + 6), F((n) + 7)
#define SIXTY_FOUR(F)                                                                              \
  EIGHT(F, 0), EIGHT(F, 8), EIGHT(F, 16), EIGHT(F, 24), EIGHT(F, 32), EIGHT(F, 40), EIGHT(F, 48),  \
      EIGHT(F, 56)

#define BIT(s) (UINT64_C(1) << (s))
/* Moves a set up by so many ranks, or down if that is below 0. */
#define RAISED(set, ranks) ((set) << 8 * ((ranks) > 0) * (ranks) >> -8 * ((ranks) < 0) * (ranks))

#define FILE_OF(s) (FILE_A << (s) % 8 ^ BIT(s))
#define RANK_OF(s) (UINT64_C(0xFF) << (s) / 8 * 8 ^ BIT(s))
#define DIAGONAL_OF(s) (RAISED(UINT64_C(0x8040201008040201), (s) / 8 - (s) % 8) ^ BIT(s))
#define ANTIDIAGONAL_OF(s) (RAISED(UINT64_C(0x0102040810204080), (s) / 8 + (s) % 8 - 7) ^ BIT(s))

/* The squares of the same rank that are one file away, and two. */
#define NEAR(s) ((BIT(s) << 1 | BIT(s) >> 1) & RANK_OF(s))
#define FAR(s) ((BIT(s) << 2 | BIT(s) >> 2) & RANK_OF(s))
#define KNIGHT_FROM(s) (NEAR(s) << 16 | NEAR(s) >> 16 | FAR(s) << 8 | FAR(s) >> 8)
#define KING_FROM(s) (NEAR(s) | (NEAR(s) | BIT(s)) << 8 | (NEAR(s) | BIT(s)) >> 8)

#define MASKS(s)                                                                                   \
  {                                                                                                \
    FILE_OF(s), RANK_OF(s), DIAGONAL_OF(s), ANTIDIAGONAL_OF(s), FILE_OF(s) | RANK_OF(s),           \
        DIAGONAL_OF(s) | ANTIDIAGONAL_OF(s), KNIGHT_FROM(s), KING_FROM(s)                          \
  }

const SquareMasks tavreli_masks[SQUARES] = {SIXTY_FOUR(MASKS)};

/* Obstruction difference: the blockers above the slider, less the nearest one below it. */
#define ABOVE(rank, file) ((rank) & (0xFE << (file)))
#define NEAREST_BELOW(rank, file) (1 << (31 - __builtin_clz((rank) % (1 << (file)) | 1)))
#define SLIDE(rank, file)                                                                          \
  ((ABOVE(rank, file) ^ (ABOVE(rank, file) - NEAREST_BELOW(rank, file))) & (0xFF ^ 1 << (file)))
#define SLIDES(inner)                                                                              \
  {                                                                                                \
    SLIDE(2 * (inner), 0), SLIDE(2 * (inner), 1), SLIDE(2 * (inner), 2), SLIDE(2 * (inner), 3),    \
        SLIDE(2 * (inner), 4), SLIDE(2 * (inner), 5), SLIDE(2 * (inner), 6), SLIDE(2 * (inner), 7) \
  }

const uint8_t tavreli_rank_attacks[64][MAX_SIDE] = {SIXTY_FOUR(SLIDES)};
