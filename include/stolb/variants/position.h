/* What holds for the positions of every variant. */
#pragma once

#include "stolb/variants/variant.h"

void position_start(Position *position, const Rules *rules);
/* Validates a position whose board, rules or turn was set by hand, and derives the rest. */
bool position_settle(Position *position, Error *error);
/* Fails for an illegal position, which only edits can lead to. */
bool position_check(const Position *position, Error *error);
/* Sets a roll that the dice could give. If they are thrown already, it must be theirs. */
bool position_throw(Position *position, Roll roll, Error *error);
bool rules_equal(const Rules *a, const Rules *b);
bool position_equal(const Position *a, const Position *b);
/* Covers the board and the side to move, and nothing else. */
Key position_pose_key(const Position *position);
/* For a variant's `key`: covers the rules and the board's shape. */
Key position_salt(const Position *position);
/* The rolls that moves may carry here: the one thrown, or else all. Returns how many. */
int position_rolls(const Position *position, Chance rolls[MAX_ROLLS]);
/* Who wins if the game is stopped here: those with the highest score, or in some games all. */
ColourSet position_leaders(const Position *position);

/* The colours that own a tower; `towers` may be NULL, or gets how many each has. */
ColourSet position_owners(const Position *position, int towers[COLOURS]);

/* Fails if a faulty rule has made the answers about any position worthless. */
static inline bool position_is_sound(const Position *position, Error *error) {
  return alarm_check(variant_of(position)->alarm, error);
}

static inline ColourSet position_team(const Position *position, Colour colour) {
  return 1U << colour | (variant_of(position)->teammates[colour] & position->players);
}

static inline const struct Searcher *position_searcher(const Position *position) {
  return variant_of(position)->searcher(position);
}

static inline Shape position_shape(const Position *position) {
  return variant_of(position)->shape(position);
}

static inline Pile position_pile(const Position *position, Square square) {
  return variant_of(position)->pile(position, square);
}

static inline Colour pile_owner(const Pile *pile) { return pile->pieces[pile->height - 1].colour; }

/* Whether its one letter on a drawn board tells all about the tower. */
static inline bool pile_is_one_letter(const Pile *pile) {
  return pile->height == 1 && !pile->pieces[0].text[1];
}

static inline int position_score(const Position *position, Colour colour) {
  return variant_of(position)->score(position, colour);
}

static inline Outcome position_outcome(const Position *position) {
  return variant_of(position)->outcome(position);
}

/* False for a finished game, and for an empty board. */
static inline bool position_has_moves(const Position *position) {
  return variant_of(position)->has_moves(position);
}

static inline bool position_at_limit(const Position *position, uint32_t turns_later) {
  return position->rules.limit && position->turn.counter + turns_later >= position->rules.limit;
}

/* The number that a game's text gives the move to be made. */
static inline uint32_t position_move_number(const Position *position) {
  Turn turn = position->turn;
  return (variant_of(position)->numbers_pairs ? (turn.counter + (turn.side == WHITE)) / 2
                                              : turn.counter) +
         1;
}

/* The turn that follows, with the dice not yet thrown. */
static inline Turn turn_after(Turn turn, Colour side) {
  return (Turn){.counter = turn.counter + (turn.counter < MAX_TURNS), .side = (uint8_t)side};
}

/* Whether it is the roll that was thrown, or if there is none, one that could be. */
static inline bool position_allows_roll(const Position *position, Roll roll) {
  const Dice *dice = &position->rules.dice;
  if (position->turn.roll) return roll == position->turn.roll;
  return roll_size(roll) == dice->count && !(roll_faces(roll) & ~dice_faces(dice));
}

static inline bool position_awaits_roll(const Position *position) {
  return position->rules.dice.count && !position->turn.roll;
}

/* Whether every move here ends the turn. */
static inline bool position_on_last_move(const Position *position) {
  Roll roll = position->turn.roll;
  return !position->rules.dice.play_all ||
         (roll ? roll_size(roll) : position->rules.dice.count) == 1;
}

/* Room for the branches of one position. */
static inline size_t position_most_branches(const Position *position) {
  bool by_roll = position->rules.dice.count && !variant_of(position)->shares_steps;
  return (size_t)(by_roll ? MAX_ROLLS : MAX_DICE) * MAX_STEPS;
}

/* The faces that may be played now, or that may come up if the dice are not thrown. */
static inline FaceSet position_faces(const Position *position) {
  FaceSet thrown = roll_faces(position->turn.roll);
  return thrown ? thrown : dice_faces(&position->rules.dice);
}
