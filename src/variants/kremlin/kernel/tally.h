/* Adding up the last moves, and counting those of a position directly. */
#pragma once

#include "variants/kremlin/branch.h"
#include "variants/kremlin/kernel/groups.h"
#include "variants/kremlin/kernel/mobility.h"

/* Last moves, each counted once for each of its faces. Only a tally keeps more than `all`. */
typedef struct Steps {
  int64_t all, captures, splits, releases;
  int64_t clean_captures; /* that release nobody, and so end the game if the enemy has one tower */
} Steps;

ALWAYS_INLINE void steps_add_towers(Steps *steps, Mobility mobility, Weights weights,
                                    bool by_kind) {
  steps->all += mobility.moves * weights.heights;
  if (!by_kind) return;
  steps->captures += mobility.captures * weights.heights;
  steps->splits += mobility.moves * (weights.heights - weights.towers);
  steps->releases += mobility.moves * weights.prisoners;
  steps->clean_captures += mobility.captures * (weights.heights - weights.prisoners);
}

ALWAYS_INLINE void steps_add(Steps *sum, const Steps *term, int64_t times, bool by_kind) {
  sum->all += times * term->all;
  if (!by_kind) return;
  sum->captures += times * term->captures;
  sum->splits += times * term->splits;
  sum->releases += times * term->releases;
  sum->clean_captures += times * term->clean_captures;
}

/* The last moves of positions that have the same dice to play. */
typedef struct LastMoves {
  Steps steps;
  int64_t endings; /* among the steps */
  int64_t passes;  /* for each roll */
} LastMoves;

ALWAYS_INLINE void add_steps(LastMoves *last, const Steps *steps, int64_t times,
                             bool has_lone_enemy, bool by_kind) {
  steps_add(&last->steps, steps, times, by_kind);
  if (by_kind && has_lone_enemy) last->endings += times * steps->clean_captures;
}

static inline int count_passes(const Position *position, const MoveTables *tables,
                               Squares squares) {
  int stuck = count_stuck_faces(tables, squares);
  return stuck ? position_passes(position, stuck) : 0;
}

/* Lets one board stand for several that differ only in the heights of the towers on two squares. */
typedef struct WeightOverrides {
  Square from, to; /* NO_SQUARE for one position */
  Weights rest, landed;
} WeightOverrides;

static const WeightOverrides ONE_POSITION = {NO_SQUARE, NO_SQUARE, .landed.towers = 1};

/* Adds the colour's moves on the board as it stands, so many times. */
ALWAYS_INLINE void add_directly(LastMoves *last, const Position *position, const MoveTables *tables,
                                Colour colour, const WeightOverrides *overrides, int64_t times,
                                bool has_lone_enemy, bool by_kind) {
  SideView side;
  Steps steps = {0};
  side_view_set(&side, tables, squares_of(board_of(position), colour));
  FOR_EACH_BIT (square, side.squares.own) {
    TowerAttacks attacks = attacks_from(&side, square);
    Weights weights = square == overrides->from ? overrides->rest
                      : square == overrides->to
                          ? overrides->landed
                          : weights_times(weights_of(position, square, colour, by_kind),
                                          overrides->landed.towers);
    steps_add_towers(&steps, mobility_of(&side, &attacks, by_kind), weights, by_kind);
  }
  add_steps(last, &steps, times, has_lone_enemy, by_kind);
  last->passes += times * overrides->landed.towers * count_passes(position, tables, side.squares);
}

/* Whether any colour holds so many squares of the citadel. */
static inline bool citadel_is_held(const Position *position, int squares) {
  const Board *board = board_of(position);
  for (Colour colour = 0; options_of(&position->rules)->citadel && colour < COLOURS; colour++)
    if (bits_count(board->owned[colour] & board->centre) >= squares) return true;
  return false;
}

/* Adds the moves of the side to move, which has some. Near a citadel, it leaves out the endings. */
ALWAYS_INLINE void add_position(LastMoves *last, const Position *position, const MoveTables *tables,
                                const WeightOverrides *overrides, int64_t times, bool by_kind) {
  Bitboard enemy = squares_of(board_of(position), position->turn.side).enemy;
  add_directly(last, position, tables, position->turn.side, overrides, times,
               by_kind && !bits_several(enemy) && !citadel_is_held(position, 3), by_kind);
}

ALWAYS_INLINE void add_to_tally(Tally *tally, const Position *position, const LastMoves *last,
                                int64_t times, bool by_kind) {
  int64_t rolls = times * position_rolls_per_face(position), passes = times * last->passes;
  int64_t nodes = rolls * last->steps.all + passes;
  tally->of[NODES] += nodes;
  if (!by_kind) return;
  tally->of[CAPTURES] += rolls * last->steps.captures;
  tally->of[SPLITS] += rolls * last->steps.splits;
  tally->of[RELEASES] += rolls * last->steps.releases;
  tally->of[PASSES] += passes;
  tally->of[ENDINGS] += !position_at_limit(position, 1)   ? rolls * last->endings
                        : position_on_last_move(position) ? nodes
                                                          : rolls * last->endings + passes;
}

/* Counts the moves of a position that has some. */
static __attribute__((noinline)) void add_one_move(Tally *tally, Position *position, int64_t times,
                                                   bool by_kind) {
  LastMoves last = {0};
  MoveTables tables;
  move_tables_set(&tables, &position->rules, kremlin_faces(position), position->turn.side);
  add_position(&last, position, &tables, &ONE_POSITION, 1, by_kind);
  if (by_kind && citadel_is_held(position, 3)) last.endings = kremlin_count_endings(position);
  add_to_tally(tally, position, &last, times, by_kind);
}
