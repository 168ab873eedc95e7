/* Judging one move of a game beside the best of the others. */
#pragma once

#include "stolb/play/review.h"

/* A move that loses this much is marked. */
#define DOUBTFUL 0.04

/* Rates the move and its rival at one depth, and looks again with more effort if the move seems a
   mistake. `next` is the appraisal of the move that followed, if that is known. */
bool appraise(const Agent *agent, const History *history, const Appraisal *next,
              const Control *control, Appraisal *appraisal, Error *error);
/* Lets the appraisal of the move that followed correct this one. */
void appraise_in_hindsight(Appraisal *appraisal, const Appraisal *next);
