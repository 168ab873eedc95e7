/* The last three moves of a count under capture=must.

   One capture anywhere takes away all of a face's other steps, so replies are no sum over towers,
   and replies.h does not apply. Instead the last move but one is made on bitboards alone, and the
   positions after it are counted in batches. */
#pragma once

#include "variants/kremlin/kernel/batch.h"

ALWAYS_INLINE Planes planes_of(const Batch *batch, Bitboard towers) {
  const Board *board = board_of(batch->position);
  Planes planes = {0};
  FOR_EACH_BIT (square, options_of(&batch->position->rules)->split ? towers & board->tall : 0)
    planes_add(&planes, square, board_tower(board, square), batch->by_kind);
  return planes;
}

static void add_forced_moves(Batch *batch, int depth, int64_t times);

static void add_forced_branch(Batch *batch, Step step, Roll left, int depth, int64_t times) {
  Turn before = kremlin_make(batch->position, step, left);
  if (kremlin_has_moves(batch->position)) add_forced_moves(batch, depth - 1, times);
  kremlin_unmake(batch->position, step, before);
}

static void add_forced_position(Batch *batch, int64_t times) {
  const Position *position = batch->position;
  Squares squares = squares_of(board_of(position), position->turn.side);
  Planes planes = planes_of(batch, squares.own);
  batch_reserve(batch, position->turn, 1);
  int place = batch->size++;
  batch->own[place] = squares.own;
  batch->enemy[place] = squares.enemy;
  batch->times[place] = (uint64_t)times;
  batch_set_planes(batch, place, &planes);
  if (batch->by_kind && (!bits_several(squares.enemy) || citadel_is_held(position, 3)))
    batch->endings += times * kremlin_count_endings(position);
}

typedef struct Mover {
  MoveTables tables, free; /* of all its faces, and of those that cannot capture */
  Squares squares;
} Mover;

/* How many faces make a step that one of them may make. */
ALWAYS_INLINE uint8_t ways_of(const Mover *mover, Square from, Square to) {
  const WaysTable *ways =
      bits_have(mover->squares.enemy, to) ? &mover->tables.capturing : &mover->free.quiet;
  return ways->of[maps_from(from)[RELATION + to]];
}

/* What the first moves of a position have in common. */
typedef struct FirstMoves {
  Mover mover;
  Turn reply;      /* unless the move is really made */
  Squares squares; /* as the replier sees them */
  Planes planes;   /* of the replier's towers */
  Bitboard made;   /* landings that may end the game, change who replies, or let a reply end it */
  int64_t times;
} FirstMoves;

/* A part of a tower, and where it may land. */
typedef struct Part {
  Square from;
  int count;
  Colour heir;
  Bitboard targets;
} Part;

/* The replier's planes after a move that changes one of its towers. */
static void set_changed_planes(Batch *batch, const FirstMoves *first, Part part, int place) {
  const Board *board = board_of(batch->position);
  Tower tower = board_tower(board, part.from);
  Planes planes = planes_of(batch, first->squares.own & ~square_bit(part.from));
  if (part.heir == first->reply.side)
    planes_add(&planes, part.from, tower_rest(tower, part.count), batch->by_kind);
  if (first->reply.side != batch->position->turn.side) {
    batch_set_planes(batch, place, &planes);
    return;
  }
  FOR_EACH_BIT (to, part.targets) {
    Planes landed = planes;
    FOR_EACH_BIT (plane, landed.used) landed.of[plane] &= ~square_bit(to);
    planes_add(&landed, to, tower_cover(board_tower(board, to), tower_top(tower, part.count)),
               batch->by_kind);
    batch->size = place + 1;
    batch_set_planes(batch, place++, &landed);
  }
}

ALWAYS_INLINE void add_forced_part(Batch *batch, const FirstMoves *first, Part part,
                                   bool replies_itself) {
  const Position *position = batch->position;
  bool revives = part.heir != NOBODY && !board_of(position)->owned[part.heir];
  Bitboard made = revives ? EVERY_SQUARE : first->made, from = square_bit(part.from);
  FOR_EACH_BIT (to, part.targets & made) {
    Step step = {.from = (uint8_t)part.from, .to = (uint8_t)to, .count = (uint8_t)part.count};
    add_forced_branch(batch, step, first->reply.roll, 2,
                      first->times * ways_of(&first->mover, part.from, to));
  }
  part.targets &= ~made;
  bool leaves_own = part.heir == first->reply.side;
  Bitboard own = (first->squares.own & ~from) | (leaves_own ? from : 0);
  Bitboard enemy = (first->squares.enemy & ~from) | (leaves_own || part.heir == NOBODY ? 0 : from);
  batch_reserve(batch, first->reply, SQUARES);
  int place = batch->size, size = place;
  uint64_t times = (uint64_t)first->times;
  FOR_EACH_BIT (to, part.targets) {
    batch->own[size] = replies_itself ? own | square_bit(to) : own & ~square_bit(to);
    batch->enemy[size] = replies_itself ? enemy & ~square_bit(to) : enemy | square_bit(to);
    batch->times[size++] = times * ways_of(&first->mover, part.from, to);
  }
  batch->size = size;
  if (!options_of(&position->rules)->split) return;
  if (leaves_own || replies_itself)
    set_changed_planes(batch, first, part, place);
  else
    batch_set_planes(batch, place, &first->planes);
}

