/* The parts of a tower that leave the same colour on top lead to positions that differ only in two
   heights. A count of moves is linear in those, so such parts are counted as one group. */
#pragma once

#include "variants/kremlin/position.h"

/* Sums over some towers, each of which makes a step in as many ways as it is high. */
typedef struct Weights {
  int64_t towers, heights, prisoners; /* only a tally counts the last */
} Weights;

typedef struct Group {
  Square from;
  int count;    /* of one of its parts */
  Colour heir;  /* that it leaves on top; NOBODY for the whole tower */
  Weights part; /* that move */
  Weights rest; /* that stay */
} Group;

ALWAYS_INLINE Weights weights_of(const Position *position, Square square, Colour owner,
                                 bool by_kind) {
  Tower tower = board_tower(board_of(position), square);
  if (!options_of(&position->rules)->split) return (Weights){1, tower.height > 0, 0};
  int counts[COLOURS] = {0};
  if (by_kind) tower_counts(tower, counts);
  return (Weights){1, tower.height, by_kind ? tower.height - counts[owner] : 0};
}

static inline Weights weights_times(Weights weights, int64_t factor) {
  return (Weights){weights.towers * factor, weights.heights * factor, weights.prisoners * factor};
}

/* The weights of the towers that the group's parts build by landing on a square. */
ALWAYS_INLINE Weights landed_weights(const Position *position, const Group *group, Square to,
                                     Colour owner, bool by_kind) {
  if (!options_of(&position->rules)->split) return group->part;
  Weights covered = weights_times(weights_of(position, to, owner, by_kind), group->part.towers);
  return (Weights){group->part.towers, group->part.heights + covered.heights,
                   group->part.prisoners + covered.prisoners};
}

ALWAYS_INLINE Group whole_tower(const Position *position, Square from, Colour owner, bool by_kind) {
  return (Group){from, board_of(position)->height[from], NOBODY,
                 weights_of(position, from, owner, by_kind)};
}

/* Returns how many groups there are. The sums by heir are kept in the four quarters of a word. */
ALWAYS_INLINE int list_splits(const Position *position, Square from, Colour owner, Group *groups,
                              bool by_kind) {
  Tower tower = board_tower(board_of(position), from);
  uint64_t sizes = 0, counts = 0, part_prisoners = 0, prisoners = 0;
  int examples[COLOURS], total = 0;
  for (int count = 1; count < tower.height; count++) {
    tower.stack >>= 2;
    Colour heir = tower_owner(tower);
    examples[heir] = count;
    sizes += UINT64_C(1) << 16 * heir;
    counts += (uint64_t)count << 16 * heir;
    if (by_kind) part_prisoners += prisoners << 16 * heir;
    prisoners += heir != owner;
  }
  for (Colour heir = 0; heir < COLOURS; heir++) {
    int64_t size = (uint16_t)(sizes >> 16 * heir), moved = (uint16_t)(counts >> 16 * heir);
    if (!size) continue;
    /* From the bottom up, the rests hold one, two, three... of the heir's checkers. */
    int64_t left = size * tower.height - moved;
    groups[total++] = (Group){from,
                              examples[heir],
                              heir,
                              {size, moved, (uint16_t)(part_prisoners >> 16 * heir)},
                              {size, left, left - size * (size + 1) / 2}};
  }
  return total;
}
