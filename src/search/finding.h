/* What is known of one root move, and proving that it ends the game by force. */
#pragma once

#include "search/root.h"

typedef struct Finding {
  Move move;
  double value;
  bool is_rated;   /* in this iteration */
  bool is_proved;  /* so no search can change the value */
  int examined[2]; /* how many distances of a loss, and of a win, have been ruled out */
  ExpectedLine line;
} Finding;

/* Looks for the shortest win within `most` plies if that is odd, and else for such a loss. */
static inline void finding_prove(Finding *finding, const Searcher *searcher, Search *search,
                                 int most) {
  bool wins = most % 2;
  for (int *examined = &finding->examined[wins]; !finding->is_proved; ++*examined) {
    int plies = 2 * *examined + (wins ? 1 : 2);
    if (plies > most) return;
    finding->is_proved = searcher->proves(search, finding->move, plies);
    if (search->stopped) return;
    if (!finding->is_proved) continue;
    finding->value = wins ? win_in(plies) : loss_in(plies);
    finding->line = search->line;
  }
}

/* The line goes into the ranking's own store, which must have room for it. */
static inline void ranking_add_finding(Ranking *ranking, const Finding *finding,
                                       const SearchJob *job) {
  Rating *rating = &ranking->items[ranking->size];
  ExpectedLine *line = &ranking->lines[ranking->size++];
  *line = finding->line;
  *rating = (Rating){finding->move, finding->value, .line = line};
  rating_settle(rating);
  ColourSet ours = position_team(job->position, job->position->turn.side),
            theirs = job->position->players & ~ours;
  FOR_EACH_BIT (colour, job->position->players)
    rating->chances[colour] =
        rating->value * share_of(ours, colour) + (1 - rating->value) * share_of(theirs, colour);
}
