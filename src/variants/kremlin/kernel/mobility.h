/* Counting one side's moves in a vector of positions, without listing them.

   Within one direction the rays of different towers never overlap, so all the towers are filled at
   once and the bits counted.

   A lane may also stand for many positions: those that follow when an enemy part, already lifted,
   lands on any of its `landings`. Landing on a tower that is not the side's changes nothing for the
   side. Landing on an empty square casts a shadow over the rays through it, and gives or takes a
   pawn move. So the sum is the lifted position's count, times the landings, corrected for those. */
#pragma once

#include "stolb/variants/dice.h"
#include "variants/kremlin/kernel/lanes.h"

/* What the positions of a vector have in common. */
typedef struct MoveRules {
  Bitboard open;
  FaceSet faces;
  unsigned pawn_directions; /* none if no pawn is in play */
  bool stack;
} MoveRules;

/* Positions as one side sees them. */
typedef struct Occupancy {
  Lanes empty, enemy;
  Lanes quiet;        /* where a move may end without capturing */
  BitSlices landings; /* in how many ways the lifted part lands on each empty square */
} Occupancy;

/* What to work out. These are constants wherever the functions below are inlined. */
typedef struct CountFlags {
  bool shadows, captures;
} CountFlags;

typedef struct Mobility {
  Lanes moves, captures;
  Lanes moves_change, captures_change; /* summed over the landings, modulo 2^64 */
  Lanes reach[FACES];
} Mobility;

ALWAYS_INLINE Occupancy occupancy_of(const MoveRules *rules, Lanes own, Lanes occupied) {
  Lanes empty = rules->open & ~occupied;
  return (Occupancy){
      .empty = empty, .enemy = occupied & ~own, .quiet = rules->stack ? empty | own : empty};
}

/* For each empty square of a ray: how many of the ray's squares lie behind it. `capturing` gets the
   rays that end in a capture. */
ALWAYS_INLINE BitSlices ray_shadow(const Occupancy *occupancy, Lanes ray, int shift,
                                   Lanes *capturing) {
  Lanes one = ray & occupancy->empty & lanes_shift(ray, -shift);
  Lanes two = one & lanes_shift(one, -shift);
  Lanes three = two & lanes_shift(two, -shift);
  Lanes four = two & lanes_shift(two, -2 * shift);
  Lanes five = four & lanes_shift(four, -shift);
  Lanes six = four & lanes_shift(four, -2 * shift);
  *capturing = ray & occupancy->enemy;
  *capturing |= one & lanes_shift(*capturing, -shift);
  *capturing |= two & lanes_shift(*capturing, -2 * shift);
  *capturing |= four & lanes_shift(*capturing, -4 * shift);
  Lanes twos = two ^ four ^ six;
  return (BitSlices){{one ^ three ^ five ^ twos, twos, four}};
}

/* Adds the slides in the four directions from `first`, for the queen and for `face`. */
ALWAYS_INLINE void add_slides(Mobility *sum, const MoveRules *rules, const Occupancy *occupancy,
                              Lanes towers, int first, Face face, CountFlags flags) {
  bool queen = bits_have(rules->faces, QUEEN), other = bits_have(rules->faces, face);
  if (!queen && !other) return;
  Lanes moves = {0}, captures = {0}, reach = {0};
  BitSlices shadows[2] = {0}, exposed = {0};
  UNROLL
  for (int i = 0; i < 4; i++) {
    Direction direction = DIRECTIONS[first + i];
    Lanes ray =
        lanes_slide(towers, occupancy->empty, direction) & (occupancy->quiet | occupancy->enemy);
    reach |= ray;
    moves += lanes_popcount_bytes(ray);
    if (flags.captures) captures += lanes_popcount_bytes(ray & occupancy->enemy);
    if (!flags.shadows) continue;
    /* Opposite directions share a line of eight, so their shadows add up to 7 at most. */
    Lanes capturing;
    slices_add(&shadows[i % 2], ray_shadow(occupancy, ray, direction.shift, &capturing));
    if (flags.captures) slices_increase(&exposed, ray & ~capturing);
  }
  int doubled = queen && other;
  sum->reach[face] = reach;
  sum->reach[QUEEN] |= reach;
  sum->moves += lanes_add_bytes(moves) << doubled;
  if (flags.captures) sum->captures += lanes_add_bytes(captures) << doubled;
  if (!flags.shadows) return;
  Lanes eights = slices_add(&shadows[0], shadows[1]);
  Lanes lost = slices_product(&occupancy->landings, &shadows[0]) +
               (slices_on(&occupancy->landings, eights) << 3);
  sum->moves_change -= lost << doubled;
  if (flags.captures)
    sum->captures_change += slices_product(&occupancy->landings, &exposed) << doubled;
}

