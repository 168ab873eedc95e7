/* The last moves under capture=must, counted for many positions at once, one in each lane.

   A position here is only bitboards. Its towers' heights are bit planes: a tower makes each step
   once, and 2^n times more if it is in plane n. */
#pragma once

#include "variants/kremlin/kernel/tally.h"

/* The first planes hold how many splits a tower has. For a tally, the others hold how many of those
   release a prisoner. */
enum { PLANE_BITS = 6, PLANES = 2 * PLANE_BITS };
_Static_assert(MAX_CHECKERS <= 1 << PLANE_BITS, "the planes hold a tower's splits");

typedef struct Planes {
  unsigned used; /* the others are empty */
  Bitboard of[PLANES];
} Planes;

/* The square must be in no plane yet. */
ALWAYS_INLINE void planes_add(Planes *planes, Square square, Tower tower, bool by_kind) {
  unsigned bits = (unsigned)(tower.height - 1);
  if (by_kind) bits |= (unsigned)tower_prisoners(tower) << PLANE_BITS;
  planes->used |= bits;
  FOR_EACH_BIT (plane, bits) planes->of[plane] |= square_bit(square);
}

enum { BATCH_SIZE = 4 * SQUARES };

/* Positions with the same turn, which have moves and wait to be counted. */
typedef struct Batch {
  Position *position; /* for its rules and its walls */
  bool by_kind;
  Tally tally; /* of the positions that no longer wait */
  Turn turn;
  int size;
  int64_t endings;      /* among the steps of those that wait */
  unsigned planes_used; /* only these columns are set */
  Bitboard own[BATCH_SIZE + LANES], enemy[BATCH_SIZE + LANES], planes[PLANES][BATCH_SIZE + LANES];
  uint64_t times[BATCH_SIZE + LANES];
} Batch;

/* How many squares each rank of a set has. */
ALWAYS_INLINE Chunk rank_counts(Lanes set) {
  const ByteTable by_nibble = table_of(0x0302020102010100, 0x0403030203020201);
  return chunk_look_up(by_nibble, (Chunk)(set & 0x0F * EACH_BYTE)) +
         chunk_look_up(by_nibble, (Chunk)(set >> 4 & 0x0F * EACH_BYTE));
}

/* What the side to move sees in each lane. */
typedef struct LaneView {
  Lanes enemy, empty, quiet;
  unsigned pawn_directions;
} LaneView;

/* The slides along the four directions from `first`. A capture one way is an enemy's slide onto the
   tower the other way, so two directions share their obstacles and are counted as one set. */
ALWAYS_INLINE Lanes count_slides(const LaneView *view, Lanes towers, int first, bool captures) {
  int end = first + (captures ? 2 : 4);
  Chunk counts = {0};
  UNROLL
  for (int i = first; i < end; i++) {
    Lanes reached = lanes_slide(towers, view->empty, DIRECTIONS[i]);
    counts +=
        rank_counts(captures ? (reached & view->enemy) |
                                   (lanes_slide(view->enemy, view->empty, DIRECTIONS[i]) & towers)
                             : reached & view->quiet);
  }
  return chunk_rank_totals(counts);
}

ALWAYS_INLINE Lanes count_steps(Lanes towers, Lanes targets, const Direction *directions,
                                unsigned chosen) {
  Chunk counts = {0};
  UNROLL
  for (int i = 0; i < DIRECTION_COUNT; i++)
    if (bits_have(chosen, i)) counts += rank_counts(lanes_step(towers, directions[i]) & targets);
  return chunk_rank_totals(counts);
}

/* The towers' captures, or their other steps, with each of the faces. */
ALWAYS_INLINE void count_by_face(const LaneView *view, Lanes towers, FaceSet faces, bool captures,
                                 Lanes counts[FACES]) {
  Lanes targets = captures ? view->enemy : view->quiet, none = {0};
  unsigned pawn_ways = view->pawn_directions & (captures ? DIAGONAL_WAYS : STRAIGHT_WAYS);
  counts[ROOK] = faces & STRAIGHT_SLIDERS ? count_slides(view, towers, STRAIGHT, captures) : none;
  counts[BISHOP] = faces & DIAGONAL_SLIDERS ? count_slides(view, towers, DIAGONAL, captures) : none;
  counts[QUEEN] = counts[ROOK] + counts[BISHOP];
  counts[KING] = bits_have(faces, KING) ? count_steps(towers, targets, DIRECTIONS, ALL_WAYS) : none;
  counts[KNIGHT] = bits_have(faces, KNIGHT) ? count_steps(towers, targets, JUMPS, ALL_WAYS) : none;
  counts[PAWN] =
      bits_have(faces, PAWN) ? count_steps(towers, targets, DIRECTIONS, pawn_ways) : none;
}

/* Counts fit in the low half of a lane, where SSE2 can compare them and AVX2 multiply them. */
typedef uint32_t HalfLanes __attribute__((vector_size(sizeof(Lanes))));

ALWAYS_INLINE Lanes where_zero(Lanes counts) { return (counts - 1) >> 32; }
ALWAYS_INLINE bool lanes_any(Lanes mask) { return chunk_set((Chunk)mask, 0) != 0; }
ALWAYS_INLINE Lanes counts_times(Lanes a, Lanes b) { return (Lanes)((HalfLanes)a * (HalfLanes)b); }

