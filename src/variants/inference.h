/* Running a net, for the games' encoders. The compiler turns the loops into vectors. */
#pragma once

#include <assert.h>
#include <string.h>

#include "stolb/variants/position.h"

/* An encoder declares its inputs as a struct Layout, with a byte for each. */
#define INPUT(member) ((uint16_t)offsetof(Layout, member))

enum { ROW_VECTORS = sizeof(NetRow) / VECTOR_BYTES };

/* Unsigned, so that a sum that overflows still does not depend on its order. */
typedef uint16_t Units __attribute__((vector_size(VECTOR_BYTES), aligned(2), may_alias));

// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is a name being declared.
#define FOR_EACH_VECTOR(i) _Pragma("GCC unroll 16") for (int i = 0; (i) < ROW_VECTORS; (i)++)

ALWAYS_INLINE void add_rows(Units *sum, const Net *net, const uint16_t *rows, int size) {
  for (const uint16_t *row = rows; row < rows + size; row++)
    FOR_EACH_VECTOR (i) sum[i] += ((const Units *)&net->inputs[*row])[i];
}

ALWAYS_INLINE void subtract_rows(Units *sum, const Net *net, const uint16_t *rows, int size) {
  for (const uint16_t *row = rows; row < rows + size; row++)
    FOR_EACH_VECTOR (i) sum[i] -= ((const Units *)&net->inputs[*row])[i];
}

static inline void inputs_add(Inputs *inputs, uint16_t row) {
  assert(inputs->size < MAX_INPUTS);
  inputs->rows[inputs->size++] = row;
}

/* Without a branch, for a condition that is hard to foresee. */
static inline void inputs_add_if(Inputs *inputs, bool wanted, uint16_t row) {
  inputs_add(inputs, row);
  inputs->size -= !wanted;
}

static inline void tower_inputs_add(TowerInputs *inputs, uint16_t row) {
  assert(inputs->size < MAX_TOWER_INPUTS);
  inputs->rows[inputs->size++] = row;
}

static inline int at_most(int number, int most) { return number < most ? number : most; }

/* Counts in classes that widen: 0, 1, 2, 3-4, 5-7, 8-11, and more. */
static inline int grade(int count, int highest) {
  static const uint8_t GRADES[] = {0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6};
  return at_most(GRADES[at_most(count, 12)], highest);
}

/* Adds the inputs of the tower on a square, if there is one. */
typedef void TowerEncoder(const Position *position, Square square, TowerInputs *inputs);

ALWAYS_INLINE void inputs_add_towers(Inputs *inputs, const Position *position,
                                     TowerEncoder *encode) {
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    TowerInputs tower = {0};
    encode(position, square, &tower);
    for (int i = 0; i < tower.size; i++) inputs_add(inputs, tower.rows[i]);
  }
}

/* Adds the rows of the other inputs to the sum, and runs the rest of the net. */
ALWAYS_INLINE void net_finish(const Net *net, const Position *position, Units *sum,
                              const Inputs *others, float strengths[COLOURS]) {
  add_rows(sum, net, others->rows, others->size);

  NetRow hidden, clipped, active;
  FOR_EACH_VECTOR (i) {
    Units positive = sum[i] & (Units)(sum[i] < INT16_MAX + 1), full = (Units)(positive > NET_ONE);
    ((Units *)&hidden)[i] = sum[i];
    ((Units *)&clipped)[i] = ((positive & ~full) | (full & NET_ONE)) * 16;
  }
  /* Squaring by a high multiply leaves 1 as 4096. */
  UNROLL
  for (int i = 0; i < NET_WIDTH; i++) active.of[i] = (int16_t)(clipped.of[i] * clipped.of[i] >> 16);
  FOR_EACH_BIT (seat, seats_of(position)) {
    int32_t output = 0;
    UNROLL
    for (int i = 0; i < NET_WIDTH; i++) output += active.of[i] * net->outputs[seat].of[i];
    strengths[seat] =
        others->base[seat] + ((float)output / 4096 + (float)hidden.of[seat]) / NET_ONE;
  }
}

/* `others` are the inputs that do not come from `encode`. */
ALWAYS_INLINE void net_strengths(NetState *state, const Position *position, TowerEncoder *encode,
                                 const Inputs *others, float strengths[COLOURS]) {
  const Net *net = state->net;
  Accumulator *accumulator = &state->by_mover[position->turn.side];
  Units sum[ROW_VECTORS];
  FOR_EACH_VECTOR (i) sum[i] = ((const Units *)&accumulator->sum)[i];
  FOR_EACH_BIT (square, accumulator->stale) {
    TowerInputs *tower = &accumulator->towers[square];
    subtract_rows(sum, net, tower->rows, tower->size);
    tower->size = 0;
    encode(position, square, tower);
    add_rows(sum, net, tower->rows, tower->size);
  }
  accumulator->stale = 0;
  FOR_EACH_VECTOR (i) ((Units *)&accumulator->sum)[i] = sum[i];
  net_finish(net, position, sum, others, strengths);
}
