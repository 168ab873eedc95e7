/* Towers of checkers. */
#pragma once

#include "stolb/variants/values.h"

enum { MAX_CHECKERS = MAX_PIECES };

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

/* One bit, at twice its depth, for each checker that is not the owner's. */
static inline Stack tower_prisoner_bits(Tower tower) {
  const Stack low_bits = ~(Stack)0 / 3;
  Stack differences = tower.stack ^ (low_bits * (unsigned)tower_owner(tower));
  return tower_top((Tower){(differences | differences >> 1) & low_bits, 0}, tower.height).stack;
}

static inline int tower_prisoners(Tower tower) {
  Stack bits = tower_prisoner_bits(tower);
  return bits_count((uint64_t)bits | (uint64_t)(bits >> 64) << 1);
}

/* The owner's checkers that have no other colour above them. */
static inline int tower_free(Tower tower) {
  Stack bits = tower_prisoner_bits(tower);
  if (!bits) return tower.height;
  return ((uint64_t)bits ? bits_first((uint64_t)bits) : 64 + bits_first((uint64_t)(bits >> 64))) /
         2;
}
