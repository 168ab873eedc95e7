/* The last two moves of a count. Compiled once for each instruction set, with KERNEL as its name.

   A first move takes one of three paths, the fastest that is exact for it:
   - all the landings of a lifted part share one lane (see mobility.h);
   - a capture of one of the replying side's towers gets a lane of its own;
   - a move that may end the game, change who replies or leave a pawn stuck is really made. */
#include "variants/kremlin/kernel/batch.h"

typedef struct Counting {
  Position *position;
  Tally tally;
  Batch parts, singles;
} Counting;

/* The side's towers, and in how many ways each lands on each square. */
typedef struct Movers {
  int size;
  Bitboard from[SQUARES + LANES];
  Bitboard landings[3][SQUARES + LANES];
} Movers;

/* Out of line, so that the four specialisations are compiled once each. */
static __attribute__((noinline)) void count_singles(Counting *counting, bool by_kind) {
  if (by_kind)
    batch_count(&counting->singles, &counting->tally, (CountFlags){.captures = true});
  else
    batch_count(&counting->singles, &counting->tally, (CountFlags){0});
}

ALWAYS_INLINE void add_single(Counting *counting, const SideBoard *board, uint64_t weight,
                              bool by_kind) {
  Batch *batch = &counting->singles;
  batch->weight[batch_add(batch, board, by_kind)] = weight;
  if (batch->size == BATCH_SIZE) count_singles(counting, by_kind);
}

/* Makes the batch of singles fit the position's turn. */
static void match_turn(Counting *counting, bool by_kind) {
  Turn wanted = counting->position->turn, held = counting->singles.turn;
  if (wanted.side == held.side && wanted.roll == held.roll && wanted.counter == held.counter)
    return;
  count_singles(counting, by_kind);
  batch_open(&counting->singles, counting->position);
}

static bool holds_centre_squares(const Position *position, Colour colour, int squares) {
  return options_of(&position->rules)->citadel &&
         bits_count(board_of(position)->owned[colour] & board_of(position)->centre) >= squares;
}

static bool citadel_is_near(const Position *position) {
  for (Colour colour = 0; colour < COLOURS; colour++)
    if (holds_centre_squares(position, colour, 3)) return true;
  return false;
}

/* Counts the moves of the position as it stands. */
ALWAYS_INLINE void add_position(Counting *counting, uint64_t weight, bool by_kind) {
  Position *position = counting->position;
  match_turn(counting, by_kind);
  SideBoard board = side_board_of(position, position->turn.side, by_kind);
  add_single(counting, &board, weight, by_kind);
  if (!by_kind || counting->singles.move_ends_game) return;
  if (!bits_several(board.occupied & ~board.own) || citadel_is_near(position))
    counting->tally.of[ENDINGS] += weight * kremlin_count_endings(position);
}

static void add_branch(Counting *counting, Branch branch, bool by_kind) {
  Turn before = kremlin_make(counting->position, branch.step, branch.left);
  if (kremlin_has_moves(counting->position)) add_position(counting, branch.weight, by_kind);
  kremlin_unmake(counting->position, branch.step, before);
}

static __attribute__((noinline)) void add_every_branch(Counting *counting, bool by_kind) {
  Branch branches[MAX_BRANCHES];
  int size = position_branches(counting->position, branches);
  for (int i = 0; i < size; i++) add_branch(counting, branches[i], by_kind);
}

