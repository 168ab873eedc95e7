/* What the sums of replies.h leave out: passes, and first moves that end the game or change who
   replies. The sums take each group of parts to have one replier wherever it lands. The few
   landings for which that is wrong are really made, and their true replies replace the supposed
   ones. */
#pragma once

#include "variants/kremlin/kernel/cache.h"

/* The board as the replier sees it while the group's part is in the air. */
ALWAYS_INLINE Squares lifted_squares(const TowerCache *cache, const Group *group, Colour replier) {
  Squares squares = squares_of(board_of(cache->position), replier);
  Bitboard from = square_bit(group->from);
  squares.own = (squares.own & ~from) | (group->heir == replier ? from : 0);
  squares.empty |= group->heir == NOBODY ? from : 0;
  squares.enemy = board_of(cache->position)->open & ~squares.own & ~squares.empty;
  return squares;
}

/* The replier's enemies, once the part has landed on an empty square. */
ALWAYS_INLINE int count_enemies(const TowerCache *cache, const Group *group, bool moves_again) {
  return bits_count(lifted_squares(cache, group, replier_to(cache, group, moves_again)).enemy) +
         !moves_again;
}

/* Whether the replier can use every face after any first move. It can if two of its towers have an
   empty square for each face, and a landing cannot block both their pawns. */
ALWAYS_INLINE bool is_never_stuck(const SideView *side) {
  unsigned pawn_steps = side->tables->pawn_directions & STRAIGHT_WAYS;
  Bitboard empty = side->squares.empty, free = side->squares.own &
                                               bitboard_steps(empty, DIRECTIONS, STRAIGHT_WAYS) &
                                               bitboard_steps(empty, DIRECTIONS, DIAGONAL_WAYS) &
                                               bitboard_steps(empty, JUMPS, ALL_WAYS);
  if (!pawn_steps) return bits_several(free);
  unsigned backwards = (pawn_steps << 2 | pawn_steps >> 2) & STRAIGHT_WAYS;
  return bits_several(free & bitboard_steps(empty, DIRECTIONS, backwards)) &&
         bits_several(bitboard_steps(free, DIRECTIONS, pawn_steps) & empty);
}

/* The landings that may change which faces are stuck. A quiet enemy move can block only a pawn. The
   side's own move cannot block a face that has two empty targets. */
ALWAYS_INLINE Bitboard squares_affecting_passes(const MoveTables *tables, Squares squares,
                                                bool moves_again) {
  Bitboard steps =
      bitboard_steps(squares.own, DIRECTIONS, tables->pawn_directions & STRAIGHT_WAYS) &
      squares.empty;
  bool pawn_is_free = !tables->pawn_directions || bits_several(steps);
  if (!moves_again)
    return squares.own |
           (pawn_is_free
                ? 0
                : bitboard_steps(squares.own, DIRECTIONS, tables->pawn_directions) & squares.empty);
  bool all_are_free =
      pawn_is_free &&
      bits_several(bitboard_steps(squares.own, DIRECTIONS, STRAIGHT_WAYS) & squares.empty) &&
      bits_several(bitboard_steps(squares.own, DIRECTIONS, DIAGONAL_WAYS) & squares.empty) &&
      bits_several(bitboard_steps(squares.own, JUMPS, ALL_WAYS) & squares.empty);
  return all_are_free ? 0 : EVERY_SQUARE;
}

ALWAYS_INLINE void add_passes(TowerCache *cache, LastMoves *last, const Group *group,
                              Colour replier, bool moves_again) {
  const Position *position = cache->position;
  const Landings *landings = &cache->movers[group->from].landings;
  const MoveTables *tables = tables_of(cache, replier);
  Squares squares = lifted_squares(cache, group, replier);
  int64_t usual = moves_again ? 0 : count_passes(position, tables, squares),
          passes = usual * landings->moves;
  FOR_EACH_BIT (to, landing_squares(landings) &
                        squares_affecting_passes(tables, squares, moves_again)) {
    Bitboard bit = square_bit(to);
    Squares landed = {moves_again ? squares.own | bit : squares.own & ~bit,
                      moves_again ? squares.enemy & ~bit : squares.enemy | bit,
                      squares.empty & ~bit};
    passes += landings_on(landings, to) * (count_passes(position, tables, landed) - usual);
  }
  last->passes += passes * group->part.towers;
}

/* The landings that may end the game or change who replies; for a tally, also those that may change
   which replies end it. */
ALWAYS_INLINE Bitboard exceptional_squares(const TowerCache *cache, const Group *group,
                                           Colour replier, bool moves_again, bool by_kind) {
  const Board *board = board_of(cache->position);
  Squares squares = lifted_squares(cache, group, replier);
  Bitboard victims = moves_again ? squares.enemy : squares.own,
           exceptional = bits_several(victims) ? 0 : victims;
  if (by_kind && count_enemies(cache, group, moves_again) == 2) exceptional |= squares.enemy;
  if (!options_of(&cache->position->rules)->citadel) return exceptional;
  int enough = by_kind ? 3 : 4;
  for (Colour colour = 0; colour < COLOURS; colour++) {
    int held = bits_count(lifted_squares(cache, group, colour).own & board->centre);
    if (held >= enough) return EVERY_SQUARE;
    if (held == enough - 1 && colour == cache->turn.side) exceptional |= board->centre;
  }
  return exceptional;
}

/* Near a citadel, the endings depend on each part's own checkers. */
static int64_t count_endings_after(const TowerCache *cache, const Group *group, Square to) {
  Position *position = cache->position;
  Board *board = board_of(position);
  Tower tower = board_tower(board, group->from);
  int64_t endings = 0;
  for (int count = 1; count <= tower.height; count++) {
    if ((count < tower.height ? tower_colour(tower, count) : NOBODY) != group->heir) continue;
    board_carry(board, group->from, to, count);
    endings += kremlin_count_endings(position);
    board_carry(board, to, group->from, count);
  }
  return endings;
}

ALWAYS_INLINE void correct_landing(TowerCache *cache, LastMoves *last, const Group *group,
                                   Square to, bool moves_again, bool by_kind) {
  Position *position = cache->position;
  Board *board = board_of(position);
  Colour side = cache->turn.side, supposed = replier_to(cache, group, moves_again);
  int64_t ways = landings_on(&cache->movers[group->from].landings, to);
  bool had_lone_enemy = by_kind && count_enemies(cache, group, moves_again) == 1;
  WeightOverrides overrides = {group->from, to, group->rest,
                               landed_weights(position, group, to, side, by_kind)};
  board_carry(board, group->from, to, group->count);
  add_directly(last, position, tables_of(cache, supposed), supposed, &overrides, -ways,
               had_lone_enemy, by_kind);
  position->turn.side = (uint8_t)(moves_again ? side : next_side(position, side));
  bool goes_on = kremlin_has_moves(position),
       is_near = by_kind && goes_on && citadel_is_held(position, 3);
  if (goes_on)
    add_position(last, position, tables_of(cache, position->turn.side), &overrides, ways, by_kind);
  board_carry(board, to, group->from, group->count);
  if (is_near) last->endings += ways * count_endings_after(cache, group, to);
}
