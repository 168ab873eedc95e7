/* The last three moves of a count. Compiled once for each instruction set, with KERNEL as its name.
   Only the first of the three is made. */
#include "variants/kremlin/kernel/exceptions.h"
#include "variants/kremlin/kernel/forced.h"

/* The replies of the towers that a first move leaves as they are, unless it covers them, and of
   those that it leaves behind. For a tally, the groups that leave the replier one enemy tower get a
   pass of their own, since capturing that may end the game. */
ALWAYS_INLINE void add_standing_towers(const TowerCache *cache, LastMoves *last,
                                       bool has_lone_enemy, bool moves_again, bool by_kind) {
  bool with_whole = !by_kind || bits_several(cache->replier.squares.enemy) != has_lone_enemy;
  Landings all = {0};
  Steps steps = {0};
  FOR_EACH_BIT (from, cache->valid_movers.towers) {
    const MovingTower *mover = &cache->movers[from];
    int64_t parts = with_whole;
    steps_add(&steps, &mover->vacated, with_whole, by_kind);
    for (int i = 0; i < mover->split_total; i++) {
      const Group *split = &mover->splits[i];
      Colour replier = replier_to(cache, split, moves_again);
      if (by_kind && (count_enemies(cache, split, moves_again) == 1) != has_lone_enemy) continue;
      if (split->heir == replier) steps_add_towers(&steps, mover->rests[i], split->rest, by_kind);
      if (replier != cache->usual_replier) continue;
      parts += split->part.towers;
      if ((split->heir == replier) != moves_again)
        steps_add(&steps, &mover->turned, split->part.towers, by_kind);
    }
    landings_add(&all, &mover->landings, parts);
    if (!moves_again) continue;
    /* The sum below counts each tower as standing still, even through its own moves. */
    const ReplyingTower *self = &cache->replying[from];
    steps_add_towers(&steps, sum_over_landings(&self->deltas, from, &mover->landings, by_kind),
                     weights_times(self->weights, -parts), by_kind);
  }
  FOR_EACH_BIT (square, cache->valid_replying.towers) {
    const ReplyingTower *tower = &cache->replying[square];
    steps_add_towers(&steps, sum_over_landings(&tower->deltas, square, &all, by_kind),
                     tower->weights, by_kind);
  }
  add_steps(last, &steps, 1, has_lone_enemy, by_kind);
}

/* The second moves of the parts themselves. */
ALWAYS_INLINE void add_landed(const TowerCache *cache, LastMoves *last, const Group *group,
                              bool by_kind) {
  const Landings *landings = &cache->movers[group->from].landings;
  SideView side;
  Steps steps = {0};
  side_view_set(&side, cache->replier.tables, lifted_squares(cache, group, cache->turn.side));
  FOR_EACH_BIT (to, landing_squares(landings)) {
    TowerAttacks attacks = attacks_from(&side, to);
    Weights weights = landed_weights(cache->position, group, to, cache->turn.side, by_kind);
    steps_add_towers(&steps, mobility_of(&side, &attacks, by_kind),
                     weights_times(weights, landings_on(landings, to)), by_kind);
  }
  add_steps(last, &steps, 1, !bits_several(side.squares.enemy), by_kind);
}

/* What can be ruled out for all the groups that have the usual replier. */
typedef struct Shortcuts {
  bool no_passes, no_exceptions;
} Shortcuts;

ALWAYS_INLINE void add_group(TowerCache *cache, LastMoves *last, const Group *group,
                             Shortcuts shortcuts, bool moves_again, bool by_kind) {
  Colour replier = replier_to(cache, group, moves_again);
  bool is_usual = replier == cache->usual_replier;
  if (moves_again) add_landed(cache, last, group, by_kind);
  if (!shortcuts.no_passes || !is_usual) add_passes(cache, last, group, replier, moves_again);
  if (shortcuts.no_exceptions && is_usual) return;
  FOR_EACH_BIT (to, landing_squares(&cache->movers[group->from].landings) &
                        exceptional_squares(cache, group, replier, moves_again, by_kind))
    correct_landing(cache, last, group, to, moves_again, by_kind);
}

ALWAYS_INLINE void add_replies(TowerCache *cache, LastMoves *last, bool moves_again, bool by_kind) {
  const Position *position = cache->position;
  Squares squares = cache->replier.squares;
  add_standing_towers(cache, last, false, moves_again, by_kind);
  if (by_kind && !bits_several(squares.enemy))
    add_standing_towers(cache, last, true, moves_again, by_kind);
  Shortcuts shortcuts = {!moves_again && is_never_stuck(&cache->replier),
                         bits_several(moves_again ? squares.enemy : squares.own) &&
                             !citadel_is_held(position, by_kind ? 2 : 3) &&
                             (!by_kind || bits_count(squares.enemy) > 2)};
  bool is_plain = shortcuts.no_passes && shortcuts.no_exceptions;
  FOR_EACH_BIT (from,
                cache->valid_movers.towers & (is_plain ? board_of(position)->tall : EVERY_SQUARE)) {
    const MovingTower *mover = &cache->movers[from];
    Group whole = whole_tower(position, from, cache->turn.side, by_kind);
    for (int i = is_plain ? 0 : -1; i < mover->split_total; i++)
      add_group(cache, last, i < 0 ? &whole : &mover->splits[i], shortcuts, moves_again, by_kind);
  }
}