/* Adds the king's steps or the knight's jumps. A landing turns them into captures, and stops none.
 */
ALWAYS_INLINE void add_leaps(Mobility *sum, const MoveRules *rules, const Occupancy *occupancy,
                             Lanes towers, const Direction *leaps, Face face, CountFlags flags) {
  if (!bits_have(rules->faces, face)) return;
  Lanes moves = {0}, captures = {0};
  BitSlices exposed[2] = {0};
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++) {
    Lanes targets = lanes_step(towers, leaps[i]) & (occupancy->quiet | occupancy->enemy);
    sum->reach[face] |= targets;
    moves += lanes_popcount_bytes(targets);
    if (flags.captures) captures += lanes_popcount_bytes(targets & occupancy->enemy);
    if (flags.captures && flags.shadows) slices_increase(&exposed[i / 4], targets);
  }
  sum->moves += lanes_add_bytes(moves);
  if (flags.captures) sum->captures += lanes_add_bytes(captures);
  if (!flags.captures || !flags.shadows) return;
  Lanes eights = slices_add(&exposed[0], exposed[1]);
  sum->captures_change += slices_product(&occupancy->landings, &exposed[0]) +
                          (slices_on(&occupancy->landings, eights) << 3);
}

ALWAYS_INLINE void add_pawn(Mobility *sum, const MoveRules *rules, const Occupancy *occupancy,
                            Lanes towers, CountFlags flags) {
  Lanes steps = {0}, captures = {0}, blocked = {0}, exposed = {0};
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++) {
    if (!bits_have(rules->pawn_directions, i)) continue;
    Lanes near = lanes_step(towers, DIRECTIONS[i]);
    Lanes targets = near & (i < DIAGONAL ? occupancy->quiet : occupancy->enemy);
    sum->reach[PAWN] |= targets;
    *(i < DIAGONAL ? &steps : &captures) += lanes_popcount_bytes(targets);
    if (flags.shadows)
      *(i < DIAGONAL ? &blocked : &exposed) += slices_on(&occupancy->landings, near);
  }
  sum->moves += lanes_add_bytes(steps + captures);
  sum->moves_change += exposed - blocked;
  if (flags.captures) sum->captures += lanes_add_bytes(captures);
  sum->captures_change += exposed;
}

/* The moves of the given towers, each taken as one checker. */
ALWAYS_INLINE Mobility mobility_of(const MoveRules *rules, const Occupancy *occupancy, Lanes towers,
                                   CountFlags flags) {
  Mobility sum = {0};
  add_slides(&sum, rules, occupancy, towers, STRAIGHT, ROOK, flags);
  add_slides(&sum, rules, occupancy, towers, DIAGONAL, BISHOP, flags);
  add_leaps(&sum, rules, occupancy, towers, DIRECTIONS, KING, flags);
  add_leaps(&sum, rules, occupancy, towers, JUMPS, KNIGHT, flags);
  if (rules->pawn_directions) add_pawn(&sum, rules, occupancy, towers, flags);
  return sum;
}
