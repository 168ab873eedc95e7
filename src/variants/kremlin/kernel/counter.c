/* The last three moves of a count. Compiled once for each instruction set, with KERNEL as its name.
   Only the first of the three is made. */
#include "variants/kremlin/kernel/exceptions.h"

/* The replies of the towers that a first move leaves as they are, unless it covers them, and of
   those that it leaves behind. A tally takes the groups that leave a lone enemy apart. */
ALWAYS_INLINE void add_standing_towers(const Survey *survey, LastMoves *last, bool has_lone_enemy,
                                       bool twice, bool by_kind) {
  bool with_whole = !by_kind || bits_several(survey->replier.squares.enemy) != has_lone_enemy;
  Landings all = {0};
  Steps steps = {0};
  FOR_EACH_BIT (from, survey->known_movers.towers) {
    const Mover *mover = &survey->movers[from];
    int64_t parts = with_whole;
    steps_add(&steps, &mover->vacated, with_whole, by_kind);
    for (int i = 0; i < mover->split_total; i++) {
      const Group *split = &mover->splits[i];
      Colour replier = replier_to(survey, split, twice);
      if (by_kind && (count_enemies(survey, split, twice) == 1) != has_lone_enemy) continue;
      if (split->heir == replier) steps_add_towers(&steps, mover->rests[i], split->rest, by_kind);
      if (replier != survey->usual_replier) continue;
      parts += split->part.towers;
      if ((split->heir == replier) != twice)
        steps_add(&steps, &mover->turned, split->part.towers, by_kind);
    }
    landings_add(&all, &mover->landings, parts);
    if (!twice) continue;
    /* A tower is no bystander to its own moves. */
    const Bystander *self = &survey->bystanders[from];
    steps_add_towers(&steps, sum_over_landings(&self->exposure, from, &mover->landings, by_kind),
                     weights_times(self->weights, -parts), by_kind);
  }
  FOR_EACH_BIT (square, survey->known_bystanders.towers) {
    const Bystander *bystander = &survey->bystanders[square];
    steps_add_towers(&steps, sum_over_landings(&bystander->exposure, square, &all, by_kind),
                     bystander->weights, by_kind);
  }
  add_steps(last, &steps, 1, has_lone_enemy, by_kind);
}

/* The second moves of the parts themselves. */
ALWAYS_INLINE void add_landed(const Survey *survey, LastMoves *last, const Group *group,
                              bool by_kind) {
  const Landings *landings = &survey->movers[group->from].landings;
  Side side;
  Steps steps = {0};
  side_set(&side, survey->replier.gait, lifted_squares(survey, group, survey->turn.side));
  FOR_EACH_BIT (to, landing_squares(landings)) {
    Sight sight = sight_from(&side, to);
    Weights weights = landed_weights(survey->position, group, to, survey->turn.side, by_kind);
    steps_add_towers(&steps, mobility_of(&side, &sight, by_kind),
                     weights_times(weights, landings_on(landings, to)), by_kind);
  }
  add_steps(last, &steps, 1, !bits_several(side.squares.enemy), by_kind);
}

/* What can be ruled out for all the groups that have the usual replier. */
typedef struct Calm {
  bool no_passes, no_exceptions;
} Calm;

ALWAYS_INLINE void add_group(Survey *survey, LastMoves *last, const Group *group, Calm calm,
                             bool twice, bool by_kind) {
  Colour replier = replier_to(survey, group, twice);
  bool is_usual = replier == survey->usual_replier;
  if (twice) add_landed(survey, last, group, by_kind);
  if (!calm.no_passes || !is_usual) add_passes(survey, last, group, replier, twice);
  if (calm.no_exceptions && is_usual) return;
  FOR_EACH_BIT (to, landing_squares(&survey->movers[group->from].landings) &
                        exceptional_squares(survey, group, replier, twice, by_kind))
    correct_landing(survey, last, group, to, twice, by_kind);
}

ALWAYS_INLINE void add_replies(Survey *survey, LastMoves *last, bool twice, bool by_kind) {
  const Position *position = survey->position;
  Squares squares = survey->replier.squares;
  add_standing_towers(survey, last, false, twice, by_kind);
  if (by_kind && !bits_several(squares.enemy))
    add_standing_towers(survey, last, true, twice, by_kind);
  Calm calm = {!twice && is_never_stuck(&survey->replier),
               bits_several(twice ? squares.enemy : squares.own) &&
                   !citadel_is_held(position, by_kind ? 2 : 3) &&
                   (!by_kind || bits_count(squares.enemy) > 2)};
  bool is_calm = calm.no_passes && calm.no_exceptions;
  FOR_EACH_BIT (from,
                survey->known_movers.towers & (is_calm ? board_of(position)->tall : EVERY_SQUARE)) {
    const Mover *mover = &survey->movers[from];
    Group whole = whole_tower(position, from, survey->turn.side, by_kind);
    for (int i = is_calm ? 0 : -1; i < mover->split_total; i++)
      add_group(survey, last, i < 0 ? &whole : &mover->splits[i], calm, twice, by_kind);
  }
}

