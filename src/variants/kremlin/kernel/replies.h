/* A tower's mobility, summed over all the first moves at once.

   A first move changes two squares. What a landing does to the tower depends only on its square, so
   the sum over landings is a dot product. Lifting matters only where the tower sees the square that
   is left. The two interact only along that same line, and there the sums have closed forms.

   With `moves_again`, the parts that land are the replier's own, since it plays all its dice. */
#pragma once

#include "variants/kremlin/kernel/mobility.h"

/* A set of first moves. */
typedef struct Landings {
  Grid ways; /* how many end on each square */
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
typedef struct MobilityDeltas {
  Grid moves, captures;
  Mobility now;
} MobilityDeltas;

/* 1 in the byte of each direction in which the first obstacle is in the set. */
ALWAYS_INLINE uint64_t rays_ending_in(Bitboard set, const SideView *side, Square square,
                                      const TowerAttacks *attacks) {
  uint64_t further = runs_from(square, side->squares.empty | set) - attacks->empties;
  return (further + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
}

ALWAYS_INLINE void find_deltas(MobilityDeltas *deltas, const SideView *side, Square square,
                               const TowerAttacks *attacks, bool moves_again, bool by_kind) {
  const MoveTables *tables = side->tables;
  const uint8_t *maps = maps_from(square);
  Bitboard takeable = side->squares.enemy | (tables->stack ? side->squares.own : 0);
  ByteTable lengths =
      table_of(attacks->empties + rays_ending_in(takeable, side, square, attacks), 0);
  ByteTable before_captures =
      by_kind ? table_of(attacks->empties &
                             0xFF * rays_ending_in(side->squares.enemy, side, square, attacks),
                         0)
              : lengths;
  FOR_EACH_CHUNK (i) {
    Chunk directions = chunk_load(maps + DIRECTION, i), distances = chunk_load(maps + DISTANCE, i);
    Chunk slides = chunk_look_up(tables->slides.table, directions), ways = attacks->ways.chunks[i];
    Chunk onto_landed =
        ~attacks->hidden.chunks[i] &
        chunk_look_up(moves_again ? tables->onto_own.table : tables->capturing.table,
                      chunk_load(maps + RELATION, i));
    Chunk behind = chunk_look_up(lengths, directions) - distances;
    behind &= (behind > 0) & (slides > 0);
    deltas->moves.chunks[i] = onto_landed - ways - behind - (behind & (slides > 1));
    if (!by_kind) continue;
    Chunk screened = slides & ~(distances > chunk_look_up(before_captures, directions));
    deltas->captures.chunks[i] =
        (moves_again ? (Chunk){0} : onto_landed) - (ways & side->enemy.chunks[i]) - screened;
  }
  deltas->now = mobility_of(side, attacks, by_kind);
}

/* As if no part left its square. A landing on the tower leaves it no move. */
ALWAYS_INLINE Mobility sum_over_landings(const MobilityDeltas *deltas, Square square,
                                         const Landings *landings, bool by_kind) {
  int64_t survived = landings->moves - landings_on(landings, square);
  return (Mobility){survived * deltas->now.moves + grid_product(&landings->ways, &deltas->moves),
                    by_kind ? survived * deltas->now.captures +
                                  grid_product(&landings->ways, &deltas->captures)
                            : 0};
}

/* A part about to be lifted. */
typedef struct Lift {
  Square from;
  const MoveTables *tables;
  const Landings *landings;
  uint64_t empties; /* as in its TowerAttacks */
} Lift;

/* What it adds to that sum if the part leaves its square empty; or turns it, from the replier's own
   to an enemy's or the other way. */
typedef struct Lifted {
  Mobility vacated, turned;
} Lifted;

/* The tower on `square` and the part attack each other. On a line, that looks like this:

       square   .   .   from   .   .   .   end
               `between`        `beyond`

   Lifting opens the tower's ray as far as `end`, unless the part lands in front of `from`. Of its
   other `moves`, `on_ray` land behind `from`, and together `cut_off` so many of the new squares. */
ALWAYS_INLINE Lifted sum_over_lift(const SideView *side, Square square, Lift lift,
                                   bool moves_again) {
  static const int SHIFTS[DIRECTION_COUNT + 1] = {8, 1, -8, -1, 9, -7, -9, 7, [NO_DIRECTION] = 0};
  const MoveTables *tables = side->tables;
  const uint8_t *maps = maps_from(square), *ways = grid_bytes(&lift.landings->ways);
  Square from = lift.from;
  int relation = maps[RELATION + from], direction = maps[DIRECTION + from],
      shift = SHIFTS[direction];
  int between = maps[DISTANCE + from] - 1;
  /* A slider lands once on each empty square of a ray; a king or a pawn only on the first. */
  int64_t own_slides = lift.tables->slides.of[direction];
  int64_t in_front = between > 0 ? ways[from - shift] + (between - 1) * own_slides : 0;
  int64_t moves = lift.landings->moves - ways[square] - in_front;
  int64_t capturing = tables->capturing.of[relation], onto_own = tables->onto_own.of[relation];
  int64_t before = moves_again ? onto_own : capturing, turned = moves_again ? capturing : onto_own;

  /* Through the vacated square, the ray goes on over `beyond` empty ones to its end. */
  int64_t slides = tables->slides.of[direction],
          beyond = (uint8_t)(lift.empties >> 8 * (direction % DIRECTION_COUNT));
  Square end = (from + (int)(beyond + 1) * shift) & (SQUARES - 1);
  Bitboard end_set =
      (Bitboard)(maps[DIRECTION + end] == direction && maps[DISTANCE + end] == between + 2 + beyond)
      << end;
  int64_t ends_in_enemy = (end_set & side->squares.enemy) != 0;
  int64_t ends_in_target = ends_in_enemy | (tables->stack & ((end_set & side->squares.own) != 0));
  int64_t on_first = beyond ? ways[(from + shift) & (SQUARES - 1)] - own_slides : 0;
  int64_t on_ray = on_first + beyond * own_slides + (end_set ? ways[end] : 0);
  int64_t cut_off = beyond * on_first + own_slides * (beyond * (beyond + 1) >> 1);
  int64_t opened = moves * (beyond + ends_in_target) - cut_off +
                   on_ray * ((!moves_again || tables->stack) - ends_in_target);
  return (Lifted){{moves * (tables->quiet.of[relation] - before) + slides * opened,
                   slides * (moves * ends_in_enemy + on_ray * (!moves_again - ends_in_enemy)) -
                       (moves_again ? 0 : moves * capturing)},
                  {moves * (turned - before), (moves_again ? moves : -moves) * capturing}};
}
