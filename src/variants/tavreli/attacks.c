/* The attack tables, computed by the preprocessor. */
#include "variants/tavreli/attacks.h"

#include "variants/table_macros.h"

#define BIT(s) (UINT64_C(1) << (s))
#define FILE_OF(s) (FILE_A << (s) % 8 ^ BIT(s))
#define RANK_OF(s) (UINT64_C(0xFF) << (s) / 8 * 8 ^ BIT(s))
#define DIAGONAL_OF(s) (DIAGONAL_THROUGH(s) ^ BIT(s))
#define ANTIDIAGONAL_OF(s) (ANTIDIAGONAL_THROUGH(s) ^ BIT(s))

/* The squares of the same rank that are one file away, and two. */
#define NEAR(s) ((BIT(s) << 1 | BIT(s) >> 1) & RANK_OF(s))
#define FAR(s) ((BIT(s) << 2 | BIT(s) >> 2) & RANK_OF(s))
#define KNIGHT_FROM(s) (NEAR(s) << 16 | NEAR(s) >> 16 | FAR(s) << 8 | FAR(s) >> 8)
#define KING_FROM(s) (NEAR(s) | (NEAR(s) | BIT(s)) << 8 | (NEAR(s) | BIT(s)) >> 8)

#define MASKS(unused, s)                                                                           \
  {                                                                                                \
    FILE_OF(s), RANK_OF(s), DIAGONAL_OF(s), ANTIDIAGONAL_OF(s), FILE_OF(s) | RANK_OF(s),           \
        DIAGONAL_OF(s) | ANTIDIAGONAL_OF(s), KNIGHT_FROM(s), KING_FROM(s)                          \
  }

const SquareMasks tavreli_masks[SQUARES] = {SIXTY_FOUR(MASKS, 0, 0)};

/* Obstruction difference: the blockers above the slider, less the nearest one below it. */
#define ABOVE(rank, file) ((rank) & (0xFE << (file)))
#define NEAREST_BELOW(rank, file) (1 << (31 - __builtin_clz((rank) % (1 << (file)) | 1)))
#define SLIDE(rank, file)                                                                          \
  ((ABOVE(rank, file) ^ (ABOVE(rank, file) - NEAREST_BELOW(rank, file))) & (0xFF ^ 1 << (file)))
#define SLIDES(unused, inner)                                                                      \
  {                                                                                                \
    SLIDE(2 * (inner), 0), SLIDE(2 * (inner), 1), SLIDE(2 * (inner), 2), SLIDE(2 * (inner), 3),    \
        SLIDE(2 * (inner), 4), SLIDE(2 * (inner), 5), SLIDE(2 * (inner), 6), SLIDE(2 * (inner), 7) \
  }

const uint8_t tavreli_rank_attacks[64][MAX_SIDE] = {SIXTY_FOUR(SLIDES, 0, 0)};
