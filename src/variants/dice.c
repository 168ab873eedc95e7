#include "stolb/variants/dice.h"

static int dice_sides(const Dice *dice) {
  int sides = 0;
  for (Face face = 0; face < MAX_FACES; face++) sides += dice->sides[face];
  return sides;
}

int dice_throws(const Dice *dice) {
  int throws = 1;
  for (int i = 0; i < dice->count; i++) throws *= dice_sides(dice);
  return throws;
}

/* Extends a roll of `size` dice with faces from `first` on. The ways are multinomial. */
static Chance *extend_roll(const Dice *dice, Chance so_far, int size, int first, Chance *next) {
  if (size == dice->count) {
    *next = so_far;
    return next + 1;
  }
  for (Face face = first; face < MAX_FACES; face++) {
    if (!dice->sides[face]) continue;
    Roll roll = (Roll)(so_far.roll + roll_of(face));
    int ways = so_far.ways * dice->sides[face] * (size + 1) / (roll_count(so_far.roll, face) + 1);
    next = extend_roll(dice, (Chance){roll, ways}, size + 1, face, next);
  }
  return next;
}

int dice_rolls(const Dice *dice, Chance rolls[MAX_ROLLS]) {
  return (int)(extend_roll(dice, (Chance){0, 1}, 0, 0, rolls) - rolls);
}

Roll dice_throw(const Dice *dice, Rng *rng) {
  Roll roll = 0;
  for (int i = 0; i < dice->count; i++) {
    int landed = rng_int(rng, dice_sides(dice));
    Face face = 0;
    while (landed >= dice->sides[face]) landed -= dice->sides[face++];
    roll = (Roll)(roll + roll_of(face));
  }
  return roll;
}

bool fail_roll_size(const Dice *dice, int size, Error *error) {
  return fail(error, ERROR_ILLEGAL,
              plural("the roll has %d face, and the rules have dice=%d",
                     "the roll has %d faces, and the rules have dice=%d", size),
              size, dice->count);
}

bool dice_check_roll(const Dice *dice, Roll roll, bool partial, Error *error) {
  if (roll && !dice->count) return fail_diceless(error);
  FaceSet foreign = roll_faces(roll) & ~dice_faces(dice);
  if (foreign)
    return fail(error, ERROR_ILLEGAL, "the roll has a %c, which is not on the die",
                dice->letters[bits_first(foreign)]);
  int size = roll_size(roll);
  return size == 0 || size == dice->count || (partial && size < dice->count) ||
         fail_roll_size(dice, size, error);
}

void dice_chances(const Dice *dice, double chances[1 << FACES]) {
  int sides[1 << FACES] = {0}, all = dice_sides(dice);
  chances[0] = 0;
  for (FaceSet faces = 1; faces < 1 << FACES; faces++) {
    sides[faces] = sides[faces & (faces - 1)] + dice->sides[bits_first(faces)];
    double miss = 1;
    for (int i = 0; i < dice->count; i++) miss *= (double)(all - sides[faces]) / all;
    chances[faces] = 1 - miss;
  }
}
