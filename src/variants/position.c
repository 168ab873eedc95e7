#include "stolb/variants/position.h"

#include <string.h>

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
  return !variant_of(position)->check || variant_of(position)->check(position, error) ||
         fail_at(error, "the position is illegal");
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

bool position_equal(const Position *a, const Position *b) {
  BoardBytes first = variant_of(a)->pack(a), second = variant_of(b)->pack(b);
  return memcmp(&first, &second, sizeof first) == 0 && rules_equal(&a->rules, &b->rules) &&
         a->turn.side == b->turn.side && a->turn.roll == b->turn.roll &&
         a->turn.counter == b->turn.counter;
}

/* The variant enters by its name's initial, since its address differs from run to run. */
Key position_salt(const Position *position) {
  uint64_t words[sizeof(Rules) / sizeof(uint64_t)];
  memcpy(words, &position->rules, sizeof words);
  words[0] = (unsigned char)*variant_of(position)->name;
  Key key = {UINT64_C(0x243F6A8885A308D3), UINT64_C(0x13198A2E03707344)};
  for (int i = 0; i < LENGTH(words); i++) key = key_with(key, words[i]);
  Shape shape = position_shape(position);
  return key_with(key_with(key, shape.open), shape_area(shape));
}

int position_rolls(const Position *position, Chance rolls[MAX_ROLLS]) {
  if (!position->turn.roll) return dice_rolls(&position->rules.dice, rolls);
  rolls[0] = (Chance){position->turn.roll, dice_throws(&position->rules.dice)};
  return 1;
}

ColourSet position_leaders(const Position *position) {
  if (!variant_of(position)->score_decides) return position->players;
  ColourSet leaders = 0;
  int best = 0;
  FOR_EACH_BIT (colour, position->players) {
    int score = position_score(position, colour);
    if (score < best) continue;
    leaders = (score > best ? 0 : leaders) | 1U << colour;
    best = score;
  }
  return leaders;
}
