/* Positions waiting in columns for their last move to be counted, a vector at a time. */
#pragma once

#include "stolb/variants/branch.h"
#include "variants/kremlin/kernel/mobility.h"
#include "variants/kremlin/move.h"

enum { BATCH_SIZE = 64, BATCH_ROOM = BATCH_SIZE + LANES, PLANES = 6 };

/* All that a count needs to know of a board. A tower of height h makes each step in h ways, so the
   towers are counted once, and then those in plane k of `splits` again with weight 2^k. */
typedef struct SideBoard {
  Bitboard own, occupied;
  int planes;                /* the rest are empty */
  Bitboard splits[PLANES];   /* the bits of height - 1 */
  Bitboard releases[PLANES]; /* the bits of the number of prisoners */
} SideBoard;

/* Its positions have one side to move and one roll. */
typedef struct Batch {
  MoveRules rules;
  Turn turn;
  uint64_t rolls_per_face;
  uint64_t passes;                     /* byte n: how many rolls pass when n faces are stuck */
  bool pass_ends_game, move_ends_game; /* by the limit */
  int size, planes;
  uint64_t weight[BATCH_ROOM];
  Bitboard own[BATCH_ROOM], occupied[BATCH_ROOM];
  Bitboard landings[3][BATCH_ROOM]; /* in a batch of lifted parts, in place of the weight */
  Bitboard splits[PLANES][BATCH_ROOM], releases[PLANES][BATCH_ROOM];
} Batch;

ALWAYS_INLINE void side_board_add_tower(SideBoard *board, Square square, Tower tower,
                                        bool by_kind) {
  uint64_t splits = (uint64_t)tower.height - 1;
  uint64_t releases = by_kind ? (uint64_t)tower_prisoners(tower) : 0;
  board->own |= square_bit(square);
  for (int k = 0; splits >> k; k++) {
    board->splits[k] |= (splits >> k & 1) << square;
    if (by_kind) board->releases[k] |= (releases >> k & 1) << square;
    if (k == board->planes) board->planes++;
  }
}

ALWAYS_INLINE SideBoard side_board_of(const Position *position, Colour colour, bool by_kind) {
  const Board *board = board_of(position);
  SideBoard seen = {.own = board->owned[colour], .occupied = board_occupied(board)};
  if (options_of(&position->rules)->split)
    FOR_EACH_BIT (square, seen.own & board->tall)
      side_board_add_tower(&seen, square, board_tower(board, square), by_kind);
  return seen;
}

static inline MoveRules move_rules_of(const Position *position) {
  FaceSet faces = position_faces(position);
  return (MoveRules){
      .open = board_of(position)->open,
      .faces = faces,
      .pawn_directions =
          bits_have(faces, PAWN) ? pawn_directions_of(&position->rules, position->turn.side) : 0,
      .stack = options_of(&position->rules)->stack};
}

/* Starts an empty batch for positions whose turn is that of `model`. */
static inline void batch_open(Batch *batch, const Position *model) {
  batch->rules = move_rules_of(model);
  batch->turn = model->turn;
  batch->rolls_per_face = (uint64_t)position_rolls_per_face(model);
  batch->passes = 0;
  UNROLL
  for (int stuck = 1; stuck <= FACES; stuck++)
    batch->passes |= (uint64_t)position_passes(model, stuck) << 8 * stuck;
  batch->pass_ends_game = position_at_limit(model, 1);
  batch->move_ends_game = batch->pass_ends_game && position_on_last_move(model);
  batch->size = batch->planes = 0;
}

/* Returns the new lane, whose weight or landings the caller sets. */
ALWAYS_INLINE int batch_add(Batch *batch, const SideBoard *board, bool by_kind) {
  int lane = batch->size++;
  for (; batch->planes < board->planes; batch->planes++)
    for (int i = 0; i < lane; i += LANES) {
      lanes_store(&batch->splits[batch->planes][i], (Lanes){0});
      if (by_kind) lanes_store(&batch->releases[batch->planes][i], (Lanes){0});
    }
  batch->own[lane] = board->own;
  batch->occupied[lane] = board->occupied;
  for (int k = 0; k < batch->planes; k++) {
    batch->splits[k][lane] = board->splits[k];
    if (by_kind) batch->releases[k][lane] = board->releases[k];
  }
  return lane;
}

