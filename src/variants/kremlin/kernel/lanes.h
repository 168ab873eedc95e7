/* A vector of bitboards, as wide as the compiler's flags allow. */
#pragma once

#include "stolb/base/machine.h"
#include "variants/bitboard.h"

#define LANES (VECTOR_BYTES / 8)

typedef uint64_t Lanes __attribute__((vector_size(VECTOR_BYTES)));

ALWAYS_INLINE Lanes lanes_load(const uint64_t *column) {
  Lanes lanes;
  memcpy(&lanes, column, sizeof lanes);
  return lanes;
}

ALWAYS_INLINE void lanes_store(uint64_t *column, Lanes lanes) {
  memcpy(column, &lanes, sizeof lanes);
}

ALWAYS_INLINE Lanes lanes_all(uint64_t value) { return (Lanes){0} + value; }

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

/* These two are as bitboard_steps and bitboard_slides. */
ALWAYS_INLINE Lanes lanes_steps(Lanes set, const Direction *directions, unsigned chosen) {
  Lanes reached = {0};
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++)
    if (bits_have(chosen, i)) reached |= lanes_step(set, directions[i]);
  return reached;
}

ALWAYS_INLINE Lanes lanes_slides(Lanes set, Lanes empty, int first) {
  Lanes reached = {0};
  UNROLL
  for (int i = first; i < first + 4; i++) reached |= lanes_slide(set, empty, DIRECTIONS[i]);
  return reached;
}
