/* What a review writes into a game. */
#pragma once

#include "stolb/play/review.h"

/* Takes away what an earlier review gave the move, and adds what this one has to say. */
bool review_annotate(Game *game, const Appraisal *appraisal, Error *error);
