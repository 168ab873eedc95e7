#pragma once

#include "stolb/variants/values.h"

/* Any options, any shape with walls, one to four players, now and then a very tall tower. */
Position kremlin_random_position(Rng *rng);
