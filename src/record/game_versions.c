/* A game's versions, kept as a persistent array is (Baker's rerooting). The nodes and notes are
   those of the current version. Every other version is one change away from a neighbour that is
   nearer to the current one, and holds that neighbour. So a version that nobody can go back to has
   no holder, and is freed with the notes that only it had. */
#include <assert.h>
#include <stdlib.h>

#include "record/game_store.h"

/* The other state of one node, or of one note's link. It holds the notes that it points to. */
typedef struct Change {
  Note *note; /* NULL for a node */
  NodeId id;
  Node node; /* for a note, only `notes` is used: it is the link */
} Change;

struct Version {
  int holders;
  Version *nearer; /* NULL for the current version, which has no change */
  Change change;
};

Note *note_retain(Note *note) {
  if (note) note->holders++;
  return note;
}

void note_release(Note *note) {
  for (Note *earlier; note && --note->holders == 0; note = earlier) {
    earlier = note->earlier;
    free(note);
  }
}

Version *version_new(Error *error) {
  Version *version = allocate(sizeof *version, error);
  if (version) version->holders = 1;
  return version;
}

void version_release(Version *version) {
  for (Version *nearer; version && --version->holders == 0; version = nearer) {
    nearer = version->nearer;
    note_release(version->change.note);
    note_release(version->change.node.notes);
    free(version);
  }
}

Version *game_version(Game *game) {
  game->versioned = game->nodes.size;
  game->version->holders++;
  return game->version;
}

/* Moves on to a new version, unless only the game holds the current one. */
static bool keep_old_state(Game *game, Change old_state, Error *error) {
  Version *old = game->version;
  if (old->holders == 1) return true;
  old->nearer = version_new(error);
  if (!old->nearer) return false;
  game->extra_bytes += sizeof(Version);
  note_retain(old_state.note);
  note_retain(old_state.node.notes);
  old->change = old_state;
  old->holders--;
  game->version = old->nearer;
  game->version->holders++;
  return true;
}

Node *game_edit(Game *game, NodeId id, Error *error) {
  Node *node = &game->nodes.items[id];
  bool is_kept = id >= game->versioned || keep_old_state(game, (Change){NULL, id, *node}, error);
  return is_kept ? node : NULL;
}

bool game_edit_note(Game *game, Note *note, Error *error) {
  return keep_old_state(game, (Change){.note = note, .node.notes = note->earlier}, error);
}

/* Returns the change that undoes this one. */
static Change apply(Game *game, Change change) {
  Change undoing = change;
  if (change.note) {
    undoing.node.notes = change.note->earlier;
    change.note->earlier = change.node.notes;
  } else {
    undoing.node = game->nodes.items[change.id];
    game->nodes.items[change.id] = change.node;
  }
  return undoing;
}

void game_revert(Game *game, Version *version) {
  /* Turn the links from the wanted version to the current one round, and then walk them. */
  Version *turned = NULL;
  for (Version *at = version, *nearer; at; turned = at, at = nearer) {
    nearer = at->nearer;
    at->nearer = turned;
  }
  Version *left = game->version;
  assert(turned == left);
  for (Version *at = left; at != version; at = at->nearer) {
    at->change = apply(game, at->nearer->change);
    at->nearer->change = (Change){0};
  }
  /* The game's hold, and a neighbour's, pass from the old current version to the new. */
  if (left == version) return;
  game->version = version;
  version->holders += 2;
  left->holders--;
  version_release(left);
}
