#include "stolb/search/ranking.h"

#include <stdlib.h>

#include "stolb/variants/move.h"

bool rating_is_better(const Rating *a, const Rating *b) {
  if (a->wins != b->wins) return a->wins;
  if (a->value != b->value) return a->value > b->value;
  bool sooner = a->plies && (!b->plies || a->plies < b->plies);
  return a->plies != b->plies && sooner == (a->value > 0);
}

void rating_settle(Rating *rating) {
  rating->plies = plies_to_end(rating->value);
  if (rating->plies) rating->value = rating->value > 0;
}

ExpectedLine rating_line(const Rating *rating) {
  return rating->line ? *rating->line : (ExpectedLine){1, {rating->move}};
}

void ranking_close(Ranking *ranking) {
  free(ranking->items);
  free(ranking->lines);
}

bool ranking_make_room_for_lines(Ranking *ranking, size_t lines, Error *error) {
  free(ranking->lines);
  return (ranking->lines = malloc(lines * sizeof *ranking->lines)) || fail_memory(error);
}

static int compare_ratings(const void *first, const void *second) {
  const Rating *a = first, *b = second;
  int order = rating_is_better(b, a) - rating_is_better(a, b);
  return order ? order : (a->place > b->place) - (a->place < b->place);
}

void ranking_sort(Ranking *ranking) {
  for (uint32_t i = 0; i < ranking->size; i++) ranking->items[i].place = i;
  if (ranking->size > 1) qsort(ranking->items, ranking->size, sizeof(Rating), compare_ratings);
}

bool ranking_add(Ranking *ranking, Move move, Error *error) {
  if (ranking->size == ranking->capacity && !array_grow(ranking, error)) return false;
  ranking->items[ranking->size++] = (Rating){.move = move};
  return true;
}

bool ranking_add_step(Ranking *ranking, Step step, Roll roll, Error *error) {
  if (!roll) return ranking_add(ranking, (Move){step}, error);
  FOR_EACH_BIT (face, step.faces & roll_faces(roll))
    if (!ranking_add(ranking, move_with_face(step, face, roll), error)) return false;
  return true;
}

bool ranking_list(Ranking *ranking, const Position *position, Error *error) {
  Move moves[MAX_ROLL_MOVES];
  Chance rolls[MAX_ROLLS];
  ranking->size = 0;
  for (int i = 0, total = position_rolls(position, rolls); i < total; i++)
    for (int j = 0, size = position_roll_moves(position, rolls[i].roll, moves); j < size; j++)
      if (!ranking_add(ranking, moves[j], error)) return false;
  return true;
}

const Rating *ranking_best_of(const Ranking *ranking, Roll roll) {
  const Rating *best = NULL;
  FOR_EACH (rating, ranking) {
    if (rating->move.roll == roll && (!best || rating_is_better(rating, best))) best = rating;
  }
  assert(best);
  return best;
}

const Rating *ranking_find(const Ranking *ranking, Move move) {
  FOR_EACH (rating, ranking) {
    if (move_equal(rating->move, move)) return rating;
  }
  return NULL;
}

int ranking_by_roll(const Ranking *ranking, const Position *position, RollBest bests[MAX_ROLLS]) {
  Chance rolls[MAX_ROLLS];
  int total = position_rolls(position, rolls), throws = dice_throws(&position->rules.dice), i = 0;
  assert(total > 0);
  for (int roll = 0; roll < total; roll++)
    bests[roll] = (RollBest){NULL, (double)rolls[roll].ways / throws};
  FOR_EACH (rating, ranking) {
    while (rolls[i].roll != rating->move.roll) i = (i + 1) % total;
    if (!bests[i].rating || rating_is_better(rating, bests[i].rating)) bests[i].rating = rating;
  }
  return total;
}

Rating ranking_expected(const Ranking *ranking, const Position *position) {
  RollBest bests[MAX_ROLLS];
  Rating mean = {0};
  double whole = 0;
  for (int i = 0, total = ranking_by_roll(ranking, position, bests); i < total; i++) {
    assert(bests[i].rating);
    whole += bests[i].probability;
    mean.value += bests[i].probability * bests[i].rating->value;
    for (Colour colour = 0; colour < COLOURS; colour++)
      mean.chances[colour] += bests[i].probability * bests[i].rating->chances[colour];
  }
  /* So that what is certain is exactly 1, however the probabilities were rounded. */
  mean.value /= whole;
  for (Colour colour = 0; colour < COLOURS; colour++) mean.chances[colour] /= whole;
  return mean;
}
