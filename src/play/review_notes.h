/* What a review writes into a game. */
#pragma once

#include "stolb/play/review.h"

/* Takes away what an earlier review gave the move, and adds what this one has to say. */
bool review_annotate(Game *game, const Appraisal *appraisal, Error *error);
/* If the note is a review's first comment, and there is a language to translate it into. */
bool translate_remark(const Game *game, NodeId id, const Note *note, LongText *translation);

/* A review's comment with a move's lines. If there is none, or the user has added to it, this is
   NULL and the lines are left alone. */
const Note *recorded_lines(const Game *game, NodeId id, ExpectedLine *better,
                           ExpectedLine *refutation);
