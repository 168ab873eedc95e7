/* A game as one HTML page, which needs no network. */
#pragma once

#include <stdio.h>

#include "stolb/record/game.h"
#include "stolb/variants/colour.h"

bool page_write(FILE *out, const Game *game, Colour seat, Error *error);
