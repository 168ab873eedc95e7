/* How a game is stored. */
#pragma once

#include "stolb/record/game.h"

enum { PLIES_BETWEEN_CHECKPOINTS = 32 };

typedef LIST(uint64_t) KeyCache;      /* by node: its repetition key, or 0 */
typedef LIST(Position *) Checkpoints; /* by node: its position at every so many plies, or NULL */

struct Game {
  Position start;
  uint64_t identity;
  int holders;
  size_t extra_bytes; /* of all the notes and versions that it has ever had */
  LIST(Node) nodes;   /* only ever appended to, so an id holds in every version */
  Checkpoints checkpoints;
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
