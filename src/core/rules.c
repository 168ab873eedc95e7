#include "stolb/rules.h"

#include <string.h>

#include "stolb/rng.h"

_Static_assert(sizeof(PackedBoard) == 48 && sizeof(Rules) == 72, "compared as bytes: no padding");

int roll_size(Roll roll) {
  int size = 0;
  for (int face = 0; face < FACES; face++) size += roll_count(roll, face);
  return size;
}

bool rules_equal(const Rules *a, const Rules *b) { return memcmp(a, b, sizeof *a) == 0; }

int rules_sides(const Rules *rules) {
  int sides = 0;
  for (int face = 0; face < FACES; face++) sides += rules->die[face];
  return sides;
}

int rules_throws(const Rules *rules) {
  int throws = 1;
  for (int i = 0; i < rules->dice; i++) throws *= rules_sides(rules);
  return throws;
}

/* Extends a roll of `size` dice with faces from `first` on. The ways are multinomial. */
static Chance *extend_roll(const Rules *rules, Chance so_far, int size, int first, Chance *next) {
  if (size == rules->dice) {
    *next = so_far;
    return next + 1;
  }
  for (int face = first; face < FACES; face++) {
    if (!rules->die[face]) continue;
    Roll roll = (Roll)(so_far.roll + roll_of(face));
    int ways = so_far.ways * rules->die[face] * (size + 1) / (roll_count(so_far.roll, face) + 1);
    next = extend_roll(rules, (Chance){roll, ways}, size + 1, face, next);
  }
  return next;
}

int rules_rolls(const Rules *rules, Chance rolls[MAX_ROLLS]) {
  return (int)(extend_roll(rules, (Chance){0, 1}, 0, 0, rolls) - rolls);
}

Roll rules_throw(const Rules *rules, Rng *rng) {
  Roll roll = 0;
  for (int i = 0; i < rules->dice; i++) {
    int side = rng_int(rng, rules_sides(rules));
    int face = 0;
    while (side >= rules->die[face]) side -= rules->die[face++];
    roll = (Roll)(roll + roll_of(face));
  }
  return roll;
}

bool rules_check_board(const Rules *rules, const Board *board, Error *error) {
  if (!rules->citadel) return true;
  if (!board->centre)
    return fail(error, ERROR_ILLEGAL,
                "citadel=on needs an even number of files and of ranks, and the board is %dx%d",
                board->files, board->ranks);
  if (board->centre & ~board->open)
    return fail(error, ERROR_ILLEGAL, "citadel=on allows no wall on the four central squares");
  return true;
}
