/* Moves with their values. */
#pragma once

#include "stolb/variants/searcher.h"

typedef struct Rating {
  Move move;
  double value;
  double chances[COLOURS]; /* if the value is a chance */
  int plies; /* to the forced win or loss that makes the value 1 or 0, if a search knows; or 0 */
  bool wins; /* at once, which puts it first whatever its value */
  uint32_t place;           /* for the moment's use of a sort or a search */
  const ExpectedLine *line; /* in its ranking's store; NULL if the search gives none */
} Rating;

typedef struct Ranking {
  Rating *items;
  size_t size, capacity;
  int depth; /* that a search completed */
  uint64_t nodes;
  ExpectedLine *lines;
  bool interrupted; /* and so only the best so far */
} Ranking;

bool rating_is_better(const Rating *a, const Rating *b);
/* Turns a search's value into a chance, and the plies to its forced ending. */
void rating_settle(Rating *rating);
/* The line that the search expects, or else the move alone. */
ExpectedLine rating_line(const Rating *rating);

void ranking_close(Ranking *ranking);
bool ranking_make_room_for_lines(Ranking *ranking, size_t lines, Error *error);
bool ranking_add(Ranking *ranking, Move move, Error *error);
/* Adds the moves of the roll that make the step. */
bool ranking_add_step(Ranking *ranking, Step step, Roll roll, Error *error);
/* Sorts by value, best first, the quickest win and the slowest loss first of their kind, and
   otherwise keeping the order of equals. */
void ranking_sort(Ranking *ranking);
/* Makes it the moves of every roll that the position can have, a roll at a time, and unrated. */
bool ranking_list(Ranking *ranking, const Position *position, Error *error);

/* The rest does not need the ranking sorted. Of equal moves it takes the first. */
/* The roll must have a move there. */
const Rating *ranking_best_of(const Ranking *ranking, Roll roll);
/* NULL if the move is not there. */
const Rating *ranking_find(const Ranking *ranking, Move move);

typedef struct RollBest {
  const Rating *rating;
  double probability;
} RollBest;

/* The best move of each roll, in the order of the rolls. Returns how many. */
int ranking_by_roll(const Ranking *ranking, const Position *position, RollBest bests[MAX_ROLLS]);
/* The value and the chances of the position: those of the rolls' best moves, on average. */
Rating ranking_expected(const Ranking *ranking, const Position *position);
