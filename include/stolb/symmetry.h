/* Mirroring and rotating a position. Call position_settle afterwards. */
#pragma once

#include "stolb/position.h"

/* Reflects left to right, or top to bottom. The two seats that face each other across the mirror
   change places, so that every pawn still steps the way its image does. */
void position_mirror(Position *position, bool vertically);
/* Turns the board a quarter clockwise, and the seats with it: white becomes red. */
void position_rotate(Position *position);
