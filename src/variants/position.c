#include <string.h>

#include "stolb/variants/move.h"

_Static_assert(sizeof(Rules) == sizeof(void *) + sizeof(Dice) + 8 + 64,
               "compared as bytes: no padding");

void position_start(Position *position, const Rules *rules) {
  Rules copy = *rules; /* which may be the position's own */
  *position = (Position){.rules = copy};
  variant_of(position)->start(position);
}

bool position_settle(Position *position, Error *error) {
  const Dice *dice = &position->rules.dice;
  return variant_of(position)->settle(position, error) &&
         dice_check_roll(dice, position->turn.roll, dice->play_all, error);
}

bool position_check(const Position *position, Error *error) {
  return position_is_sound(position, error) &&
         (!variant_of(position)->check || variant_of(position)->check(position, error) ||
          fail_at(error, "the position is illegal"));
}

bool position_throw(Position *position, Roll roll, Error *error) {
  if (position->turn.roll)
    return roll == position->turn.roll ||
           fail(error, ERROR_ILLEGAL, "the dice are thrown already, and show another roll");
  if (!dice_check_roll(&position->rules.dice, roll, false, error)) return false;
  position->turn.roll = roll;
  return true;
}

bool rules_equal(const Rules *a, const Rules *b) { return memcmp(a, b, sizeof *a) == 0; }

SquareSet shape_area(Shape shape) {
  SquareSet area = {0};
  for (int rank = 0; rank < shape.ranks; rank++)
    for (int file = 0; file < shape.files; file++) set_add(&area, square_of(file, rank));
  return area;
}

ColourSet position_owners(const Position *position, int towers[COLOURS]) {
  ColourSet owners = 0;
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    Pile pile = position_pile(position, square);
    owners |= 1U << pile_owner(&pile);
    if (towers) towers[pile_owner(&pile)]++;
  }
  return owners;
}

int position_rolls(const Position *position, Chance rolls[MAX_ROLLS]) {
  if (!position->turn.roll) return dice_rolls(&position->rules.dice, rolls);
  rolls[0] = (Chance){position->turn.roll, dice_throws(&position->rules.dice)};
  return 1;
}

int position_roll_moves(const Position *position, Roll roll, Move *moves) {
  Step steps[MAX_STEPS];
  int size = 0;
  for (int i = 0, total = position_steps(position, roll, steps); i < total; i++) {
    if (!roll) moves[size++] = (Move){steps[i]};
    FOR_EACH_BIT (face, steps[i].faces) moves[size++] = move_with_face(steps[i], face, roll);
  }
  if (size == 0) moves[size++] = move_pass(roll);
  return size;
}

ColourSet position_leaders(const Position *position) {
  if (!variant_of(position)->score_decides) return position->players;
  ColourSet leaders = 0;
  int best = 0;
  FOR_EACH_BIT (colour, position->players) {
    int score = 0;
    FOR_EACH_BIT (member, position_team(position, colour))
      score += position_score(position, member);
    if (score < best) continue;
    leaders = (score > best ? 0 : leaders) | 1U << colour;
    best = score;
  }
  return leaders;
}
