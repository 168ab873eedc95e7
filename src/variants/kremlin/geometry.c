/* The preprocessor computes the tables. */
#include "variants/kremlin/geometry.h"

#include "variants/table_macros.h"

#define BY_FILE(F) F(0), F(1), F(2), F(3), F(4), F(5), F(6), F(7)

#define SIZE(n) ((n) < 0 ? -(n) : (n))

/* These take how far a square is to the right, and how far up. */
#define DIRECTION_TO(x, y)                                                                         \
  ((x) == 0      ? (y) > 0   ? 0                                                                   \
                   : (y) < 0 ? 2                                                                   \
                             : NO_DIRECTION                                                        \
   : (y) == 0    ? (x) > 0 ? 1 : 3                                                                 \
   : (x) == (y)  ? (x) > 0 ? 4 : 6                                                                 \
   : (x) == -(y) ? (x) > 0 ? 5 : 7                                                                 \
                 : NO_DIRECTION)
#define DISTANCE_TO(x, y) ((x) == 0 ? SIZE(y) : (y) == 0 || (x) * (x) == (y) * (y) ? SIZE(x) : 0)
#define RELATION_TO(x, y)                                                                          \
  (DISTANCE_TO(x, y) == 1 ? DIRECTION_TO(x, y)                                                     \
   : DISTANCE_TO(x, y)    ? (x) * (y) ? FAR_DIAGONAL : FAR_STRAIGHT                                \
   : SIZE((x) * (y)) == 2 ? KNIGHT_JUMP                                                            \
                          : UNRELATED)

#define RELATION_AT(file, n) RELATION_TO((n) % 8 - (file), (n) / 8 - 7)
#define DIRECTION_AT(file, n) DIRECTION_TO((n) % 8 - (file), (n) / 8 - 7)
#define DISTANCE_AT(file, n) DISTANCE_TO((n) % 8 - (file), (n) / 8 - 7)
#define MAP(F, file) SIXTY_FOUR(F, file, 0), SIXTY_FOUR(F, file, 64)
#define MAPS(file) MAP(RELATION_AT, file), MAP(DIRECTION_AT, file), MAP(DISTANCE_AT, file)

const uint8_t kremlin_maps[MAX_SIDE * MAPS_SIZE] = {BY_FILE(MAPS)};

#define DIAGONALS(unused, s)                                                                       \
  { DIAGONAL_THROUGH(s), ANTIDIAGONAL_THROUGH(s) }

const Bitboard kremlin_diagonals[SQUARES][2] = {SIXTY_FOUR(DIAGONALS, 0, 0)};

#define RUNS(place, line)                                                                          \
  (uint32_t)(__builtin_ctz(~((line) >> (place) >> 1)) |                                            \
             __builtin_clz(~((unsigned)(line) << (31 - (place)) << 1)) << 16)
#define RUNS_AT(place)                                                                             \
  {                                                                                                \
    SIXTY_FOUR(RUNS, place, 0), SIXTY_FOUR(RUNS, place, 64), SIXTY_FOUR(RUNS, place, 128),         \
        SIXTY_FOUR(RUNS, place, 192)                                                               \
  }

const uint32_t kremlin_runs[MAX_SIDE][256] = {BY_FILE(RUNS_AT)};
