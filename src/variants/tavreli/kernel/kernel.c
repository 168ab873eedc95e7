/* The last moves of a count. Compiled once for each instruction set, with KERNEL as its name.

   The last move is counted in bulk (leaves.h), and the one before it is mostly not made either
   (forecast.h). Each hot function is compiled once for each colour. */
#include "variants/tavreli/kernel/forecast.h"
#include "variants/tavreli/make.h"

#define NOINLINE static __attribute__((noinline))

static Step step_of(const Lift *lift, Square to) {
  return (Step){(uint8_t)lift->from, (uint8_t)to, (uint8_t)lift->count};
}

NOINLINE int count_one(const Board *board, const Options *options, Colour side) {
  return side == WHITE ? count_moves(board, options, WHITE) : count_moves(board, options, BLACK);
}

NOINLINE void forecast_for(Forecast *forecast, const Board *board, const Options *options,
                           Colour side, Bitboard wanted) {
  if (side == WHITE)
    forecast_replies(forecast, board, options, WHITE, wanted);
  else
    forecast_replies(forecast, board, options, BLACK, wanted);
}

static uint64_t count_tree(Board *board, const Options *options, Colour side, int depth);

/* Makes each of these landings, and counts `depth` moves below it. */
NOINLINE uint64_t count_by_making(Board *board, const Options *options, Colour side,
                                  const Lift *lift, Bitboard landings, int depth) {
  uint64_t nodes = 0;
  FOR_EACH_BIT (to, landings) {
    BoardUndo undo = board_make(board, options, side, step_of(lift, to));
    nodes += count_tree(board, options, opponent(side), depth);
    board_unmake(board, step_of(lift, to), &undo);
  }
  return nodes;
}

/* The landings that do more than put the part down as it is, or that may allow en passant. */
ALWAYS_INLINE Bitboard special_landings(const Board *board, Colour side, Kind kind, Square from) {
  if (kind == KING) return ~tavreli_masks[from].king;
  if (kind != PAWN) return 0;
  Bitboard takers = board_pieces(board, opponent(side), PAWN);
  Bitboard passed = board->passed == NO_SQUARE ? 0 : square_bit(board->passed);
  return rank_for(side, 8) | passed | (rank_for(side, 4) & beside(takers));
}

/* A forecast for the board without the part. */
NOINLINE void forecast_lifted(Forecast *forecast, Board *board, const Options *options, Colour side,
                              const Lift *lift) {
  Bitboard unmoved = board->unmoved;
  Part part = board_lift(board, lift->from, lift->count);
  forecast_for(forecast, board, options, opponent(side), lift->targets);
  board_drop(board, lift->from, part);
  board->unmoved = unmoved;
}

ALWAYS_INLINE uint64_t count_replies(Board *board, const Options *options, Colour side,
                                     const Lift *lift, const Forecast *forecast) {
  Forecast lifted;
  Kind kind = man_kind(board_top(board, lift->from));
  Man heir = lift->count == board->height[lift->from] ? NO_MAN
                                                      : board_heir(board, lift->from, lift->count);
  if (!forecast_survives(forecast, side, lift->from, heir)) {
    if (!bits_several(lift->targets))
      return count_by_making(board, options, side, lift, lift->targets, 1);
    forecast_lifted(&lifted, board, options, side, lift);
    forecast = &lifted;
  }
  Bitboard loud = lift->targets & (forecast->loud | forecast->threats[kind] |
                                   special_landings(board, side, kind, lift->from));
  return (uint64_t)forecast_sum(forecast, side, kind, lift->targets ^ loud) +
         (loud ? count_by_making(board, options, side, lift, loud, 1) : 0);
}

ALWAYS_INLINE uint64_t count_two_for(Board *board, const Options *options, Colour side) {
  Mover mover = mover_of(board, options, side);
  Lift lifts[MAX_LIFTS], *end = list_lifts(&mover, lifts);
  Bitboard wanted = 0;
  for (const Lift *lift = lifts; lift < end; lift++) wanted |= lift->targets;
  Forecast forecast;
  forecast_for(&forecast, board, options, opponent(side), wanted);
  uint64_t nodes = 0;
  for (const Lift *lift = lifts; lift < end; lift++)
    if (lift->targets) nodes += count_replies(board, options, side, lift, &forecast);
  return nodes;
}

NOINLINE uint64_t count_two(Board *board, const Options *options, Colour side) {
  return side == WHITE ? count_two_for(board, options, WHITE)
                       : count_two_for(board, options, BLACK);
}

NOINLINE uint64_t count_deeper(Board *board, const Options *options, Colour side, int depth) {
  Mover mover = mover_of(board, options, side);
  Lift lifts[MAX_LIFTS], *end = list_lifts(&mover, lifts);
  uint64_t nodes = 0;
  for (const Lift *lift = lifts; lift < end; lift++)
    nodes += count_by_making(board, options, side, lift, lift->targets, depth - 1);
  return nodes;
}

static uint64_t count_tree(Board *board, const Options *options, Colour side, int depth) {
  if (depth == 1) return (uint64_t)count_one(board, options, side);
  return depth == 2 ? count_two(board, options, side) : count_deeper(board, options, side, depth);
}

static uint64_t count(Position *position, int depth) {
  if (position_at_limit(position, (uint32_t)depth - 1)) return 0;
  return count_tree(board_of(position), options_of(&position->rules), position->turn.side, depth);
}

static void tally_tree(Position *position, int depth, Tally *tally) {
  Step steps[MAX_STEPS];
  for (int i = tavreli_steps(position, steps); i-- > 0;) {
    StepFacts facts = tavreli_facts(position, steps[i]);
    Undo undo;
    tavreli_make(position, steps[i], &undo);
    if (depth > 1) {
      tally_tree(position, depth - 1, tally);
    } else {
      tally->of[NODES]++;
      tally->of[CAPTURES] += facts.captured != NOBODY;
      tally->of[SPLITS] += facts.count < facts.height;
      tally->of[RELEASES] += facts.freed != NOBODY;
      tally->of[ENDINGS] += !tavreli_has_moves(position);
    }
    tavreli_unmake(position, steps[i], &undo);
  }
}

static Tally tally(Position *position, int depth) {
  Tally tally = {0};
  tally_tree(position, depth, &tally);
  return tally;
}

const Counter COUNTER(tavreli) = {count, tally};
