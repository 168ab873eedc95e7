/* The last moves of a count. Compiled once for each instruction set, with KERNEL as its name.

   The last move is counted in bulk (leaves.h), and the one before it is mostly not made either
   (forecast.h, replies.h). The hot functions are compiled once for each colour. */
#include "variants/tavreli/kernel/replies.h"
#include "variants/tavreli/make.h"

#define NOINLINE static __attribute__((noinline))

typedef struct Counting {
  Board *board;
  const Options *options;
  bool dead_ends; /* count the positions that have no last move, instead of the last moves */
} Counting;

NOINLINE int count_one(const Counting *counting, Colour side) {
  int moves = side == WHITE ? count_moves(counting->board, counting->options, WHITE)
                            : count_moves(counting->board, counting->options, BLACK);
  return counting->dead_ends ? moves == 0 : moves;
}

NOINLINE void forecast_after(const Counting *counting, Colour lander, Bitboard wanted,
                             Forecast *forecast) {
  if (lander == WHITE)
    forecast_replies(forecast, counting->board, counting->options, BLACK, wanted);
  else
    forecast_replies(forecast, counting->board, counting->options, WHITE, wanted);
}

static uint64_t count_tree(const Counting *counting, Colour side, int depth);

/* Makes each of these landings, and counts `depth` moves below it. */
NOINLINE uint64_t count_made(const Counting *counting, Colour side, const Lift *lift,
                             Bitboard landings, int depth) {
  uint64_t nodes = 0;
  FOR_EACH_BIT (to, landings) {
    BoardUndo undo = board_make(counting->board, counting->options, side, lift_step(lift, to));
    nodes += count_tree(counting, opponent(side), depth);
    board_unmake(counting->board, lift_step(lift, to), &undo);
  }
  return nodes;
}

NOINLINE int count_quiet_dead_ends(const Forecast *forecast, Colour side, Kind kind,
                                   Bitboard landings) {
  int dead_ends = 0;
  FOR_EACH_BIT (to, landings) dead_ends += forecast_sum(forecast, side, kind, square_bit(to)) == 0;
  return dead_ends;
}

ALWAYS_INLINE uint64_t count_quiet(const Counting *counting, const Forecast *forecast, Colour side,
                                   Kind kind, Bitboard landings) {
  return (uint64_t)(counting->dead_ends ? count_quiet_dead_ends(forecast, side, kind, landings)
                                        : forecast_sum(forecast, side, kind, landings));
}

/* Counts the quiet landings by a forecast for the board without the part, and gives the rest. */
NOINLINE uint64_t count_lifted(const Counting *counting, Colour side, Kind kind, const Lift *lift,
                               Bitboard *loud) {
  Board *board = counting->board;
  Bitboard unmoved = board->unmoved;
  Part part = board_lift(board, lift->from, lift->count);
  Forecast forecast;
  forecast_after(counting, side, lift->targets, &forecast);
  *loud = lift->targets & loud_landings(&forecast, side, kind);
  uint64_t nodes = count_quiet(counting, &forecast, side, kind, lift->targets ^ *loud);
  board_drop(board, lift->from, part);
  board->unmoved = unmoved;
  return nodes;
}

/* A new forecast costs more than making one move, and a capture is made anyway. */
ALWAYS_INLINE uint64_t count_lift(const Counting *counting, const Forecast *forecast, Colour side,
                                  const Lift *lift) {
  Kind kind = man_kind(board_top(counting->board, lift->from));
  Bitboard loud = lift->targets;
  uint64_t nodes = 0;
  if (forecast_survives(forecast, counting->board, side, lift)) {
    loud &= loud_landings(forecast, side, kind);
    nodes = count_quiet(counting, forecast, side, kind, lift->targets ^ loud);
  } else if (bits_several(lift->targets & ~forecast->mover.own)) {
    nodes = count_lifted(counting, side, kind, lift, &loud);
  }
  return nodes + (loud ? count_made(counting, side, lift, loud, 1) : 0);
}

/* The plain ratniks that the forecast survives, and that have only quiet steps forward. */
ALWAYS_INLINE Bitboard quiet_pawns(const Mover *mover, const Forecast *forecast, Bitboard pawns) {
  Colour back = opponent(mover->side);
  Bitboard loud = loud_landings(forecast, mover->side, PAWN);
  Bitboard takers = pawn_attacks(back, mover->enemy | board_passed_set(mover->board));
  Bitboard loud_steps =
      (single_steps(mover, pawns) & loud) | pawn_pushes(back, double_steps(mover, pawns) & loud);
  return pawns & plain_towers(mover) &
         ~(forecast->loud | forecast->watched | takers | pawn_pushes(back, loud_steps));
}

