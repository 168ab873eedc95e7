/* How a game is stored. */
#pragma once

#include "stolb/record/game.h"

enum { PLIES_BETWEEN_CHECKPOINTS = 32 };

typedef struct KeyCache {
  uint64_t *items; /* by node: its repetition key, or 0 */
  size_t size, capacity;
} KeyCache;

struct Game {
  Position start;
  uint64_t identity;
  int holders;
  size_t extra_bytes; /* of all the notes and versions that it has ever had */
  struct {
    Node *items; /* only ever appended to, so an id holds in every version */
    size_t size, capacity;
  } nodes;
  struct {
    Position **items; /* by node: a cache of the positions at every so many plies, or NULL */
    size_t size, capacity;
  } checkpoints;
  KeyCache keys;
  Version *version; /* the current one */
  size_t versioned; /* nodes from here on are newer than every version */
  Origin *origin;
};

Version *version_new(Error *error);
/* Call it before changing `note->earlier`. */
bool game_edit_note(Game *game, Note *note, Error *error);
Note *note_retain(Note *note);
void note_release(Note *note);