static void add_branch(Tally *tally, Position *position, Branch branch, int64_t times,
                       bool by_kind) {
  Turn before =
      kremlin_make(position, branch.move.step, kremlin_roll_after(branch.move, &position->rules));
  if (kremlin_has_moves(position)) add_one_move(tally, position, times * branch.weight, by_kind);
  kremlin_unmake(position, branch.move.step, before);
}

/* For a thrown roll with several faces to play, and for a side that is alone on the board. */
static __attribute__((noinline)) void add_every_branch(Tally *tally, Position *position,
                                                       int64_t times, bool by_kind) {
  Branch branches[MAX_BRANCHES];
  int size = kremlin_branches(position, branches);
  for (int i = 0; i < size; i++) add_branch(tally, position, branches[i], times, by_kind);
}

ALWAYS_INLINE void add_cached(Tally *tally, TowerCache *cache, Bitboard changed, int64_t times,
                              bool moves_again, bool by_kind) {
  Position *position = cache->position;
  int rolls = moves_again ? 1 : position_rolls_per_face(position);
  LastMoves last = {0};
  cache_position(cache, changed, moves_again, by_kind);
  add_replies(cache, &last, moves_again, by_kind);
  add_to_tally(tally, position, &last, times * rolls, by_kind);
  position->turn = cache->turn;
  int passes = count_passes(position, &cache->first_tables,
                            squares_of(board_of(position), position->turn.side));
  if (passes) add_branch(tally, position, (Branch){.weight = (uint16_t)passes}, times, by_kind);
}

/* Returns whether it has cached the position, which has moves. */
ALWAYS_INLINE bool add_two_moves(Tally *tally, TowerCache *cache, Bitboard changed, int64_t times,
                                 bool by_kind) {
  Position *position = cache->position;
  bool moves_again = !position_on_last_move(position);
  if (next_side(position, position->turn.side) == position->turn.side ||
      (moves_again && !position_blank_dice(position))) {
    add_every_branch(tally, position, times, by_kind);
    return false;
  }
  if (!moves_again && position_at_limit(position, 1)) return false;
  if (moves_again)
    add_cached(tally, cache, changed, times, true, by_kind);
  else
    add_cached(tally, cache, changed, times, false, by_kind);
  return true;
}

/* Out of line, so that each is compiled once. */
static __attribute__((noinline)) bool count_two_moves(Tally *tally, TowerCache *cache,
                                                      Bitboard changed, int64_t times) {
  return add_two_moves(tally, cache, changed, times, false);
}

static __attribute__((noinline)) bool tally_two_moves(Tally *tally, TowerCache *cache,
                                                      Bitboard changed, int64_t times) {
  return add_two_moves(tally, cache, changed, times, true);
}

typedef bool TwoMoves(Tally *tally, TowerCache *cache, Bitboard changed, int64_t times);

/* Where the positions after two steps may differ. The same part leaves the same rest behind. */
static inline Bitboard squares_that_differ(Step a, Step b) {
  bool same_part = a.from == b.from && a.count == b.count;
  return square_bit(a.to) | square_bit(b.to) |
         (same_part ? 0 : square_bit(a.from) | square_bit(b.from));
}

static void add_three_moves(Tally *tally, TowerCache *cache, TwoMoves *add_rest) {
  Position *position = cache->position;
  Branch branches[MAX_BRANCHES];
  Step cached = {0}; /* the last step whose position was cached */
  for (int i = 0, size = kremlin_branches(position, branches); i < size; i++) {
    Step step = branches[i].move.step;
    Turn before =
        kremlin_make(position, step, kremlin_roll_after(branches[i].move, &position->rules));
    if (kremlin_has_moves(position) &&
        add_rest(tally, cache, squares_that_differ(cached, step), branches[i].weight))
      cached = step;
    kremlin_unmake(position, step, before);
  }
}

static Tally count_last_moves(Position *position, int depth, bool by_kind) {
  assert(depth >= 1 && depth <= 3 && kremlin_has_moves(position));
  if (options_of(&position->rules)->must_capture) return count_forced(position, depth, by_kind);
  TwoMoves *add_two = by_kind ? tally_two_moves : count_two_moves;
  Tally tally = {0};
  TowerCache cache;
  cache.position = position;
  cache.has_tables = 0;
  if (depth == 1) add_one_move(&tally, position, 1, by_kind);
  if (depth == 2) add_two(&tally, &cache, EVERY_SQUARE, 1);
  if (depth == 3) add_three_moves(&tally, &cache, add_two);
  return tally;
}

static uint64_t count(Position *position, int depth) {
  return count_last_moves(position, depth, false).of[NODES];
}

static Tally tally(Position *position, int depth) {
  return count_last_moves(position, depth, true);
}

const Counter FOR_THIS_KERNEL(kremlin_counter) = {count, tally};