/* Fills the last vector with empty boards of no weight. */
ALWAYS_INLINE void batch_pad(Batch *batch, CountFlags flags) {
  const Lanes zero = {0};
  int end = batch->size;
  lanes_store(&batch->own[end], zero);
  lanes_store(&batch->occupied[end], zero);
  if (!flags.shadows) lanes_store(&batch->weight[end], zero);
  for (int i = 0; flags.shadows && i < 3; i++) lanes_store(&batch->landings[i][end], zero);
  for (int k = 0; k < batch->planes; k++) {
    lanes_store(&batch->splits[k][end], zero);
    if (flags.captures) lanes_store(&batch->releases[k][end], zero);
  }
}

ALWAYS_INLINE Lanes count_passes(const Batch *batch, const Mobility *mobility) {
  Lanes stuck = {0};
  UNROLL
  for (Face face = 0; face < FACES; face++)
    if (bits_have(batch->rules.faces, face)) stuck += (Lanes)(mobility->reach[face] == 0) & 8;
  return lanes_all(batch->passes) >> stuck & 0xFF;
}

ALWAYS_INLINE void count_vector(const Batch *batch, int first, Lanes sums[KINDS],
                                CountFlags flags) {
  const MoveRules *rules = &batch->rules;
  Lanes own = lanes_load(&batch->own[first]);
  Occupancy occupancy = occupancy_of(rules, own, lanes_load(&batch->occupied[first]));
  Lanes weight;
  if (flags.shadows) {
    for (int i = 0; i < 3; i++) occupancy.landings.bit[i] = lanes_load(&batch->landings[i][first]);
    weight = slices_on(&occupancy.landings, lanes_all(EVERY_SQUARE));
    for (int i = 0; i < 3; i++) occupancy.landings.bit[i] &= occupancy.empty;
  } else {
    weight = lanes_load(&batch->weight[first]);
  }
  Mobility whole = mobility_of(rules, &occupancy, own, flags);
  sums[NODES] += weight * whole.moves + whole.moves_change;
  sums[CAPTURES] += weight * whole.captures + whole.captures_change;
  sums[PASSES] += weight * count_passes(batch, &whole);
  for (int k = 0; k < batch->planes; k++) {
    Lanes tall = own & lanes_load(&batch->splits[k][first]);
    if (!flags.captures && !lanes_any(tall)) continue;
    Mobility parts = mobility_of(rules, &occupancy, tall, flags);
    Lanes moves = (weight * parts.moves + parts.moves_change) << k;
    sums[SPLITS] += moves;
    if (!flags.captures) continue;
    sums[CAPTURES] += (weight * parts.captures + parts.captures_change) << k;
    Lanes with_prisoners = own & lanes_load(&batch->releases[k][first]);
    if (lanes_any(with_prisoners ^ tall)) {
      parts =
          mobility_of(rules, &occupancy, with_prisoners, (CountFlags){.shadows = flags.shadows});
      moves = (weight * parts.moves + parts.moves_change) << k;
    }
    sums[RELEASES] += moves;
  }
}

/* Adds the moves of the batch's positions to the tally, and empties the batch. */
ALWAYS_INLINE void batch_count(Batch *batch, Tally *tally, CountFlags flags) {
  if (batch->size == 0) return;
  batch_pad(batch, flags);
  Lanes sums[KINDS] = {0};
  for (int first = 0; first < batch->size; first += LANES) count_vector(batch, first, sums, flags);
  batch->size = batch->planes = 0;
  uint64_t nodes = lanes_sum((sums[NODES] + sums[SPLITS]) * batch->rolls_per_face + sums[PASSES]);
  tally->of[NODES] += nodes;
  if (!flags.captures) return;
  for (int kind = CAPTURES; kind <= RELEASES; kind++)
    tally->of[kind] += lanes_sum(sums[kind]) * batch->rolls_per_face;
  uint64_t passes = lanes_sum(sums[PASSES]);
  tally->of[PASSES] += passes;
  if (batch->pass_ends_game) tally->of[ENDINGS] += batch->move_ends_game ? nodes : passes;
}
