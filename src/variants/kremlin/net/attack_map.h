/* With which faces each colour attacks each square. A colour takes a lane. */
#pragma once

#include "variants/kremlin/geometry.h"
#include "variants/kremlin/kernel/lanes.h"
#include "variants/kremlin/move.h"

enum { MAP_LANES = LANES > COLOURS ? LANES : COLOURS, MOST_ATTACKERS = 3 };

typedef struct AttackMap {
  Bitboard by_more_than[MOST_ATTACKERS][MAP_LANES]; /* so many towers, with any face */
  uint64_t by_rank[MAX_SIDE][MAP_LANES]; /* a byte for each face, with a bit for each file */
} AttackMap;

/* Swaps byte i of word j with byte j of word i. */
ALWAYS_INLINE void transpose_bytes(Lanes words[8]) {
  UNROLL
  for (int span = 4; span > 0; span /= 2) {
    uint64_t low_halves = EVERY_SQUARE / ((UINT64_C(1) << 8 * span) + 1);
    UNROLL
    for (int i = 0; i < 8; i++) {
      if (i & span) continue;
      Lanes swapped = ((words[i] >> 8 * span) ^ words[i + span]) & low_halves;
      words[i] ^= swapped << 8 * span;
      words[i + span] ^= swapped;
    }
  }
}

/* No two towers attack a square from the same direction. */
ALWAYS_INLINE Lanes count_attackers(Lanes by_more_than[MOST_ATTACKERS], Lanes from_one_direction) {
  by_more_than[2] |= by_more_than[1] & from_one_direction;
  by_more_than[1] |= by_more_than[0] & from_one_direction;
  by_more_than[0] |= from_one_direction;
  return from_one_direction;
}

ALWAYS_INLINE void find_attacks(const Position *position, Lanes towers, Lanes pawn_ways,
                                Lanes attacks[FACES], Lanes by_more_than[MOST_ATTACKERS]) {
  Lanes empty = lanes_all(board_of(position)->open & ~board_occupied(board_of(position)));
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++) {
    Lanes step = lanes_step(towers, DIRECTIONS[i]);
    attacks[KING] |= step;
    attacks[i < DIAGONAL ? ROOK : BISHOP] |=
        count_attackers(by_more_than, lanes_slide(towers, empty, DIRECTIONS[i]));
    attacks[KNIGHT] |= count_attackers(by_more_than, lanes_step(towers, JUMPS[i]));
    if (i >= DIAGONAL) attacks[PAWN] |= step & -(pawn_ways >> i & 1);
  }
  attacks[QUEEN] = attacks[ROOK] | attacks[BISHOP];
}

/* It holds all six faces, whichever the die has. */
ALWAYS_INLINE void attack_map_fill(AttackMap *map, const Position *position) {
  uint64_t towers[MAP_LANES] = {0}, pawn_ways[MAP_LANES] = {0};
  UNROLL
  for (Colour colour = 0; colour < COLOURS; colour++) {
    towers[colour] = board_of(position)->owned[colour];
    pawn_ways[colour] = pawn_directions_of(&position->rules, colour);
  }
  for (int first = 0; first < COLOURS; first += LANES) {
    Lanes sets[MAX_SIDE] = {{0}}, counts[MOST_ATTACKERS] = {{0}};
    find_attacks(position, lanes_load(towers + first), lanes_load(pawn_ways + first), sets, counts);
    UNROLL
    for (int i = 0; i < MOST_ATTACKERS; i++) lanes_store(map->by_more_than[i] + first, counts[i]);
    transpose_bytes(sets);
    UNROLL
    for (int rank = 0; rank < MAX_SIDE; rank++) lanes_store(map->by_rank[rank] + first, sets[rank]);
  }
}

/* How many more than one of the colour's towers attack the square. */
static inline int attack_map_backers(const AttackMap *map, Colour colour, Square square) {
  return bits_have(map->by_more_than[1][colour], square) +
         bits_have(map->by_more_than[2][colour], square);
}

static inline FaceSet attack_map_faces(const AttackMap *map, Colour colour, unsigned square) {
  return (FaceSet)file_bits(map->by_rank[square / MAX_SIDE][colour], square % MAX_SIDE);
}
