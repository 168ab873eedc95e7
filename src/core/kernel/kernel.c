/* The last two moves of a count. Compiled once for each instruction set, with KERNEL as its name.

   A first move takes one of three paths, the fastest that is exact for it:
   - all the landings of a lifted part share one lane (see mobility.h);
   - a capture of one of the replying side's towers gets a lane of its own;
   - a move that may end the game, change who replies or leave a pawn stuck is really made. */
#include "core/kernel/batch.h"

typedef struct Counter {
  Position *position;
  Tally tally;
  Batch parts, singles;
} Counter;

/* The side's towers, and in how many ways each lands on each square. */
typedef struct Movers {
  int size;
  Bitboard from[SQUARES + LANES];
  Bitboard landings[3][SQUARES + LANES];
} Movers;

/* Out of line, so that the four specialisations are compiled once each. */
static __attribute__((noinline)) void count_singles(Counter *counter, bool by_kind) {
  if (by_kind)
    batch_count(&counter->singles, &counter->tally, (Wants){.captures = true});
  else
    batch_count(&counter->singles, &counter->tally, (Wants){0});
}

ALWAYS_INLINE void add_single(Counter *counter, const Sight *sight, uint64_t weight, bool by_kind) {
  Batch *batch = &counter->singles;
  batch->weight[batch_add(batch, sight, by_kind)] = weight;
  if (batch->size == BATCH_SIZE) count_singles(counter, by_kind);
}

/* Makes the batch of singles fit the position's turn. */
static void match_turn(Counter *counter, bool by_kind) {
  Turn wanted = counter->position->turn, held = counter->singles.turn;
  if (wanted.side == held.side && wanted.roll == held.roll && wanted.counter == held.counter)
    return;
  count_singles(counter, by_kind);
  batch_open(&counter->singles, counter->position);
}

static bool holds_of_citadel(const Position *position, int colour, int squares) {
  return position->rules.citadel &&
         bits_count(position->board.owned[colour] & position->board.centre) >= squares;
}

static bool citadel_is_near(const Position *position) {
  for (int colour = 0; colour < COLOURS; colour++)
    if (holds_of_citadel(position, colour, 3)) return true;
  return false;
}

/* Counts the moves of the position as it stands. */
ALWAYS_INLINE void add_position(Counter *counter, uint64_t weight, bool by_kind) {
  Position *position = counter->position;
  match_turn(counter, by_kind);
  Sight sight = sight_of(position, position->turn.side, by_kind);
  add_single(counter, &sight, weight, by_kind);
  if (!by_kind || counter->singles.move_ends_game) return;
  if (!bits_several(sight.occupied & ~sight.own) || citadel_is_near(position))
    counter->tally.of[ENDINGS] += weight * position_count_endings(position);
}

static void add_branch(Counter *counter, Branch branch, bool by_kind) {
  Turn before = position_advance(counter->position, branch.step, branch.left);
  if (position_has_moves(counter->position)) add_position(counter, branch.weight, by_kind);
  position_retreat(counter->position, branch.step, before);
}

static __attribute__((noinline)) void add_every_branch(Counter *counter, bool by_kind) {
  Branch branches[MAX_BRANCHES];
  int size = position_branches(counter->position, branches);
  for (int i = 0; i < size; i++) add_branch(counter, branches[i], by_kind);
}

/* Returns how many of the faces have no step. */
ALWAYS_INLINE int find_movers(const Position *position, Movers *movers) {
  const Board *board = &position->board;
  Bitboard own = board->owned[position->turn.side];
  movers->size = 0;
  for (Bitboard left = own; left; left &= left - 1) movers->from[movers->size++] = left & -left;
  lanes_store(&movers->from[movers->size], (Lanes){0});
  Setting setting = setting_of(position);
  Scene scene = scene_make(&setting, lanes_all(own), lanes_all(board_occupied(board)));
  FaceSet stuck = setting.faces;
  for (int first = 0; first < movers->size; first += LANES) {
    Mobility mobility = mobility_of(&setting, &scene, lanes_load(&movers->from[first]), (Wants){0});
    Numbers landings = {0};
    UNROLL
    for (int face = 0; face < FACES; face++) {
      if (!bits_have(setting.faces, face)) continue;
      numbers_increase(&landings, mobility.reach[face]);
      stuck &= ~((FaceSet)lanes_any(mobility.reach[face]) << face);
    }
    for (int i = 0; i < 3; i++) lanes_store(&movers->landings[i][first], landings.bit[i]);
  }
  return bits_count(stuck);
}

/* The squares on which any part's landing must really be made. */
ALWAYS_INLINE Bitboard delicate_squares(const Counter *counter, const Sight *replier,
                                        bool by_kind) {
  const Position *position = counter->position;
  unsigned pawn_ways = counter->parts.setting.pawn_ways;
  Bitboard delicate = bits_several(replier->own) ? 0 : replier->own;
  if (holds_of_citadel(position, position->turn.side, by_kind ? 2 : 3))
    delicate |= position->board.centre;
  /* A landing blocks one square, so a pawn with two to step to is never stuck. */
  Bitboard empty = position->board.open & ~replier->occupied;
  if (pawn_ways &&
      !bits_several(bitboard_steps(replier->own, DIRECTIONS, pawn_ways & STRAIGHT_WAYS) & empty))
    delicate |= bitboard_steps(replier->own | position->board.tall, DIRECTIONS, pawn_ways) & empty;
  /* Only a tally asks whether the reply ends the game. One enemy tower may be the last. */
  if (by_kind && (bits_count(replier->occupied & ~replier->own) <= 2 || citadel_is_near(position)))
    return EVERY_SQUARE;
  return delicate;
}

