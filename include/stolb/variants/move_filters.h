/* Move filters, after GNU Backgammon: with dice, a search rates all the moves shallowly, and takes
   only the few best any deeper. test_search.c measures what that loses. */
#pragma once

/* So many moves go deeper at most, and only those within the margin of the best, as a chance. */
typedef struct MoveFilter {
  int most;
  double margin;
} MoveFilter;

enum { INNER_FILTER_WIDTH = 3 };

/* After the root has been searched to this depth; 0 for a node inside the tree. */
static inline MoveFilter move_filter(int depth) {
  static const MoveFilter FILTERS[] = {
      {INNER_FILTER_WIDTH, 0.015}, {10, 0.1}, {5, 0.04}, {3, 0.03}};
  return FILTERS[depth < 3 ? depth : 3];
}
