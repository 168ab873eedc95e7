/* What a count of two moves knows of each tower. That depends only on the squares that the tower
   sees, so from one position to its sibling most of it still holds. */
#pragma once

#include "variants/kremlin/kernel/replies.h"
#include "variants/kremlin/kernel/tally.h"

/* One of the first mover's towers. */
typedef struct MovingTower {
  Landings landings;     /* of any one of its parts */
  Steps vacated, turned; /* what such a part adds to the replies of the towers that it sees */
  int split_total;
  Group splits[COLOURS];
  Mobility rests[COLOURS]; /* by split, if its heir replies: summed over its landings */
} MovingTower;

/* One of the usual replier's towers. */
typedef struct ReplyingTower {
  MobilityDeltas deltas;
  Weights weights;
} ReplyingTower;

/* For one of those two roles: the towers whose entries are valid, and what each depends on. */
typedef struct Validity {
  Bitboard towers;
  Bitboard depends_on[SQUARES];
} Validity;

typedef struct TowerCache {
  Position *position;   /* with the reply's roll and counter; its side means nothing */
  Turn turn;            /* of the first move */
  Colour usual_replier; /* unless a split brings back a side that had no tower */
  MoveTables first_tables, tables[COLOURS];
  ColourSet has_tables; /* none until a position is cached */
  SideView replier;
  Validity valid_movers, valid_replying;
  MovingTower movers[SQUARES];
  ReplyingTower replying[SQUARES];
} TowerCache;

ALWAYS_INLINE const MoveTables *tables_of(TowerCache *cache, Colour colour) {
  const Position *position = cache->position;
  if (!bits_have(cache->has_tables, colour))
    move_tables_set(&cache->tables[colour], &position->rules, kremlin_faces(position), colour);
  cache->has_tables |= 1U << colour;
  return &cache->tables[colour];
}

ALWAYS_INLINE Colour replier_to(const TowerCache *cache, const Group *group, bool moves_again) {
  unsigned next = cache->turn.side + 1U;
  bool comes_first = !moves_again && group->heir != NOBODY &&
                     (group->heir - next) % COLOURS < (cache->usual_replier - next) % COLOURS;
  return comes_first ? group->heir : cache->usual_replier;
}

/* The squares that the tower sees, and its own. The replier's dice have all the mover's faces. */
ALWAYS_INLINE Bitboard squares_that_matter(const SideView *replier, Square square,
                                           const TowerAttacks *attacks) {
  int8_t unseen = bits_have(replier->tables->faces, KNIGHT) ? UNRELATED : KNIGHT_JUMP;
  Bitboard seen = square_bit(square);
  FOR_EACH_CHUNK (i)
    seen |= chunk_set(
        ~attacks->hidden.chunks[i] & (chunk_load(maps_from(square) + RELATION, i) < unseen), i);
  return seen;
}

ALWAYS_INLINE Mobility mobility_of_rest(TowerCache *cache, const MovingTower *mover,
                                        const Group *split, bool moves_again, bool by_kind) {
  SideView revived;
  const SideView *side = split->heir == cache->usual_replier ? &cache->replier : &revived;
  if (side == &revived)
    side_view_set(&revived, tables_of(cache, split->heir),
                  squares_of(board_of(cache->position), split->heir));
  TowerAttacks attacks = attacks_from(side, split->from);
  MobilityDeltas deltas;
  find_deltas(&deltas, side, split->from, &attacks, moves_again, by_kind);
  return sum_over_landings(&deltas, split->from, &mover->landings, by_kind);
}