ALWAYS_INLINE uint64_t ways_to_land(const Bitboard landings[3], int square) {
  return (landings[0] >> square & 1) + 2 * (landings[1] >> square & 1) +
         4 * (landings[2] >> square & 1);
}

/* Counts the replies to every move of one lifted part. `lifted` is what the replier then sees. */
ALWAYS_INLINE void add_part(Counter *counter, Sight *lifted, const Bitboard landings[3],
                            Bitboard delicate, bool by_kind) {
  Bitboard own = lifted->own;
  Bitboard targets = (landings[0] | landings[1] | landings[2]) & ~delicate;
  if (targets & ~own) {
    int lane = batch_add(&counter->parts, lifted, by_kind);
    for (int i = 0; i < 3; i++) counter->parts.landings[i][lane] = landings[i] & targets & ~own;
  }
  FOR_EACH_BIT (to, targets & own) {
    lifted->own = own ^ square_bit(to);
    add_single(counter, lifted, ways_to_land(landings, to), by_kind);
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
ALWAYS_INLINE Bitboard add_split(Counter *counter, const Sight *replier, Step step,
                                 const Bitboard landings[3], Bitboard delicate, bool by_kind) {
  const Position *position = counter->position;
  int side = position->turn.side, next = counter->parts.turn.side;
  Tower rest = tower_rest(board_tower(&position->board, step.from), step.count);
  int heir = tower_owner(rest);
  bool heir_replies =
      heir != side && (heir - side + COLOURS) % COLOURS < (next - side + COLOURS) % COLOURS;
  bool heir_nears_citadel = bits_have(position->board.centre, step.from) &&
                            holds_of_citadel(position, heir, by_kind ? 2 : 3);
  if (heir_replies || heir_nears_citadel) return EVERY_SQUARE;
  Sight lifted = *replier;
  if (heir == next) sight_add_tower(&lifted, step.from, rest, by_kind);
  add_part(counter, &lifted, landings, delicate, by_kind);
  return delicate;
}

/* For a last move of a turn that another side answers. Weights are per roll until the end. */
ALWAYS_INLINE void add_replies(Counter *counter, bool by_kind) {
  Position *position = counter->position;
  Movers movers;
  int passes = position_passes(position, find_movers(position, &movers));
  Turn before = position_advance(position, (Step){0}, 0);
  batch_open(&counter->parts, position);
  batch_open(&counter->singles, position);
  Sight replier = sight_of(position, position->turn.side, by_kind);
  position_retreat(position, (Step){0}, before);

  Bitboard delicate = delicate_squares(counter, &replier, by_kind);
  Deferred deferred[MAX_CHECKERS];
  int deferred_count = 0;
  for (int i = 0; i < movers.size; i++) {
    const Bitboard landings[3] = {movers.landings[0][i], movers.landings[1][i],
                                  movers.landings[2][i]};
    Bitboard targets = landings[0] | landings[1] | landings[2];
    int from = bits_first(movers.from[i]);
    Step step = {.from = (uint8_t)from, .count = position->board.height[from]};
    replier.occupied ^= movers.from[i];
    add_part(counter, &replier, landings, delicate, by_kind);
    replier.occupied ^= movers.from[i];
    if (targets & delicate) deferred[deferred_count++] = (Deferred){step, i, targets & delicate};
    while (position->rules.split && --step.count > 0) {
      Bitboard left = targets & add_split(counter, &replier, step, landings, delicate, by_kind);
      if (left) deferred[deferred_count++] = (Deferred){step, i, left};
    }
  }
  batch_count(&counter->parts, &counter->tally, (Wants){.shadows = true, .captures = by_kind});

  for (const Deferred *part = deferred; part < deferred + deferred_count; part++) {
    const Bitboard landings[3] = {movers.landings[0][part->mover], movers.landings[1][part->mover],
                                  movers.landings[2][part->mover]};
    FOR_EACH_BIT (to, part->squares) {
      Step step = {.from = part->step.from, .to = (uint8_t)to, .count = part->step.count};
      add_branch(counter, (Branch){.step = step, .weight = (uint16_t)ways_to_land(landings, to)},
                 by_kind);
    }
  }
  count_singles(counter, by_kind);
  uint64_t rolls = (uint64_t)position_rolls_per_face(position);
  for (int kind = 0; kind < (by_kind ? KINDS : 1); kind++) counter->tally.of[kind] *= rolls;
  if (passes) add_branch(counter, (Branch){.weight = (uint16_t)passes}, by_kind);
}

ALWAYS_INLINE Tally count_last_moves(Position *position, int depth, bool by_kind) {
  Counter counter;
  counter.position = position;
  counter.tally = (Tally){0};
  int side = position->turn.side;
  bool turn_ends = position_on_last_move(position);
  if (depth == 2 && turn_ends && position_at_limit(position, 1)) return counter.tally;
  if (depth == 2 && turn_ends && position_next_side(position, side) != side) {
    add_replies(&counter, by_kind);
  } else {
    batch_open(&counter.singles, position);
    if (depth == 1)
      add_position(&counter, 1, by_kind);
    else
      add_every_branch(&counter, by_kind);
  }
  if (counter.singles.size) count_singles(&counter, by_kind);
  return counter.tally;
}

static uint64_t count(Position *position, int depth) {
  return count_last_moves(position, depth, false).of[NODES];
}

static Tally tally(Position *position, int depth) {
  return count_last_moves(position, depth, true);
}

#define DEFINE_KERNEL(name) const Kernel KERNEL_##name = {#name, count, tally}
#define DEFINE_KERNEL_NAMED(macro) DEFINE_KERNEL(macro)
DEFINE_KERNEL_NAMED(KERNEL);
