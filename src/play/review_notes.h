/* The marks, comments and variations that a review puts in a game. */
#pragma once

#include "stolb/play/review.h"

/* They replace those of an earlier review. The position is that before the node's move. */
bool review_annotate(Game *game, NodeId id, const Position *position, const Appraisal *appraisal,
                     Error *error);