ALWAYS_INLINE void cache_mover(TowerCache *cache, const SideView *side, Square from,
                               bool moves_again, bool by_kind) {
  const Position *position = cache->position;
  const SideView *replier = &cache->replier;
  MovingTower *mover = &cache->movers[from];
  TowerAttacks attacks = attacks_from(side, from);
  FOR_EACH_CHUNK (i) mover->landings.ways.chunks[i] = attacks.ways.chunks[i];
  mover->landings.moves = mobility_of(side, &attacks, false).moves;
  Bitboard seen = cache->valid_movers.depends_on[from] =
      squares_that_matter(replier, from, &attacks);
  Steps vacated = {0}, turned = {0};
  FOR_EACH_BIT (square, seen & replier->squares.own & ~square_bit(from)) {
    Lifted lifted =
        sum_over_lift(replier, square,
                      (Lift){from, side->tables, &mover->landings, attacks.empties}, moves_again);
    steps_add_towers(&vacated, lifted.vacated, cache->replying[square].weights, by_kind);
    steps_add_towers(&turned, lifted.turned, cache->replying[square].weights, by_kind);
  }
  mover->vacated = vacated;
  mover->turned = turned;
  bool splits = options_of(&position->rules)->split && bits_have(board_of(position)->tall, from) &&
                mover->landings.moves;
  mover->split_total =
      splits ? list_splits(position, from, cache->turn.side, mover->splits, by_kind) : 0;
  for (int i = 0; i < mover->split_total; i++)
    if (mover->splits[i].heir == replier_to(cache, &mover->splits[i], moves_again))
      mover->rests[i] = mobility_of_rest(cache, mover, &mover->splits[i], moves_again, by_kind);
}

ALWAYS_INLINE void cache_replying(TowerCache *cache, Square square, bool moves_again,
                                  bool by_kind) {
  ReplyingTower *tower = &cache->replying[square];
  TowerAttacks attacks = attacks_from(&cache->replier, square);
  cache->valid_replying.depends_on[square] = squares_that_matter(&cache->replier, square, &attacks);
  find_deltas(&tower->deltas, &cache->replier, square, &attacks, moves_again, by_kind);
  tower->weights = weights_of(cache->position, square, cache->usual_replier, by_kind);
}

/* Returns the towers whose entries are stale. The caller renews them, so all become valid. */
ALWAYS_INLINE Bitboard take_stale(Validity *validity, Bitboard towers, Bitboard changed) {
  Bitboard stale = towers & ~validity->towers;
  FOR_EACH_BIT (square, towers & validity->towers)
    stale |= (Bitboard)((validity->depends_on[square] & changed) != 0) << square;
  validity->towers = towers;
  return stale;
}

/* The position has the turn of the first move, and is left with the reply's roll and counter. It
   differs from the one last cached at most on the changed squares. */
ALWAYS_INLINE void cache_position(TowerCache *cache, Bitboard changed, bool moves_again,
                                  bool by_kind) {
  Position *position = cache->position;
  Turn turn = position->turn;
  Colour replier = moves_again ? turn.side : next_side(position, turn.side);
  if (!cache->has_tables || turn.side != cache->turn.side || turn.roll != cache->turn.roll ||
      replier != cache->usual_replier) {
    cache->has_tables = 0;
    cache->valid_movers.towers = cache->valid_replying.towers = 0;
    move_tables_set(&cache->first_tables, &position->rules, kremlin_faces(position), turn.side);
  }
  cache->turn = turn;
  cache->usual_replier = replier;
  if (moves_again)
    position->turn.roll = (Roll)((position_blank_dice(position) - 1) * roll_of(BLANK));
  else
    position->turn = turn_after(turn, WHITE);
  SideView side;
  side_view_set(&side, &cache->first_tables, squares_of(board_of(position), turn.side));
  side_view_set(&cache->replier, tables_of(cache, replier),
                squares_of(board_of(position), replier));
  FOR_EACH_BIT (square, take_stale(&cache->valid_replying, cache->replier.squares.own, changed))
    cache_replying(cache, square, moves_again, by_kind);
  FOR_EACH_BIT (from, take_stale(&cache->valid_movers, side.squares.own, changed))
    cache_mover(cache, &side, from, moves_again, by_kind);
}
