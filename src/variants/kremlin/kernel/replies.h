/* A tower's mobility, summed over all the first moves at once.

   A first move changes two squares. What a landing does to the tower depends only on its square, so
   the sum over landings is a dot product. Lifting matters only where the tower sees the square that
   is left. The two interact only along that same line, and there the sums have closed forms.

   With `twice`, the parts that land are the replier's own, since it plays all its dice. */
#pragma once

#include "variants/kremlin/kernel/sight.h"

/* A set of first moves. */
typedef struct Landings {
  Grid ways; /* how many end on each square: with at most 63 parts and four faces, below 256 */
  int64_t moves;
} Landings;

ALWAYS_INLINE int64_t landings_on(const Landings *landings, Square to) {
  return grid_bytes(&landings->ways)[to];
}

ALWAYS_INLINE Bitboard landing_squares(const Landings *landings) {
  Bitboard squares = 0;
  FOR_EACH_CHUNK (i) squares |= chunk_set(landings->ways.chunks[i] != 0, i);
  return squares;
}

ALWAYS_INLINE void landings_add(Landings *sum, const Landings *term, int64_t times) {
  FOR_EACH_CHUNK (i)
    sum->ways.chunks[i] =
        chunk_add(sum->ways.chunks[i], chunk_times(term->ways.chunks[i], (unsigned)times));
  sum->moves += times * term->moves;
}

/* A tower's mobility, and what a landing on each other square adds to that. */
typedef struct Exposure {
  Grid moves, captures;
  Mobility now;
} Exposure;

/* 1 in the byte of each direction in which the first obstacle is in the set. */
ALWAYS_INLINE uint64_t rays_ending_in(Bitboard set, const Side *side, Square square,
                                      const Sight *sight) {
  uint64_t further = runs_from(square, side->squares.empty | set) - sight->empties;
  return (further + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
}

ALWAYS_INLINE void find_exposure(Exposure *exposure, const Side *side, Square square,
                                 const Sight *sight, bool twice, bool by_kind) {
  const Gait *gait = side->gait;
  const uint8_t *maps = maps_from(square);
  Bitboard takeable = side->squares.enemy | (gait->stack ? side->squares.own : 0);
  ByteTable lengths = table_of(sight->empties + rays_ending_in(takeable, side, square, sight), 0);
  ByteTable before_captures =
      by_kind
          ? table_of(
                sight->empties & 0xFF * rays_ending_in(side->squares.enemy, side, square, sight), 0)
          : lengths;
  FOR_EACH_CHUNK (i) {
    Chunk directions = chunk_load(maps + DIRECTION, i), distances = chunk_load(maps + DISTANCE, i);
    Chunk slides = chunk_look_up(gait->slides.table, directions), ways = sight->ways.chunks[i];
    Chunk onto_landed = ~sight->hidden.chunks[i] &
                        chunk_look_up(twice ? gait->onto_own.table : gait->capturing.table,
                                      chunk_load(maps + RELATION, i));
    Chunk behind = chunk_look_up(lengths, directions) - distances;
    behind &= (behind > 0) & (slides > 0);
    exposure->moves.chunks[i] = onto_landed - ways - behind - (behind & (slides > 1));
    if (!by_kind) continue;
    Chunk screened = slides & ~(distances > chunk_look_up(before_captures, directions));
    exposure->captures.chunks[i] =
        (twice ? (Chunk){0} : onto_landed) - (ways & side->enemy.chunks[i]) - screened;
  }
  exposure->now = mobility_of(side, sight, by_kind);
}

/* As if no part left its square. A landing on the tower leaves it no move. */
ALWAYS_INLINE Mobility sum_over_landings(const Exposure *exposure, Square square,
                                         const Landings *landings, bool by_kind) {
  int64_t survived = landings->moves - landings_on(landings, square);
  return (Mobility){
      survived * exposure->now.moves + grid_product(&landings->ways, &exposure->moves),
      by_kind
          ? survived * exposure->now.captures + grid_product(&landings->ways, &exposure->captures)
          : 0};
}

/* A part about to be lifted. */
typedef struct Lift {
  Square from;
  const Gait *gait;
  const Landings *landings;
  uint64_t empties; /* as in its Sight */
} Lift;

/* What it adds to that sum if the part leaves its square empty; or turns it, from the replier's own
   to an enemy's or the other way. */
typedef struct Lifted {
  Mobility vacated, turned;
} Lifted;

/* The tower on `square` and the part see each other. */
ALWAYS_INLINE Lifted sum_over_lift(const Side *side, Square square, Lift lift, bool twice) {
  static const int SHIFTS[DIRECTION_COUNT + 1] = {8, 1, -8, -1, 9, -7, -9, 7, 0};
  const Gait *gait = side->gait;
  const uint8_t *maps = maps_from(square), *ways = grid_bytes(&lift.landings->ways);
  Square from = lift.from;
  int relation = maps[RELATION + from], direction = maps[DIRECTION + from],
      shift = SHIFTS[direction];
  int between = maps[DISTANCE + from] - 1;
  /* Sliding lands once on each empty square of a ray, and the king and the pawn only on the first.
   */
  int64_t own_slides = lift.gait->slides.of[direction];
  int64_t in_front = between > 0 ? ways[from - shift] + (between - 1) * own_slides : 0;
  int64_t moves = lift.landings->moves - ways[square] - in_front;
  int64_t capturing = gait->capturing.of[relation], onto_own = gait->onto_own.of[relation];
  int64_t before = twice ? onto_own : capturing, turned = twice ? capturing : onto_own;

  /* Through the vacated square, the ray goes on over `beyond` empty ones to its end. */
  int64_t slides = gait->slides.of[direction],
          beyond = (uint8_t)(lift.empties >> 8 * (direction % DIRECTION_COUNT));
  Square end = (from + (int)(beyond + 1) * shift) & (SQUARES - 1);
  Bitboard end_set =
      (Bitboard)(maps[DIRECTION + end] == direction && maps[DISTANCE + end] == between + 2 + beyond)
      << end;
  int64_t ends_in_enemy = (end_set & side->squares.enemy) != 0;
  int64_t ends_in_target = ends_in_enemy | (gait->stack & ((end_set & side->squares.own) != 0));
  int64_t on_first = beyond ? ways[(from + shift) & (SQUARES - 1)] - own_slides : 0;
  int64_t on_ray = on_first + beyond * own_slides + (end_set ? ways[end] : 0);
  int64_t cut_off = beyond * on_first + own_slides * (beyond * (beyond + 1) >> 1);
  int64_t opened = moves * (beyond + ends_in_target) - cut_off +
                   on_ray * ((!twice || gait->stack) - ends_in_target);
  return (Lifted){{moves * (gait->quiet.of[relation] - before) + slides * opened,
                   slides * (moves * ends_in_enemy + on_ray * (!twice - ends_in_enemy)) -
                       (twice ? 0 : moves * capturing)},
                  {moves * (turned - before), (twice ? moves : -moves) * capturing}};
}