/* Returns how many of the faces have no step. */
ALWAYS_INLINE int find_movers(const Position *position, Movers *movers) {
  const Board *board = board_of(position);
  Bitboard own = board->owned[position->turn.side];
  movers->size = 0;
  for (Bitboard left = own; left; left &= left - 1) movers->from[movers->size++] = left & -left;
  lanes_store(&movers->from[movers->size], (Lanes){0});
  MoveRules rules = move_rules_of(position);
  Occupancy occupancy = occupancy_of(&rules, lanes_all(own), lanes_all(board_occupied(board)));
  FaceSet stuck = rules.faces;
  for (int first = 0; first < movers->size; first += LANES) {
    Mobility mobility =
        mobility_of(&rules, &occupancy, lanes_load(&movers->from[first]), (CountFlags){0});
    BitSlices landings = {0};
    UNROLL
    for (Face face = 0; face < FACES; face++) {
      if (!bits_have(rules.faces, face)) continue;
      slices_increase(&landings, mobility.reach[face]);
      stuck &= ~((FaceSet)lanes_any(mobility.reach[face]) << face);
    }
    for (int i = 0; i < 3; i++) lanes_store(&movers->landings[i][first], landings.bit[i]);
  }
  return bits_count(stuck);
}

/* The squares on which any part's landing must really be made. */
ALWAYS_INLINE Bitboard slow_path_squares(const Counting *counting, const SideBoard *replier,
                                         bool by_kind) {
  const Position *position = counting->position;
  unsigned pawn_directions = counting->parts.rules.pawn_directions;
  Bitboard slow = bits_several(replier->own) ? 0 : replier->own;
  if (holds_centre_squares(position, position->turn.side, by_kind ? 2 : 3))
    slow |= board_of(position)->centre;
  /* A landing blocks one square, so a pawn with two to step to is never stuck. */
  Bitboard empty = board_of(position)->open & ~replier->occupied;
  if (pawn_directions &&
      !bits_several(bitboard_steps(replier->own, DIRECTIONS, pawn_directions & STRAIGHT_WAYS) &
                    empty))
    slow |= bitboard_steps(replier->own | board_of(position)->tall, DIRECTIONS, pawn_directions) &
            empty;
  /* Only a tally asks whether the reply ends the game. One enemy tower may be the last. */
  if (by_kind && (bits_count(replier->occupied & ~replier->own) <= 2 || citadel_is_near(position)))
    return EVERY_SQUARE;
  return slow;
}

ALWAYS_INLINE uint64_t ways_to_land(const Bitboard landings[3], Square square) {
  return (landings[0] >> square & 1) + 2 * (landings[1] >> square & 1) +
         4 * (landings[2] >> square & 1);
}

/* Counts the replies to every move of one lifted part. `lifted` is what the replier then sees. */
ALWAYS_INLINE void add_part(Counting *counting, SideBoard *lifted, const Bitboard landings[3],
                            Bitboard slow, bool by_kind) {
  Bitboard own = lifted->own;
  Bitboard targets = (landings[0] | landings[1] | landings[2]) & ~slow;
  if (targets & ~own) {
    int lane = batch_add(&counting->parts, lifted, by_kind);
    for (int i = 0; i < 3; i++) counting->parts.landings[i][lane] = landings[i] & targets & ~own;
  }
  FOR_EACH_BIT (to, targets & own) {
    lifted->own = own ^ square_bit(to);
    add_single(counting, lifted, ways_to_land(landings, to), by_kind);
  }
  lifted->own = own;
}

/* A part some of whose landings must really be made. */
typedef struct Deferred {
  Step step;
  int mover;
  Bitboard squares;
} Deferred;

/* Counts one upper part of a tall tower, and returns the squares that it leaves to the caller. */
ALWAYS_INLINE Bitboard add_split(Counting *counting, const SideBoard *replier, Step step,
                                 const Bitboard landings[3], Bitboard slow, bool by_kind) {
  const Position *position = counting->position;
  int side = position->turn.side, next = counting->parts.turn.side;
  Tower rest = tower_rest(board_tower(board_of(position), step.from), step.count);
  Colour heir = tower_owner(rest);
  bool heir_replies =
      heir != side && (heir - side + COLOURS) % COLOURS < (next - side + COLOURS) % COLOURS;
  bool heir_nears_citadel = bits_have(board_of(position)->centre, step.from) &&
                            holds_centre_squares(position, heir, by_kind ? 2 : 3);
  if (heir_replies || heir_nears_citadel) return EVERY_SQUARE;
  SideBoard lifted = *replier;
  if (heir == next) side_board_add_tower(&lifted, step.from, rest, by_kind);
  add_part(counting, &lifted, landings, slow, by_kind);
  return slow;
}

