#include "stolb/search/ranking.h"

#include <assert.h>
#include <stdlib.h>

#include "stolb/base/array.h"
#include "stolb/variants/position.h"

static int compare_ratings(const void *first, const void *second) {
  const Rating *a = first, *b = second;
  if (a->value != b->value) return a->value < b->value ? 1 : -1;
  bool later = !a->plies || (b->plies && a->plies > b->plies);
  if (a->plies != b->plies) return later == (a->value > 0) ? 1 : -1;
  return a->place > b->place ? 1 : -1;
}

void ranking_sort(Ranking *ranking) {
  for (size_t i = 0; i < ranking->size; i++) ranking->items[i].place = i;
  if (ranking->size > 1) qsort(ranking->items, ranking->size, sizeof(Rating), compare_ratings);
}

bool ranking_add(Ranking *ranking, Move move, Error *error) {
  if (!array_grow(ranking, error)) return false;
  ranking->items[ranking->size++] = (Rating){.move = move};
  return true;
}

const Rating *ranking_best_of(const Ranking *ranking, Roll roll) {
  const Rating *rating = ranking->items;
  while (rating->move.roll != roll) rating++;
  assert(rating < ranking->items + ranking->size);
  return rating;
}

static int compare_bests(const void *a, const void *b) {
  return ((const RollBest *)a)->rating > ((const RollBest *)b)->rating ? 1 : -1;
}

int ranking_by_roll(const Ranking *ranking, const Position *position, RollBest bests[MAX_ROLLS]) {
  Chance rolls[MAX_ROLLS];
  int total = position_rolls(position, rolls);
  for (int i = 0; i < total; i++)
    bests[i] = (RollBest){ranking_best_of(ranking, rolls[i].roll),
                          (double)rolls[i].ways / dice_throws(&position->rules.dice)};
  qsort(bests, (size_t)total, sizeof *bests, compare_bests);
  return total;
}

double ranking_expected(const Ranking *ranking, const Position *position) {
  RollBest bests[MAX_ROLLS];
  double expected = 0;
  for (int i = 0, total = ranking_by_roll(ranking, position, bests); i < total; i++)
    expected += bests[i].probability * bests[i].rating->value;
  return expected;
}
