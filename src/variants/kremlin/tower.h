/* Towers of checkers. */
#pragma once

#include "stolb/variants/values.h"
#include "variants/bitboard.h"

enum { MAX_CHECKERS = 64 };

/* Two bits a checker, the top one lowest. Bits past the tower's height are zero. */
__extension__ typedef unsigned __int128 Stack;

typedef struct Tower {
  Stack stack;
  int height;
} Tower;

/* The colour `depth` checkers below the top. */
static inline int tower_colour(Tower tower, int depth) {
  return (int)(tower.stack >> 2 * depth) & 3;
}
static inline int tower_owner(Tower tower) { return tower_colour(tower, 0); }
static inline Tower tower_of(Colour colour) { return (Tower){(Stack)colour, 1}; }

/* Shifts are done in two halves here: one of 128 bits, for 64 checkers, is undefined. */
static inline Tower tower_top(Tower tower, int count) {
  return (Tower){tower.stack & (((Stack)1 << count << count) - 1), count};
}

/* What stays when the top `count` checkers leave. */
static inline Tower tower_rest(Tower tower, int count) {
  return (Tower){tower.stack >> count >> count, tower.height - count};
}

static inline Tower tower_cover(Tower bottom, Tower top) {
  return (Tower){bottom.stack << top.height << top.height | top.stack, bottom.height + top.height};
}

/* How many checkers of each colour it has. */
static inline void tower_counts(Tower tower, int counts[COLOURS]) {
  const uint64_t even = EVERY_SQUARE / 3;
  uint64_t upper = (uint64_t)tower.stack, lower = (uint64_t)(tower.stack >> 64);
  uint64_t ones = (upper & even) | (lower & even) << 1,
           twos = (upper >> 1 & even) | (lower & ~even);
  counts[WHITE] = tower.height - bits_count(ones | twos);
  counts[RED] = bits_count(ones & ~twos);
  counts[BLACK] = bits_count(twos & ~ones);
  counts[GREEN] = bits_count(ones & twos);
}

/* Two bits a checker, which are 0 for the owner's. Those past the height mean nothing. */
static inline Stack tower_differences(Tower tower) {
  uint64_t owners = EVERY_SQUARE / 3 * (unsigned)tower_owner(tower);
  return tower.stack ^ ((Stack)owners << 64 | owners);
}

static inline int tower_prisoners(Tower tower) {
  Stack differences = tower_top((Tower){tower_differences(tower), 0}, tower.height).stack;
  Stack bits = (differences | differences >> 1) & ~(Stack)0 / 3;
  return bits_count((uint64_t)bits | (uint64_t)(bits >> 64) << 1);
}

/* The owner's checkers that have no other colour above them. */
static inline int tower_free(Tower tower) {
  Stack bits = tower_differences(tower);
  int run = (uint64_t)bits ? bits_first((uint64_t)bits) / 2
            : bits         ? 32 + bits_first((uint64_t)(bits >> 64)) / 2
                           : MAX_CHECKERS;
  return run < tower.height ? run : tower.height;
}
