/* The positions from which the rounds of a match start. */
#pragma once

#include "stolb/io/collection.h"

typedef struct Openings {
  Position *items;
  size_t size, capacity;
  uint64_t fingerprint; /* of their rules and positions */
} Openings;

/* Reads up to `most` entries, a game at the end of its main line. All must have moves, and the same
   game and players. The caller frees `openings->items`. */
bool openings_read(Openings *openings, Collection *collection, uint64_t most, Error *error);