/* Quiet ratniks are counted set-wise, and everything else lift by lift. */
ALWAYS_INLINE uint64_t count_two_for(const Counting *counting, Colour side) {
  Mover mover = mover_of(counting->board, counting->options, side);
  Bitboard pawns = board_pieces(mover.board, side, PAWN);
  Bitboard wanted = single_steps(&mover, pawns) | double_steps(&mover, pawns);
  Lift lifts[MAX_LIFTS], *end = list_lifts_of(&mover, mover.own & ~pawns, lifts);
  end = king_lifts(&mover, end);
  for (const Lift *lift = lifts; lift < end; lift++) wanted |= lift->targets;
  Forecast forecast;
  forecast_after(counting, side, wanted, &forecast);
  Bitboard quiet = quiet_pawns(&mover, &forecast, pawns);
  FOR_EACH_BIT (from, pawns ^ quiet) end = list_tower_lifts(&mover, PAWN, from, end);
  add_en_passant(&mover, lifts, end);
  uint64_t nodes =
      count_quiet(counting, &forecast, side, PAWN, single_steps(&mover, quiet) & mover.evasions) +
      count_quiet(counting, &forecast, side, PAWN, double_steps(&mover, quiet) & mover.evasions);
  for (const Lift *lift = lifts; lift < end; lift++)
    if (lift->targets) nodes += count_lift(counting, &forecast, side, lift);
  return nodes;
}

NOINLINE uint64_t count_two(const Counting *counting, Colour side) {
  return side == WHITE ? count_two_for(counting, WHITE) : count_two_for(counting, BLACK);
}

NOINLINE Lift *list_all(const Counting *counting, Colour side, Lift lifts[MAX_LIFTS]) {
  Mover mover = mover_of(counting->board, counting->options, side);
  return list_lifts(&mover, lifts);
}

NOINLINE uint64_t count_deeper(const Counting *counting, Colour side, int depth) {
  Lift lifts[MAX_LIFTS], *end = list_all(counting, side, lifts);
  uint64_t nodes = 0;
  for (const Lift *lift = lifts; lift < end; lift++)
    nodes += count_made(counting, side, lift, lift->targets, depth - 1);
  return nodes;
}

static uint64_t count_tree(const Counting *counting, Colour side, int depth) {
  if (depth == 1) return (uint64_t)count_one(counting, side);
  return depth == 2 ? count_two(counting, side) : count_deeper(counting, side, depth);
}

static uint64_t count(Position *position, int depth) {
  if (position_at_limit(position, (uint32_t)depth - 1)) return 0;
  Counting counting = {board_of(position), options_of(&position->rules)};
  return count_tree(&counting, position->turn.side, depth);
}

static void tally_lift(const Board *board, Colour side, const Lift *lift, Tally *tally) {
  Bitboard victims = board->owned[opponent(side)];
  if (bits_have(board->tops[PAWN], lift->from)) victims |= board_passed_set(board);
  Man heir = board_heir(board, lift->from, lift->count);
  uint64_t moves = (uint64_t)bits_count(lift->targets);
  tally->of[NODES] += moves;
  tally->of[CAPTURES] += (uint64_t)bits_count(lift->targets & victims);
  tally->of[SPLITS] += heir != NO_MAN ? moves : 0;
  tally->of[RELEASES] += man_colour(heir) == opponent(side) ? moves : 0;
}

/* All but the endings. */
static void tally_tree(const Counting *counting, Colour side, int depth, Tally *tally) {
  Lift lifts[MAX_LIFTS], *end = list_all(counting, side, lifts);
  for (const Lift *lift = lifts; lift < end; lift++) {
    if (depth == 1) tally_lift(counting->board, side, lift, tally);
    FOR_EACH_BIT (to, depth == 1 ? 0 : lift->targets) {
      BoardUndo undo = board_make(counting->board, counting->options, side, lift_step(lift, to));
      tally_tree(counting, opponent(side), depth - 1, tally);
      board_unmake(counting->board, lift_step(lift, to), &undo);
    }
  }
}

/* Short of the limit, the endings are the dead ends of a count that is one move deeper. */
static Tally tally(Position *position, int depth) {
  Tally tally = {0};
  if (position_at_limit(position, (uint32_t)depth - 1)) return tally;
  Counting counting = {board_of(position), options_of(&position->rules), .dead_ends = true};
  tally_tree(&counting, position->turn.side, depth, &tally);
  tally.of[ENDINGS] = position_at_limit(position, (uint32_t)depth)
                          ? tally.of[NODES]
                          : count_tree(&counting, position->turn.side, depth + 1);
  return tally;
}

const Counter FOR_THIS_KERNEL(tavreli_counter) = {count, tally};
