/* What the sums of replies.h leave out: passes, and first moves that end the game or change who
   replies. The sums take each group of parts to have one replier wherever it lands. The few
   landings for which that is wrong are really made, taken out of the count, and put in as they are.
 */
#pragma once

#include "variants/kremlin/kernel/survey.h"

/* The board as the replier sees it while the group's part is in the air. */
ALWAYS_INLINE Squares lifted_squares(const Survey *survey, const Group *group, Colour replier) {
  Squares squares = squares_of(board_of(survey->position), replier);
  Bitboard from = square_bit(group->from);
  squares.own = (squares.own & ~from) | (group->heir == replier ? from : 0);
  squares.empty |= group->heir == NOBODY ? from : 0;
  squares.enemy = board_of(survey->position)->open & ~squares.own & ~squares.empty;
  return squares;
}

/* The replier's enemies, once the part has landed on an empty square. */
ALWAYS_INLINE int count_enemies(const Survey *survey, const Group *group, bool twice) {
  return bits_count(lifted_squares(survey, group, replier_to(survey, group, twice)).enemy) + !twice;
}

/* Whether the replier can use every face after any first move. It can if two of its towers have an
   empty square for each face, and a landing cannot block both their pawns. */
ALWAYS_INLINE bool is_never_stuck(const Side *side) {
  unsigned pawn_steps = side->gait->pawn_directions & STRAIGHT_WAYS;
  Bitboard empty = side->squares.empty, free = side->squares.own &
                                               bitboard_steps(empty, DIRECTIONS, STRAIGHT_WAYS) &
                                               bitboard_steps(empty, DIRECTIONS, DIAGONAL_WAYS) &
                                               bitboard_steps(empty, JUMPS, ALL_WAYS);
  if (!pawn_steps) return bits_several(free);
  unsigned backwards = (pawn_steps << 2 | pawn_steps >> 2) & STRAIGHT_WAYS;
  return bits_several(free & bitboard_steps(empty, DIRECTIONS, backwards)) &&
         bits_several(bitboard_steps(free, DIRECTIONS, pawn_steps) & empty);
}

/* The landings that may change which faces are stuck. An enemy's stops only a pawn, unless it
   captures. The side's own stops no face that has two empty squares to go to. */
ALWAYS_INLINE Bitboard touchy_squares(const Gait *gait, Squares squares, bool twice) {
  Bitboard steps = bitboard_steps(squares.own, DIRECTIONS, gait->pawn_directions & STRAIGHT_WAYS) &
                   squares.empty;
  bool pawn_is_free = !gait->pawn_directions || bits_several(steps);
  if (!twice)
    return squares.own |
           (pawn_is_free
                ? 0
                : bitboard_steps(squares.own, DIRECTIONS, gait->pawn_directions) & squares.empty);
  bool all_are_free =
      pawn_is_free &&
      bits_several(bitboard_steps(squares.own, DIRECTIONS, STRAIGHT_WAYS) & squares.empty) &&
      bits_several(bitboard_steps(squares.own, DIRECTIONS, DIAGONAL_WAYS) & squares.empty) &&
      bits_several(bitboard_steps(squares.own, JUMPS, ALL_WAYS) & squares.empty);
  return all_are_free ? 0 : EVERY_SQUARE;
}

ALWAYS_INLINE void add_passes(Survey *survey, LastMoves *last, const Group *group, Colour replier,
                              bool twice) {
  const Position *position = survey->position;
  const Landings *landings = &survey->movers[group->from].landings;
  const Gait *gait = gait_of(survey, replier);
  Squares squares = lifted_squares(survey, group, replier);
  int64_t usual = twice ? 0 : count_passes(position, gait, squares),
          passes = usual * landings->moves;
  FOR_EACH_BIT (to, landing_squares(landings) & touchy_squares(gait, squares, twice)) {
    Bitboard bit = square_bit(to);
    Squares landed = {twice ? squares.own | bit : squares.own & ~bit,
                      twice ? squares.enemy & ~bit : squares.enemy | bit, squares.empty & ~bit};
    passes += landings_on(landings, to) * (count_passes(position, gait, landed) - usual);
  }
  last->passes += passes * group->part.towers;
}

/* The landings that may end the game or change who replies; for a tally, also those that may change
   which replies end it. */
ALWAYS_INLINE Bitboard exceptional_squares(const Survey *survey, const Group *group, Colour replier,
                                           bool twice, bool by_kind) {
  const Board *board = board_of(survey->position);
  Squares squares = lifted_squares(survey, group, replier);
  Bitboard doomed = twice ? squares.enemy : squares.own,
           exceptional = bits_several(doomed) ? 0 : doomed;
  if (by_kind && count_enemies(survey, group, twice) <= 2)
    exceptional |= twice ? squares.enemy : squares.own | squares.enemy;
  if (!options_of(&survey->position->rules)->citadel) return exceptional;
  int enough = by_kind ? 3 : 4;
  for (Colour colour = 0; colour < COLOURS; colour++) {
    int held = bits_count(lifted_squares(survey, group, colour).own & board->centre);
    if (held >= enough) return EVERY_SQUARE;
    if (held == enough - 1 && colour == survey->turn.side) exceptional |= board->centre;
  }
  return exceptional;
}

/* Near a citadel, the endings depend on each part's own checkers. */
static int64_t count_endings_after(const Survey *survey, const Group *group, Square to) {
  Position *position = survey->position;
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

ALWAYS_INLINE void correct_landing(Survey *survey, LastMoves *last, const Group *group, Square to,
                                   bool twice, bool by_kind) {
  Position *position = survey->position;
  Board *board = board_of(position);
  Colour side = survey->turn.side, supposed = replier_to(survey, group, twice);
  int64_t ways = landings_on(&survey->movers[group->from].landings, to);
  bool had_lone_enemy = by_kind && count_enemies(survey, group, twice) == 1;
  Family family = {group->from, to, group->rest,
                   landed_weights(position, group, to, side, by_kind)};
  board_carry(board, group->from, to, group->count);
  add_directly(last, position, gait_of(survey, supposed), supposed, &family, -ways, had_lone_enemy,
               by_kind);
  position->turn.side = (uint8_t)(twice ? side : next_side(position, side));
  bool goes_on = kremlin_has_moves(position),
       is_near = by_kind && goes_on && citadel_is_held(position, 3);
  if (goes_on)
    add_position(last, position, gait_of(survey, position->turn.side), &family, ways, by_kind);
  board_carry(board, to, group->from, group->count);
  if (is_near) last->endings += ways * count_endings_after(survey, group, to);
}
