/* Questions about the entries of a collection. */
#pragma once

#include "stolb/io/sift.h"
#include "stolb/record/verdict.h"

/* A board and the side to move, whatever the roll and the counter. */
typedef struct Pose {
  const Variant *variant;
  SquareSet occupied;
  Key key;
  Colour side;
} Pose;

Pose position_pose(const Position *position);
bool position_has_pose(const Position *position, const Pose *pose);
/* The moves before the first position of the entry's main line that has the pose; or NO_FIT. */
long entry_find_pose(const Entry *entry, const Pose *pose);

/* At the end of the main line. */
Verdict entry_verdict(const Entry *entry);

typedef void TagVisitor(void *host, const char *name, const char *text);

/* Visits a game's own tags, last first, or a position's name and fields. */
void entry_tags(const Entry *entry, TagVisitor *visit, void *host);
/* One of DERIVED_TAG_NAMES. */
LongText entry_derived_tag(const Entry *entry, int tag);
/* The condition is NAME:TEXT. Of the entry's tags, the longest that fits is the name. It holds if
   that tag contains the text, in any letter case. */
bool entry_has_tag(const Entry *entry, const char *condition);
