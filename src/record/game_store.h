/* How a game is stored. */
#pragma once

#include "stolb/record/game.h"

enum { PLIES_BETWEEN_CHECKPOINTS = 32 };

struct Game {
  Position start;
  int holders;
  struct {
    Node *items; /* only ever appended to, so an id holds in every version */
    size_t size, capacity;
  } nodes;
  struct {
    Position **items; /* by node: a cache of the positions at every so many plies, or NULL */
    size_t size, capacity;
  } checkpoints;
  History keys;     /* by node: a cache of the repetition keys, or 0 */
  Version *version; /* the current one */
  size_t versioned; /* nodes from here on are newer than every version */
  Origin *origin;
};

Version *version_new(Error *error);
/* Call it before changing `note->earlier`. */
bool game_edit_note(Game *game, Note *note, Error *error);
Note *note_retain(Note *note);
void note_release(Note *note);
