/* Counting one side's moves in a vector of positions, without listing them.

   Within one direction the rays of different towers never overlap, so all the towers are filled at
   once and the bits counted.

   A lane may also stand for many positions: those that follow when an enemy part, already lifted,
   lands on any of its `landings`. Landing on a tower that is not the side's changes nothing for the
   side. Landing on an empty square casts a shadow over the rays through it, and gives or takes a
   pawn move. So the sum is the lifted position's count, times the landings, corrected for those. */
#pragma once

#include "core/kernel/lanes.h"
#include "stolb/rules.h"

/* What the positions of a vector have in common. */
typedef struct Setting {
  Bitboard open;
  FaceSet faces;
  unsigned pawn_ways; /* none if no pawn is in play */
  bool stack;
} Setting;

/* Positions as one side sees them. */
typedef struct Scene {
  Lanes empty, prey;
  Lanes footing;    /* where a move may end without capturing */
  Numbers landings; /* in how many ways the lifted part lands on each empty square */
} Scene;

/* What to work out. These are constants wherever the functions below are inlined. */
typedef struct Wants {
  bool shadows, captures;
} Wants;

typedef struct Mobility {
  Lanes moves, captures;
  Lanes moves_change, captures_change; /* summed over the landings, modulo 2^64 */
  Lanes reach[FACES];
} Mobility;

ALWAYS_INLINE Scene scene_make(const Setting *setting, Lanes own, Lanes occupied) {
  Lanes empty = setting->open & ~occupied;
  return (Scene){
      .empty = empty, .prey = occupied & ~own, .footing = setting->stack ? empty | own : empty};
}

/* For each empty square of a ray: how many of the ray's squares lie behind it. `capturing` gets the
   rays that end in a capture. */
ALWAYS_INLINE Numbers ray_shadow(const Scene *scene, Lanes ray, int shift, Lanes *capturing) {
  Lanes one = ray & scene->empty & lanes_shift(ray, -shift);
  Lanes two = one & lanes_shift(one, -shift);
  Lanes three = two & lanes_shift(two, -shift);
  Lanes four = two & lanes_shift(two, -2 * shift);
  Lanes five = four & lanes_shift(four, -shift);
  Lanes six = four & lanes_shift(four, -2 * shift);
  *capturing = ray & scene->prey;
  *capturing |= one & lanes_shift(*capturing, -shift);
  *capturing |= two & lanes_shift(*capturing, -2 * shift);
  *capturing |= four & lanes_shift(*capturing, -4 * shift);
  Lanes twos = two ^ four ^ six;
  return (Numbers){{one ^ three ^ five ^ twos, twos, four}};
}

/* Adds the slides in the four directions from `first`, for the queen and for `face`. */
ALWAYS_INLINE void add_slides(Mobility *sum, const Setting *setting, const Scene *scene,
                              Lanes towers, int first, int face, Wants wants) {
  bool queen = bits_have(setting->faces, QUEEN), other = bits_have(setting->faces, face);
  if (!queen && !other) return;
  Lanes moves = {0}, captures = {0}, reach = {0};
  Numbers shadows[2] = {0}, exposed = {0};
  UNROLL
  for (int i = 0; i < 4; i++) {
    Direction direction = DIRECTIONS[first + i];
    Lanes ray = lanes_slide(towers, scene->empty, direction) & (scene->footing | scene->prey);
    reach |= ray;
    moves += lanes_census(ray);
    if (wants.captures) captures += lanes_census(ray & scene->prey);
    if (!wants.shadows) continue;
    /* Opposite directions share a line of eight, so their shadows add up to 7 at most. */
    Lanes capturing;
    numbers_add(&shadows[i % 2], ray_shadow(scene, ray, direction.shift, &capturing));
    if (wants.captures) numbers_increase(&exposed, ray & ~capturing);
  }
  int doubled = queen && other;
  sum->reach[face] = reach;
  sum->reach[QUEEN] |= reach;
  sum->moves += census_total(moves) << doubled;
  if (wants.captures) sum->captures += census_total(captures) << doubled;
  if (!wants.shadows) return;
  Lanes eights = numbers_add(&shadows[0], shadows[1]);
  Lanes lost =
      numbers_product(&scene->landings, &shadows[0]) + (numbers_on(&scene->landings, eights) << 3);
  sum->moves_change -= lost << doubled;
  if (wants.captures)
    sum->captures_change += numbers_product(&scene->landings, &exposed) << doubled;
}

/* Adds the king's steps or the knight's jumps. A landing turns them into captures, and stops none.
 */
ALWAYS_INLINE void add_leaps(Mobility *sum, const Setting *setting, const Scene *scene,
                             Lanes towers, const Direction *leaps, int face, Wants wants) {
  if (!bits_have(setting->faces, face)) return;
  Lanes moves = {0}, captures = {0};
  Numbers exposed[2] = {0};
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++) {
    Lanes targets = lanes_step(towers, leaps[i]) & (scene->footing | scene->prey);
    sum->reach[face] |= targets;
    moves += lanes_census(targets);
    if (wants.captures) captures += lanes_census(targets & scene->prey);
    if (wants.captures && wants.shadows) numbers_increase(&exposed[i / 4], targets);
  }
  sum->moves += census_total(moves);
  if (wants.captures) sum->captures += census_total(captures);
  if (!wants.captures || !wants.shadows) return;
  Lanes eights = numbers_add(&exposed[0], exposed[1]);
  sum->captures_change +=
      numbers_product(&scene->landings, &exposed[0]) + (numbers_on(&scene->landings, eights) << 3);
}

ALWAYS_INLINE void add_pawn(Mobility *sum, const Setting *setting, const Scene *scene, Lanes towers,
                            Wants wants) {
  Lanes steps = {0}, captures = {0}, blocked = {0}, exposed = {0};
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++) {
    if (!bits_have(setting->pawn_ways, i)) continue;
    Lanes near = lanes_step(towers, DIRECTIONS[i]);
    Lanes targets = near & (i < DIAGONAL ? scene->footing : scene->prey);
    sum->reach[PAWN] |= targets;
    *(i < DIAGONAL ? &steps : &captures) += lanes_census(targets);
    if (wants.shadows) *(i < DIAGONAL ? &blocked : &exposed) += numbers_on(&scene->landings, near);
  }
  sum->moves += census_total(steps + captures);
  sum->moves_change += exposed - blocked;
  if (wants.captures) sum->captures += census_total(captures);
  sum->captures_change += exposed;
}

/* The moves of the given towers, each taken as one checker. */
ALWAYS_INLINE Mobility mobility_of(const Setting *setting, const Scene *scene, Lanes towers,
                                   Wants wants) {
  Mobility sum = {0};
  add_slides(&sum, setting, scene, towers, STRAIGHT, ROOK, wants);
  add_slides(&sum, setting, scene, towers, DIAGONAL, BISHOP, wants);
  add_leaps(&sum, setting, scene, towers, DIRECTIONS, KING, wants);
  add_leaps(&sum, setting, scene, towers, JUMPS, KNIGHT, wants);
  if (setting->pawn_ways) add_pawn(&sum, setting, scene, towers, wants);
  return sum;
}