/* Where a step that these faces make may end. */
ALWAYS_INLINE Bitboard landings_for(const Mover *mover, FaceSet faces) {
  return (mover->tables.faces & faces ? mover->squares.enemy : 0) |
         (mover->free.faces & faces ? quiet_squares(&mover->tables, mover->squares) : 0);
}

/* Where the tower in each lane may land. */
ALWAYS_INLINE Lanes forced_targets(const Mover *mover, Lanes towers) {
  FaceSet faces = mover->tables.faces;
  Lanes empty = lanes_all(mover->squares.empty), targets = {0};
  if (faces & STRAIGHT_SLIDERS)
    targets |= lanes_slides(towers, empty, STRAIGHT) & landings_for(mover, STRAIGHT_SLIDERS);
  if (faces & DIAGONAL_SLIDERS)
    targets |= lanes_slides(towers, empty, DIAGONAL) & landings_for(mover, DIAGONAL_SLIDERS);
  if (bits_have(faces, KING))
    targets |= lanes_steps(towers, DIRECTIONS, ALL_WAYS) & landings_for(mover, 1U << KING);
  if (bits_have(faces, KNIGHT))
    targets |= lanes_steps(towers, JUMPS, ALL_WAYS) & landings_for(mover, 1U << KNIGHT);
  if (!bits_have(faces, PAWN)) return targets;
  return targets |
         (lanes_steps(towers, DIRECTIONS, mover->tables.pawn_directions & DIAGONAL_WAYS) &
          mover->squares.enemy) |
         (lanes_steps(towers, DIRECTIONS, mover->free.pawn_directions & STRAIGHT_WAYS) &
          quiet_squares(&mover->tables, mover->squares));
}

ALWAYS_INLINE void add_forced_steps(Batch *batch, const FirstMoves *first, bool replies_itself) {
  const Board *board = board_of(batch->position);
  Bitboard splitting = options_of(&batch->position->rules)->split ? board->tall : 0;
  Bitboard targets[SQUARES + LANES];
  int towers = 0;
  FOR_EACH_BIT (from, first->mover.squares.own) targets[towers++] = square_bit(from);
  lanes_store(targets + towers, lanes_all(0));
  for (int i = 0; i < towers; i += LANES)
    lanes_store(targets + i, forced_targets(&first->mover, lanes_load(targets + i)));
  const Bitboard *next = targets;
  FOR_EACH_BIT (from, first->mover.squares.own) {
    Part part = {from, board->height[from], NOBODY, *next++};
    if (!part.targets) continue;
    add_forced_part(batch, first, part, replies_itself);
    while (bits_have(splitting, from) && --part.count) {
      part.heir = tower_colour(board_tower(board, from), part.count);
      add_forced_part(batch, first, part, replies_itself);
    }
  }
}

/* The dice are not thrown, or the first move ends the turn. */
static void add_two_forced_moves(Batch *batch, int64_t times) {
  const Position *position = batch->position;
  Turn turn = position->turn;
  FirstMoves first;
  if (position_on_last_move(position)) {
    if (position_at_limit(position, 1)) return;
    first.reply = turn_after(turn, next_side(position, turn.side));
    first.times = times * position_rolls_per_face(position);
  } else {
    first.reply = turn;
    first.reply.roll = (Roll)((position_blank_dice(position) - 1) * roll_of(BLANK));
    first.times = times;
  }
  bool replies_itself = first.reply.side == turn.side;
  first.squares = squares_of(board_of(position), first.reply.side);
  first.planes = planes_of(batch, first.squares.own);
  Bitboard victims = replies_itself ? first.squares.enemy : first.squares.own;
  bool near_end = citadel_is_held(position, batch->by_kind ? 2 : 3) ||
                  (batch->by_kind && bits_count(first.squares.enemy) <= 2);
  first.made = near_end ? EVERY_SQUARE : bits_several(victims) ? 0 : victims;

  Mover *mover = &first.mover;
  FaceSet faces = kremlin_faces(position), free = faces & ~kremlin_capturing_faces(position);
  move_tables_set(&mover->tables, &position->rules, faces, turn.side);
  move_tables_set(&mover->free, &position->rules, free, turn.side);
  mover->squares = squares_of(board_of(position), turn.side);
  if (replies_itself)
    add_forced_steps(batch, &first, true);
  else
    add_forced_steps(batch, &first, false);
  int passes = free ? count_passes(position, &mover->tables, mover->squares) : 0;
  if (passes) add_forced_branch(batch, (Step){0}, 0, 2, times * passes);
}

/* Out of line, for the size of its frame. */
static __attribute__((noinline)) void add_forced_branches(Batch *batch, int depth, int64_t times) {
  Branch branches[MAX_BRANCHES];
  for (int i = 0, size = kremlin_branches(batch->position, branches); i < size; i++)
    add_forced_branch(batch, branches[i].move.step,
                      kremlin_roll_after(branches[i].move, &batch->position->rules), depth,
                      times * branches[i].weight);
}

static void add_forced_moves(Batch *batch, int depth, int64_t times) {
  const Position *position = batch->position;
  if (depth == 1)
    add_forced_position(batch, times);
  else if (depth == 2 && (position_on_last_move(position) || position_blank_dice(position)))
    add_two_forced_moves(batch, times);
  else
    add_forced_branches(batch, depth, times);
}

static __attribute__((noinline)) Tally count_forced(Position *position, int depth, bool by_kind) {
  Batch batch;
  memset(&batch, 0, offsetof(Batch, own));
  batch.position = position;
  batch.by_kind = by_kind;
  add_forced_moves(&batch, depth, 1);
  batch_flush(&batch);
  return batch.tally;
}
