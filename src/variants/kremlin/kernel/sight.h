/* One side's view of the board, and the moves of one tower in it, counted without being listed. */
#pragma once

#include "variants/kremlin/geometry.h"
#include "variants/kremlin/kernel/grid.h"
#include "variants/kremlin/move.h"

#define STRAIGHT_BYTES (EACH_BYTE >> 32)

typedef union WaysTable {
  ByteTable table;
  uint8_t of[CHUNK];
} WaysTable;

/* How a colour moves with some faces. */
typedef struct Gait {
  WaysTable quiet, capturing, onto_own; /* by relation: how many of the faces make that step */
  WaysTable slides;                     /* by direction: how many of them slide that way */
  FaceSet faces;
  unsigned pawn_directions;
  bool stack;
} Gait;

/* 1 in each byte whose bit is set. */
ALWAYS_INLINE uint64_t bytes_of_bits(unsigned bits) {
  return ((bits * EACH_BYTE & OWN_BITS) + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
}

ALWAYS_INLINE void gait_set(Gait *gait, const Rules *rules, FaceSet faces, Colour colour) {
  uint64_t straight = (uint64_t)bits_have(faces, QUEEN) + bits_have(faces, ROOK);
  uint64_t diagonal = (uint64_t)bits_have(faces, QUEEN) + bits_have(faces, BISHOP);
  uint64_t slides = straight * STRAIGHT_BYTES | diagonal * STRAIGHT_BYTES << 32;
  uint64_t near = slides + bits_have(faces, KING) * EACH_BYTE;
  uint64_t far = straight | diagonal << 8 | (uint64_t)bits_have(faces, KNIGHT) << 16;
  gait->faces = faces;
  gait->pawn_directions = bits_have(faces, PAWN) ? pawn_directions_of(rules, colour) : 0;
  gait->stack = options_of(rules)->stack;
  uint64_t pawn = bytes_of_bits(gait->pawn_directions);
  gait->quiet.table = table_of(near + (pawn & STRAIGHT_BYTES), far);
  gait->capturing.table = table_of(near + (pawn & ~STRAIGHT_BYTES), far);
  gait->onto_own.table = gait->stack ? gait->quiet.table : (ByteTable){0};
  gait->slides.table = table_of(slides, 0);
}

typedef struct Squares {
  Bitboard own, enemy, empty;
} Squares;

static inline Squares squares_of(const Board *board, Colour colour) {
  Bitboard occupied = board_occupied(board);
  return (Squares){board->owned[colour], occupied & ~board->owned[colour], board->open & ~occupied};
}

/* Where a move may end without capturing. */
static inline Bitboard quiet_squares(const Gait *gait, Squares squares) {
  return squares.empty | (gait->stack ? squares.own : 0);
}

/* The faces that have a step, among those that may end on `quiet` or on `captured`. */
ALWAYS_INLINE FaceSet able_faces(const Gait *gait, Bitboard towers, Bitboard quiet,
                                 Bitboard captured) {
  Bitboard targets = quiet | captured, straight = 0, diagonal = 0, pawn = 0;
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++) {
    Bitboard near = bitboard_step(towers, DIRECTIONS[i]);
    *(i < DIAGONAL ? &straight : &diagonal) |= near & targets;
    pawn |=
        near & (i < DIAGONAL ? quiet : captured) & -(Bitboard)bits_have(gait->pawn_directions, i);
  }
  const FaceSet royal = 1U << KING | 1U << QUEEN;
  return (straight ? royal | 1U << ROOK : 0) | (diagonal ? royal | 1U << BISHOP : 0) |
         (FaceSet)((bitboard_steps(towers, JUMPS, ALL_WAYS) & targets) != 0) << KNIGHT |
         (FaceSet)(pawn != 0) << PAWN;
}

static inline int count_stuck_faces(const Gait *gait, Squares squares) {
  return bits_count(gait->faces &
                    ~able_faces(gait, squares.own, quiet_squares(gait, squares), squares.enemy));
}

typedef struct Side {
  const Gait *gait;
  Squares squares;
  Grid quiet, enemy; /* -1 on those squares */
} Side;

ALWAYS_INLINE void side_set(Side *side, const Gait *gait, Squares squares) {
  side->gait = gait;
  side->squares = squares;
  FOR_EACH_CHUNK (i) {
    side->quiet.chunks[i] = chunk_of_set(quiet_squares(gait, squares), i);
    side->enemy.chunks[i] = chunk_of_set(squares.enemy, i);
  }
}

/* What a tower on a square sees. */
typedef struct Sight {
  uint64_t empties; /* a byte for each direction: the empty squares before an obstacle */
  Grid hidden;      /* -1 behind an obstacle */
  Grid ways;        /* how many faces take the tower there */
} Sight;

ALWAYS_INLINE Sight sight_from(const Side *side, Square square) {
  const uint8_t *maps = maps_from(square);
  Sight sight;
  sight.empties = runs_from(square, side->squares.empty);
  ByteTable reach = table_of(sight.empties + EACH_BYTE, 0);
  FOR_EACH_CHUNK (i) {
    Chunk relations = chunk_load(maps + RELATION, i);
    Chunk hidden =
        chunk_load(maps + DISTANCE, i) > chunk_look_up(reach, chunk_load(maps + DIRECTION, i));
    sight.hidden.chunks[i] = hidden;
    sight.ways.chunks[i] =
        ~hidden & ((chunk_look_up(side->gait->quiet.table, relations) & side->quiet.chunks[i]) |
                   (chunk_look_up(side->gait->capturing.table, relations) & side->enemy.chunks[i]));
  }
  return sight;
}

/* A tower's moves as one checker, and the captures among them. Only a tally counts those. */
typedef struct Mobility {
  int64_t moves, captures;
} Mobility;

ALWAYS_INLINE Mobility mobility_of(const Side *side, const Sight *sight, bool by_kind) {
  Chunk moves = {0}, captures = {0};
  FOR_EACH_CHUNK (i) {
    moves += sight->ways.chunks[i];
    captures += sight->ways.chunks[i] & side->enemy.chunks[i];
  }
  return (Mobility){chunk_total(moves), by_kind ? chunk_total(captures) : 0};
}
