/* Positions waiting in columns for their last move to be counted, a vector at a time. */
#pragma once

#include "core/kernel/mobility.h"
#include "stolb/kernel.h"

enum { BATCH_SIZE = 64, BATCH_ROOM = BATCH_SIZE + LANES, PLANES = 6 };

/* All that a count needs to know of a board. A tower of height h makes each step in h ways, so the
   towers are counted once, and then those in plane k of `splits` again with weight 2^k. */
typedef struct Sight {
  Bitboard own, occupied;
  int planes;                /* the rest are empty */
  Bitboard splits[PLANES];   /* the bits of height - 1 */
  Bitboard releases[PLANES]; /* the bits of the number of prisoners */
} Sight;

/* Its positions have one side to move and one roll. */
typedef struct Batch {
  Setting setting;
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

ALWAYS_INLINE void sight_add_tower(Sight *sight, int square, Tower tower, bool by_kind) {
  uint64_t splits = (uint64_t)tower.height - 1;
  uint64_t releases = by_kind ? (uint64_t)tower_prisoners(tower) : 0;
  sight->own |= square_bit(square);
  for (int k = 0; splits >> k; k++) {
    sight->splits[k] |= (splits >> k & 1) << square;
    if (by_kind) sight->releases[k] |= (releases >> k & 1) << square;
    if (k == sight->planes) sight->planes++;
  }
}

ALWAYS_INLINE Sight sight_of(const Position *position, int colour, bool by_kind) {
  const Board *board = &position->board;
  Sight sight = {.own = board->owned[colour], .occupied = board_occupied(board)};
  if (position->rules.split)
    FOR_EACH_BIT (square, sight.own & board->tall)
      sight_add_tower(&sight, square, board_tower(board, square), by_kind);
  return sight;
}

static inline Setting setting_of(const Position *position) {
  FaceSet faces = position_faces(position);
  return (Setting){.open = position->board.open,
                   .faces = faces,
                   .pawn_ways = bits_have(faces, PAWN)
                                    ? rules_pawn_ways(&position->rules, position->turn.side)
                                    : 0,
                   .stack = position->rules.stack};
}

/* Starts an empty batch for positions whose turn is that of `model`. */
static inline void batch_open(Batch *batch, const Position *model) {
  batch->setting = setting_of(model);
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
ALWAYS_INLINE int batch_add(Batch *batch, const Sight *sight, bool by_kind) {
  int lane = batch->size++;
  for (; batch->planes < sight->planes; batch->planes++)
    for (int i = 0; i < lane; i += LANES) {
      lanes_store(&batch->splits[batch->planes][i], (Lanes){0});
      if (by_kind) lanes_store(&batch->releases[batch->planes][i], (Lanes){0});
    }
  batch->own[lane] = sight->own;
  batch->occupied[lane] = sight->occupied;
  for (int k = 0; k < batch->planes; k++) {
    batch->splits[k][lane] = sight->splits[k];
    if (by_kind) batch->releases[k][lane] = sight->releases[k];
  }
  return lane;
}

/* Fills the last vector with empty boards of no weight. */
ALWAYS_INLINE void batch_pad(Batch *batch, Wants wants) {
  const Lanes zero = {0};
  int end = batch->size;
  lanes_store(&batch->own[end], zero);
  lanes_store(&batch->occupied[end], zero);
  if (!wants.shadows) lanes_store(&batch->weight[end], zero);
  for (int i = 0; wants.shadows && i < 3; i++) lanes_store(&batch->landings[i][end], zero);
  for (int k = 0; k < batch->planes; k++) {
    lanes_store(&batch->splits[k][end], zero);
    if (wants.captures) lanes_store(&batch->releases[k][end], zero);
  }
}

ALWAYS_INLINE Lanes count_passes(const Batch *batch, const Mobility *mobility) {
  Lanes stuck = {0};
  UNROLL
  for (int face = 0; face < FACES; face++)
    if (bits_have(batch->setting.faces, face)) stuck += (Lanes)(mobility->reach[face] == 0) & 8;
  return lanes_all(batch->passes) >> stuck & 0xFF;
}

ALWAYS_INLINE void count_vector(const Batch *batch, int first, Lanes sums[KINDS], Wants wants) {
  const Setting *setting = &batch->setting;
  Lanes own = lanes_load(&batch->own[first]);
  Scene scene = scene_make(setting, own, lanes_load(&batch->occupied[first]));
  Lanes weight;
  if (wants.shadows) {
    for (int i = 0; i < 3; i++) scene.landings.bit[i] = lanes_load(&batch->landings[i][first]);
    weight = numbers_on(&scene.landings, lanes_all(EVERY_SQUARE));
    for (int i = 0; i < 3; i++) scene.landings.bit[i] &= scene.empty;
  } else {
    weight = lanes_load(&batch->weight[first]);
  }
  Mobility whole = mobility_of(setting, &scene, own, wants);
  sums[NODES] += weight * whole.moves + whole.moves_change;
  sums[CAPTURES] += weight * whole.captures + whole.captures_change;
  sums[PASSES] += weight * count_passes(batch, &whole);
  for (int k = 0; k < batch->planes; k++) {
    Lanes tall = own & lanes_load(&batch->splits[k][first]);
    if (!wants.captures && !lanes_any(tall)) continue;
    Mobility parts = mobility_of(setting, &scene, tall, wants);
    Lanes moves = (weight * parts.moves + parts.moves_change) << k;
    sums[SPLITS] += moves;
    if (!wants.captures) continue;
    sums[CAPTURES] += (weight * parts.captures + parts.captures_change) << k;
    Lanes jails = own & lanes_load(&batch->releases[k][first]);
    if (lanes_any(jails ^ tall)) {
      parts = mobility_of(setting, &scene, jails, (Wants){.shadows = wants.shadows});
      moves = (weight * parts.moves + parts.moves_change) << k;
    }
    sums[RELEASES] += moves;
  }
}

/* Adds the moves of the batch's positions to the tally, and empties the batch. */
ALWAYS_INLINE void batch_count(Batch *batch, Tally *tally, Wants wants) {
  if (batch->size == 0) return;
  batch_pad(batch, wants);
  Lanes sums[KINDS] = {0};
  for (int first = 0; first < batch->size; first += LANES) count_vector(batch, first, sums, wants);
  batch->size = batch->planes = 0;
  uint64_t nodes = lanes_sum((sums[NODES] + sums[SPLITS]) * batch->rolls_per_face + sums[PASSES]);
  tally->of[NODES] += nodes;
  if (!wants.captures) return;
  for (int kind = CAPTURES; kind <= RELEASES; kind++)
    tally->of[kind] += lanes_sum(sums[kind]) * batch->rolls_per_face;
  uint64_t passes = lanes_sum(sums[PASSES]);
  tally->of[PASSES] += passes;
  if (batch->pass_ends_game) tally->of[ENDINGS] += batch->move_ends_game ? nodes : passes;
}