/* For a last move of a turn that another side answers. Weights are per roll until the end. */
ALWAYS_INLINE void add_replies(Counting *counting, bool by_kind) {
  Position *position = counting->position;
  Movers movers;
  int passes = position_passes(position, find_movers(position, &movers));
  Turn before = kremlin_make(position, (Step){0}, 0);
  batch_open(&counting->parts, position);
  batch_open(&counting->singles, position);
  SideBoard replier = side_board_of(position, position->turn.side, by_kind);
  kremlin_unmake(position, (Step){0}, before);

  Bitboard slow = slow_path_squares(counting, &replier, by_kind);
  Deferred deferred[MAX_CHECKERS];
  int deferred_count = 0;
  for (int i = 0; i < movers.size; i++) {
    const Bitboard landings[3] = {movers.landings[0][i], movers.landings[1][i],
                                  movers.landings[2][i]};
    Bitboard targets = landings[0] | landings[1] | landings[2];
    Square from = bits_first(movers.from[i]);
    Step step = {.from = (uint8_t)from, .count = board_of(position)->height[from]};
    replier.occupied ^= movers.from[i];
    add_part(counting, &replier, landings, slow, by_kind);
    replier.occupied ^= movers.from[i];
    if (targets & slow) deferred[deferred_count++] = (Deferred){step, i, targets & slow};
    while (options_of(&position->rules)->split && --step.count > 0) {
      Bitboard left = targets & add_split(counting, &replier, step, landings, slow, by_kind);
      if (left) deferred[deferred_count++] = (Deferred){step, i, left};
    }
  }
  batch_count(&counting->parts, &counting->tally,
              (CountFlags){.shadows = true, .captures = by_kind});

  for (const Deferred *part = deferred; part < deferred + deferred_count; part++) {
    const Bitboard landings[3] = {movers.landings[0][part->mover], movers.landings[1][part->mover],
                                  movers.landings[2][part->mover]};
    FOR_EACH_BIT (to, part->squares) {
      Step step = {.from = part->step.from, .to = (uint8_t)to, .count = part->step.count};
      add_branch(counting, (Branch){.step = step, .weight = (uint16_t)ways_to_land(landings, to)},
                 by_kind);
    }
  }
  count_singles(counting, by_kind);
  uint64_t rolls = (uint64_t)position_rolls_per_face(position);
  for (int kind = 0; kind < (by_kind ? KINDS : 1); kind++) counting->tally.of[kind] *= rolls;
  if (passes) add_branch(counting, (Branch){.weight = (uint16_t)passes}, by_kind);
}

ALWAYS_INLINE Tally count_last_moves(Position *position, int depth, bool by_kind) {
  assert((depth == 1 || depth == 2) && kremlin_has_moves(position));
  Counting counting;
  counting.position = position;
  counting.tally = (Tally){0};
  Colour side = position->turn.side;
  bool turn_ends = position_on_last_move(position);
  if (depth == 2 && turn_ends && position_at_limit(position, 1)) return counting.tally;
  if (depth == 2 && turn_ends && next_side(position, side) != side) {
    add_replies(&counting, by_kind);
  } else {
    batch_open(&counting.singles, position);
    if (depth == 1)
      add_position(&counting, 1, by_kind);
    else
      add_every_branch(&counting, by_kind);
  }
  if (counting.singles.size) count_singles(&counting, by_kind);
  return counting.tally;
}

static uint64_t count(Position *position, int depth) {
  return count_last_moves(position, depth, false).of[NODES];
}

static Tally tally(Position *position, int depth) {
  return count_last_moves(position, depth, true);
}

const Counter FOR_THIS_KERNEL(kremlin_counter) = {count, tally};
