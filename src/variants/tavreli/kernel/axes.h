/* The attacks of a whole set of sliders at once: a Kogge-Stone fill with one axis in each vector
   lane. The axes are the file, the rank and the two diagonals. */
#pragma once

#include "variants/bitboard.h"

typedef uint64_t Axes __attribute__((vector_size(4 * sizeof(uint64_t))));

/* Towards higher squares and lower ones, up to and including the first obstacle. */
typedef struct Rays {
  Axes up, down;
} Rays;

ALWAYS_INLINE Rays rays_from(Bitboard straight, Bitboard oblique, Bitboard empty) {
  const Axes shifts = {8, 1, 9, 7};
  const Axes up_arrivals = {EVERY_SQUARE, ~FILE_A, ~FILE_A, ~FILE_H};
  const Axes down_arrivals = {EVERY_SQUARE, ~FILE_H, ~FILE_H, ~FILE_A};
  Axes up = {straight, straight, oblique, oblique}, down = up;
  Axes up_free = up_arrivals & empty, down_free = down_arrivals & empty;
  UNROLL
  for (int doubling = 0; doubling < 3; doubling++) {
    up |= up_free & up << (shifts << doubling);
    down |= down_free & down >> (shifts << doubling);
    up_free &= up_free << (shifts << doubling);
    down_free &= down_free >> (shifts << doubling);
  }
  return (Rays){up << shifts & up_arrivals, down >> shifts & down_arrivals};
}

ALWAYS_INLINE Bitboard rays_straight(const Rays *rays) {
  Axes both = rays->up | rays->down;
  return both[0] | both[1];
}

ALWAYS_INLINE Bitboard rays_oblique(const Rays *rays) {
  Axes both = rays->up | rays->down;
  return both[2] | both[3];
}

ALWAYS_INLINE Bitboard rays_squares(const Rays *rays) {
  return rays_straight(rays) | rays_oblique(rays);
}

/* Where two sets' rays meet head on: the open lines between them, and any lone obstacle. */
ALWAYS_INLINE Bitboard rays_meeting(const Rays *a, const Rays *b) {
  return rays_squares(&(Rays){a->up & b->down, a->down & b->up});
}
