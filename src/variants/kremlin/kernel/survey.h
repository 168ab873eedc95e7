/* What a count of two moves knows of each tower. That depends only on the squares that the tower
   sees, so from one position to its sibling most of it still holds. */
#pragma once

#include "variants/kremlin/kernel/replies.h"
#include "variants/kremlin/kernel/tally.h"

/* One of the first mover's towers. */
typedef struct Mover {
  Landings landings;     /* of any one of its parts */
  Steps vacated, turned; /* what such a part adds to the replies of the towers that it sees */
  int split_total;
  Group splits[COLOURS];
  Mobility rests[COLOURS]; /* by split, if its heir replies: summed over its landings */
} Mover;

/* One of the usual replier's towers. */
typedef struct Bystander {
  Exposure exposure;
  Weights weights;
} Bystander;

/* Which of the towers in one of those roles are known, and the squares that each depends on. */
typedef struct Known {
  Bitboard towers;
  Bitboard sights[SQUARES];
} Known;

typedef struct Survey {
  Position *position;   /* it has the turn of the reply */
  Turn turn;            /* of the first move */
  Colour usual_replier; /* unless a split brings back a side that had no tower */
  Gait first_gait, gaits[COLOURS];
  ColourSet has_gait; /* none until a position is surveyed */
  Side replier;
  Known known_movers, known_bystanders;
  Mover movers[SQUARES];
  Bystander bystanders[SQUARES];
} Survey;

ALWAYS_INLINE const Gait *gait_of(Survey *survey, Colour colour) {
  const Position *position = survey->position;
  if (!bits_have(survey->has_gait, colour))
    gait_set(&survey->gaits[colour], &position->rules, position_faces(position), colour);
  survey->has_gait |= 1U << colour;
  return &survey->gaits[colour];
}

ALWAYS_INLINE Colour replier_to(const Survey *survey, const Group *group, bool twice) {
  unsigned next = survey->turn.side + 1U;
  bool comes_first = !twice && group->heir != NOBODY &&
                     (group->heir - next) % COLOURS < (survey->usual_replier - next) % COLOURS;
  return comes_first ? group->heir : survey->usual_replier;
}

/* With the tower's own square. The first mover's dice have no face that the replier's lack. */
ALWAYS_INLINE Bitboard squares_in_sight(const Side *replier, Square square, const Sight *sight) {
  int8_t unseen = bits_have(replier->gait->faces, KNIGHT) ? UNRELATED : KNIGHT_JUMP;
  Bitboard seen = square_bit(square);
  FOR_EACH_CHUNK (i)
    seen |= chunk_set(
        ~sight->hidden.chunks[i] & (chunk_load(maps_from(square) + RELATION, i) < unseen), i);
  return seen;
}

ALWAYS_INLINE Mobility survey_rest(Survey *survey, const Mover *mover, const Group *split,
                                   bool twice, bool by_kind) {
  Side revived;
  const Side *side = split->heir == survey->usual_replier ? &survey->replier : &revived;
  if (side == &revived)
    side_set(&revived, gait_of(survey, split->heir),
             squares_of(board_of(survey->position), split->heir));
  Sight sight = sight_from(side, split->from);
  Exposure exposure;
  find_exposure(&exposure, side, split->from, &sight, twice, by_kind);
  return sum_over_landings(&exposure, split->from, &mover->landings, by_kind);
}

ALWAYS_INLINE void survey_mover(Survey *survey, const Side *side, Square from, bool twice,
                                bool by_kind) {
  const Position *position = survey->position;
  const Side *replier = &survey->replier;
  Mover *mover = &survey->movers[from];
  Sight sight = sight_from(side, from);
  FOR_EACH_CHUNK (i) mover->landings.ways.chunks[i] = sight.ways.chunks[i];
  mover->landings.moves = mobility_of(side, &sight, false).moves;
  Bitboard seen = survey->known_movers.sights[from] = squares_in_sight(replier, from, &sight);
  Steps vacated = {0}, turned = {0};
  FOR_EACH_BIT (square, seen & replier->squares.own & ~square_bit(from)) {
    Lifted lifted = sum_over_lift(replier, square,
                                  (Lift){from, side->gait, &mover->landings, sight.empties}, twice);
    steps_add_towers(&vacated, lifted.vacated, survey->bystanders[square].weights, by_kind);
    steps_add_towers(&turned, lifted.turned, survey->bystanders[square].weights, by_kind);
  }
  mover->vacated = vacated;
  mover->turned = turned;
  bool splits = options_of(&position->rules)->split && bits_have(board_of(position)->tall, from) &&
                mover->landings.moves;
  mover->split_total =
      splits ? list_splits(position, from, survey->turn.side, mover->splits, by_kind) : 0;
  for (int i = 0; i < mover->split_total; i++)
    if (mover->splits[i].heir == replier_to(survey, &mover->splits[i], twice))
      mover->rests[i] = survey_rest(survey, mover, &mover->splits[i], twice, by_kind);
}

ALWAYS_INLINE void survey_bystander(Survey *survey, Square square, bool twice, bool by_kind) {
  Bystander *bystander = &survey->bystanders[square];
  Sight sight = sight_from(&survey->replier, square);
  survey->known_bystanders.sights[square] = squares_in_sight(&survey->replier, square, &sight);
  find_exposure(&bystander->exposure, &survey->replier, square, &sight, twice, by_kind);
  bystander->weights = weights_of(survey->position, square, survey->usual_replier, by_kind);
}

/* Returns those of the towers that must be surveyed, and takes them all to be known from now on. */
ALWAYS_INLINE Bitboard renew(Known *known, Bitboard towers, Bitboard changed) {
  Bitboard stale = towers & ~known->towers;
  FOR_EACH_BIT (square, towers & known->towers)
    stale |= (Bitboard)((known->sights[square] & changed) != 0) << square;
  known->towers = towers;
  return stale;
}

/* The position has the turn of the first move, and is left with that of the reply. It differs from
   the one last surveyed at most on the changed squares. */
ALWAYS_INLINE void survey_position(Survey *survey, Bitboard changed, bool twice, bool by_kind) {
  Position *position = survey->position;
  Turn turn = position->turn;
  Colour replier = twice ? turn.side : next_side(position, turn.side);
  if (!survey->has_gait || turn.side != survey->turn.side || turn.roll != survey->turn.roll ||
      replier != survey->usual_replier) {
    survey->has_gait = 0;
    survey->known_movers.towers = survey->known_bystanders.towers = 0;
    gait_set(&survey->first_gait, &position->rules, position_faces(position), turn.side);
  }
  survey->turn = turn;
  survey->usual_replier = replier;
  if (twice)
    position->turn.roll = (Roll)((position_blank_dice(position) - 1) * roll_of(BLANK));
  else
    position->turn = (Turn){.counter = turn.counter + (turn.counter < MAX_TURNS)};
  Side side;
  side_set(&side, &survey->first_gait, squares_of(board_of(position), turn.side));
  side_set(&survey->replier, gait_of(survey, replier), squares_of(board_of(position), replier));
  FOR_EACH_BIT (square, renew(&survey->known_bystanders, survey->replier.squares.own, changed))
    survey_bystander(survey, square, twice, by_kind);
  FOR_EACH_BIT (from, renew(&survey->known_movers, side.squares.own, changed))
    survey_mover(survey, &side, from, twice, by_kind);
}
