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

/* How a colour moves with some faces, as tables for vector look-ups. */
typedef struct MoveTables {
  WaysTable quiet, capturing, onto_own; /* by relation: how many of the faces make that step */
  WaysTable slides;                     /* by direction: how many of them slide that way */
  FaceSet faces;
  unsigned pawn_directions;
  bool stack;
} MoveTables;

/* 1 in each byte whose bit is set. */
ALWAYS_INLINE uint64_t bytes_of_bits(unsigned bits) {
  return ((bits * EACH_BYTE & OWN_BITS) + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
}

ALWAYS_INLINE void move_tables_set(MoveTables *tables, const Rules *rules, FaceSet faces,
                                   Colour colour) {
  uint64_t straight = (uint64_t)bits_have(faces, QUEEN) + bits_have(faces, ROOK);
  uint64_t diagonal = (uint64_t)bits_have(faces, QUEEN) + bits_have(faces, BISHOP);
  uint64_t slides = straight * STRAIGHT_BYTES | diagonal * STRAIGHT_BYTES << 32;
  uint64_t near = slides + bits_have(faces, KING) * EACH_BYTE;
  uint64_t far = straight | diagonal << 8 | (uint64_t)bits_have(faces, KNIGHT) << 16;
  tables->faces = faces;
  tables->pawn_directions = bits_have(faces, PAWN) ? pawn_directions_of(rules, colour) : 0;
  tables->stack = options_of(rules)->stack;
  uint64_t pawn = bytes_of_bits(tables->pawn_directions);
  tables->quiet.table = table_of(near + (pawn & STRAIGHT_BYTES), far);
  tables->capturing.table = table_of(near + (pawn & ~STRAIGHT_BYTES), far);
  tables->onto_own.table = tables->stack ? tables->quiet.table : (ByteTable){0};
  tables->slides.table = table_of(slides, 0);
}

typedef struct Squares {
  Bitboard own, enemy, empty;
} Squares;

static inline Squares squares_of(const Board *board, Colour colour) {
  Bitboard occupied = board_occupied(board);
  return (Squares){board->owned[colour], occupied & ~board->owned[colour], board->open & ~occupied};
}

/* Where a move may end without capturing. */
static inline Bitboard quiet_squares(const MoveTables *tables, Squares squares) {
  return squares.empty | (tables->stack ? squares.own : 0);
}

/* The faces that have a step, among those that may end on `quiet` or on `captured`. */
ALWAYS_INLINE FaceSet able_faces(const MoveTables *tables, Bitboard towers, Bitboard quiet,
                                 Bitboard captured) {
  Bitboard targets = quiet | captured, straight = 0, diagonal = 0, pawn = 0;
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++) {
    Bitboard near = bitboard_step(towers, DIRECTIONS[i]);
    *(i < DIAGONAL ? &straight : &diagonal) |= near & targets;
    pawn |=
        near & (i < DIAGONAL ? quiet : captured) & -(Bitboard)bits_have(tables->pawn_directions, i);
  }
  const FaceSet royal = 1U << KING | 1U << QUEEN;
  return (straight ? royal | 1U << ROOK : 0) | (diagonal ? royal | 1U << BISHOP : 0) |
         (FaceSet)((bitboard_steps(towers, JUMPS, ALL_WAYS) & targets) != 0) << KNIGHT |
         (FaceSet)(pawn != 0) << PAWN;
}

static inline int count_stuck_faces(const MoveTables *tables, Squares squares) {
  return bits_count(tables->faces & ~able_faces(tables, squares.own, quiet_squares(tables, squares),
                                                squares.enemy));
}

typedef struct SideView {
  const MoveTables *tables;
  Squares squares;
  Grid quiet, enemy; /* -1 on those squares */
} SideView;

ALWAYS_INLINE void side_view_set(SideView *side, const MoveTables *tables, Squares squares) {
  side->tables = tables;
  side->squares = squares;
  FOR_EACH_CHUNK (i) {
    side->quiet.chunks[i] = chunk_of_set(quiet_squares(tables, squares), i);
    side->enemy.chunks[i] = chunk_of_set(squares.enemy, i);
  }
}

/* Where a tower on a square can go. */
typedef struct TowerAttacks {
  uint64_t empties; /* a byte for each direction: the empty squares before an obstacle */
  Grid hidden;      /* -1 behind an obstacle */
  Grid ways;        /* how many faces take the tower there */
} TowerAttacks;

ALWAYS_INLINE TowerAttacks attacks_from(const SideView *side, Square square) {
  const uint8_t *maps = maps_from(square);
  TowerAttacks attacks;
  attacks.empties = runs_from(square, side->squares.empty);
  ByteTable reach = table_of(attacks.empties + EACH_BYTE, 0);
  FOR_EACH_CHUNK (i) {
    Chunk relations = chunk_load(maps + RELATION, i);
    Chunk hidden =
        chunk_load(maps + DISTANCE, i) > chunk_look_up(reach, chunk_load(maps + DIRECTION, i));
    attacks.hidden.chunks[i] = hidden;
    attacks.ways.chunks[i] =
        ~hidden &
        ((chunk_look_up(side->tables->quiet.table, relations) & side->quiet.chunks[i]) |
         (chunk_look_up(side->tables->capturing.table, relations) & side->enemy.chunks[i]));
  }
  return attacks;
}

/* A tower's moves as one checker, and the captures among them. Only a tally counts those. */
typedef struct Mobility {
  int64_t moves, captures;
} Mobility;

ALWAYS_INLINE Mobility mobility_of(const SideView *side, const TowerAttacks *attacks,
                                   bool by_kind) {
  Chunk moves = {0}, captures = {0};
  FOR_EACH_CHUNK (i) {
    moves += attacks->ways.chunks[i];
    captures += attacks->ways.chunks[i] & side->enemy.chunks[i];
  }
  return (Mobility){chunk_total(moves), by_kind ? chunk_total(captures) : 0};
}
