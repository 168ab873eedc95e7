/* Checks and forced mates. */
#pragma once

#include "stolb/variants/searcher.h"

/* False only if the step cannot give check. */
bool tavreli_may_check(const Position *position, Step step);
/* The fewest plies, up to `most`, in which the attacker mates whatever the defence; or -1. If there
   is a mate, it is added to the search's line. The search's position is changed and put back. */
int tavreli_mate_distance(Search *search, Colour attacker, int most);