/* Which faces cannot capture, and so keep their other steps. */
typedef struct FreeFaces {
  FaceSet anywhere;
  Lanes where[FACES];
  Lanes stuck; /* how many of them have no step at all */
} FreeFaces;

typedef struct LaneMobility {
  Lanes moves, captures;
} LaneMobility;

/* The steps of some towers, with all the faces. If they are all the side's towers, it finds the
   free faces, and otherwise it is told them. */
ALWAYS_INLINE LaneMobility lane_mobility(const LaneView *view, Lanes towers, FaceSet faces,
                                         FreeFaces *free, bool are_all) {
  Lanes counts[FACES], captures = {0};
  count_by_face(view, towers, faces, true, counts);
  UNROLL
  for (Face face = 0; face < FACES; face++) {
    if (!bits_have(faces, face)) continue;
    captures += counts[face];
    if (!are_all) continue;
    free->where[face] = where_zero(counts[face]);
    free->anywhere |= (FaceSet)lanes_any(free->where[face]) << face;
  }
  LaneMobility mobility = {captures, captures};
  if (!free->anywhere) return mobility;
  count_by_face(view, towers, free->anywhere, false, counts);
  UNROLL
  for (Face face = 0; face < FACES; face++) {
    if (!bits_have(faces, face)) continue;
    mobility.moves += counts[face] & free->where[face];
    if (are_all) free->stuck += where_zero(counts[face]) & free->where[face] & 1;
  }
  return mobility;
}

/* The position has the batch's turn. */
static LastMoves count_batch(const Batch *batch) {
  const Position *position = batch->position;
  FaceSet faces = kremlin_faces(position);
  Bitboard open = board_of(position)->open;
  bool stack = options_of(&position->rules)->stack;
  LaneView view = {.pawn_directions = pawn_directions_of(&position->rules, batch->turn.side)};
  LastMoves last = {.endings = batch->endings};
  Lanes wholes = {0}, splits = {0}, releases = {0}, captures = {0};
  for (int first = 0; first < batch->size; first += LANES) {
    Lanes own = lanes_load(batch->own + first), times = lanes_load(batch->times + first);
    view.enemy = lanes_load(batch->enemy + first);
    view.empty = open & ~(own | view.enemy);
    view.quiet = stack ? view.empty | own : view.empty;
    FreeFaces free = {0};
    LaneMobility mobility = lane_mobility(&view, own, faces, &free, true);
    wholes += counts_times(mobility.moves, times);
    captures += counts_times(mobility.captures, times);
    if (free.anywhere && lanes_any(where_zero(where_zero(free.stuck))))
      for (int lane = 0; lane < LANES; lane++)
        last.passes += (int64_t)times[lane] * position_passes(position, (int)free.stuck[lane]);
    FOR_EACH_BIT (plane, batch->planes_used) {
      mobility =
          lane_mobility(&view, lanes_load(batch->planes[plane] + first) & own, faces, &free, false);
      if (plane < PLANE_BITS) {
        splits += counts_times(mobility.moves, times) << plane;
        captures += counts_times(mobility.captures, times) << plane;
      } else {
        releases += counts_times(mobility.moves, times) << (plane - PLANE_BITS);
      }
    }
  }
  for (int lane = 0; lane < LANES; lane++) {
    last.steps.all += (int64_t)(wholes[lane] + splits[lane]);
    last.steps.captures += (int64_t)captures[lane];
    last.steps.splits += (int64_t)splits[lane];
    last.steps.releases += (int64_t)releases[lane];
  }
  return last;
}

/* Counts the positions that wait. Copies of the first fill the last vector, and count 0 times. */
static void batch_flush(Batch *batch) {
  if (batch->size == 0) return;
  lanes_store(batch->own + batch->size, lanes_all(batch->own[0]));
  lanes_store(batch->enemy + batch->size, lanes_all(batch->enemy[0]));
  lanes_store(batch->times + batch->size, lanes_all(0));
  FOR_EACH_BIT (plane, batch->planes_used)
    lanes_store(batch->planes[plane] + batch->size, lanes_all(0));
  Position *position = batch->position;
  Turn turn = position->turn;
  position->turn = batch->turn;
  LastMoves last = count_batch(batch);
  add_to_tally(&batch->tally, position, &last, 1, batch->by_kind);
  position->turn = turn;
  batch->size = 0;
  batch->endings = 0;
  batch->planes_used = 0;
}

/* Makes room for so many more positions with this turn. */
ALWAYS_INLINE void batch_reserve(Batch *batch, Turn turn, int positions) {
  if (batch->size + positions > BATCH_SIZE || turn.side != batch->turn.side ||
      turn.roll != batch->turn.roll || turn.counter != batch->turn.counter)
    batch_flush(batch);
  batch->turn = turn;
}

/* Sets the planes of the positions from `first` on. A plane may hold squares that are not the
   side's. */
ALWAYS_INLINE void batch_set_planes(Batch *batch, int first, const Planes *planes) {
  FOR_EACH_BIT (plane, planes->used & ~batch->planes_used)
    memset(batch->planes[plane], 0, (size_t)first * sizeof(Bitboard));
  batch->planes_used |= planes->used;
  FOR_EACH_BIT (plane, batch->planes_used)
    for (int i = first; i < batch->size; i += LANES)
      lanes_store(batch->planes[plane] + i, lanes_all(planes->of[plane]));
}
