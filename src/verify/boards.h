#pragma once

#include "stolb/verify/fault.h"

/* Looks for a wrong position after a move from `fault->at`, or after one on a line of so many plies
   from there. The generator's moves in the position must be right. */
bool fault_find_in_boards(const Generator *generator, int plies, Fault *fault, Error *error);