static void add_branch(Tally *tally, Position *position, Branch branch, int64_t times,
                       bool by_kind) {
  Turn before = kremlin_make(position, branch.step, branch.left);
  if (kremlin_has_moves(position)) add_one_move(tally, position, times * branch.weight, by_kind);
  kremlin_unmake(position, branch.step, before);
}

/* For a thrown roll with several faces to play, and for a side that is alone on the board. */
static __attribute__((noinline)) void add_every_branch(Tally *tally, Position *position,
                                                       int64_t times, bool by_kind) {
  Branch branches[MAX_BRANCHES];
  int size = position_branches(position, branches);
  for (int i = 0; i < size; i++) add_branch(tally, position, branches[i], times, by_kind);
}

ALWAYS_INLINE void add_surveyed(Tally *tally, Survey *survey, Bitboard changed, int64_t times,
                                bool twice, bool by_kind) {
  Position *position = survey->position;
  int rolls = twice ? 1 : position_rolls_per_face(position);
  LastMoves last = {0};
  survey_position(survey, changed, twice, by_kind);
  add_replies(survey, &last, twice, by_kind);
  add_to_tally(tally, position, &last, times * rolls, by_kind);
  position->turn = survey->turn;
  int passes = count_passes(position, &survey->first_gait,
                            squares_of(board_of(position), position->turn.side));
  if (passes) add_branch(tally, position, (Branch){.weight = (uint16_t)passes}, times, by_kind);
}

/* Returns whether it has surveyed the position, which has moves. */
ALWAYS_INLINE bool add_two_moves(Tally *tally, Survey *survey, Bitboard changed, int64_t times,
                                 bool by_kind) {
  Position *position = survey->position;
  bool twice = !position_on_last_move(position);
  if (next_side(position, position->turn.side) == position->turn.side ||
      (twice && !position_blank_dice(position))) {
    add_every_branch(tally, position, times, by_kind);
    return false;
  }
  if (!twice && position_at_limit(position, 1)) return false;
  if (twice)
    add_surveyed(tally, survey, changed, times, true, by_kind);
  else
    add_surveyed(tally, survey, changed, times, false, by_kind);
  return true;
}

/* Out of line, so that each is compiled once. */
static __attribute__((noinline)) bool count_two_moves(Tally *tally, Survey *survey,
                                                      Bitboard changed, int64_t times) {
  return add_two_moves(tally, survey, changed, times, false);
}

static __attribute__((noinline)) bool tally_two_moves(Tally *tally, Survey *survey,
                                                      Bitboard changed, int64_t times) {
  return add_two_moves(tally, survey, changed, times, true);
}

typedef bool TwoMoves(Tally *tally, Survey *survey, Bitboard changed, int64_t times);

static void add_three_moves(Tally *tally, Survey *survey, TwoMoves *add_rest) {
  Position *position = survey->position;
  Branch branches[MAX_BRANCHES];
  Bitboard surveyed = 0; /* the squares of the last step after which that was done */
  for (int i = 0, size = position_branches(position, branches); i < size; i++) {
    Step step = branches[i].step;
    Bitboard squares = square_bit(step.from) | square_bit(step.to);
    Turn before = kremlin_make(position, step, branches[i].left);
    if (kremlin_has_moves(position) &&
        add_rest(tally, survey, surveyed | squares, branches[i].weight))
      surveyed = squares;
    kremlin_unmake(position, step, before);
  }
}

static Tally count_last_moves(Position *position, int depth, bool by_kind) {
  assert(depth >= 1 && depth <= 3 && kremlin_has_moves(position));
  TwoMoves *add_two = by_kind ? tally_two_moves : count_two_moves;
  Tally tally = {0};
  Survey survey;
  survey.position = position;
  survey.has_gait = 0;
  if (depth == 1) add_one_move(&tally, position, 1, by_kind);
  if (depth == 2) add_two(&tally, &survey, EVERY_SQUARE, 1);
  if (depth == 3) add_three_moves(&tally, &survey, add_two);
  return tally;
}

static uint64_t count(Position *position, int depth) {
  return count_last_moves(position, depth, false).of[NODES];
}

static Tally tally(Position *position, int depth) {
  return count_last_moves(position, depth, true);
}

const Counter FOR_THIS_KERNEL(kremlin_counter) = {count, tally};
