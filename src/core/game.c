/* A game's storage, and its versions.

   Nodes are only ever appended. Changing one that a version knows first copies it to a journal, and
   going to another version swaps journal entries with the nodes: the same swap undoes and redoes.
   Version n is the game after entry n - 1. Entries are never overwritten, so versions form a tree,
   and a command that fails after an undo does not spoil the redo. */
#include "stolb/game.h"

#include <stdlib.h>

#include "stolb/array.h"

typedef struct Change {
  NodeId id;
  Node node;
  size_t previous; /* the version that this one grew from */
  size_t next;     /* scratch, for the way down to a version */
} Change;

typedef struct Block {
  struct Block *next;
  max_align_t bytes[];
} Block;

struct Game {
  Position start;
  int holders;
  struct {
    Node *items;
    size_t size, capacity;
  } nodes;
  struct {
    Change *items;
    size_t size, capacity;
  } journal;
  size_t version;
  size_t versioned; /* nodes from here on are newer than every version */
  Block *blocks;
};

Game *game_new(const Position *start, Error *error) {
  Game *game = calloc(1, sizeof *game);
  if (!game) {
    (void)fail_memory(error);
    return NULL;
  }
  game->start = *start;
  game->holders = 1;
  NodeId root;
  if (game_new_node(game, ROOT, (Move){0}, &root, error)) return game;
  game_release(game);
  return NULL;
}

Game *game_retain(Game *game) {
  game->holders++;
  return game;
}

void game_release(Game *game) {
  if (!game || --game->holders > 0) return;
  for (Block *block = game->blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
  free(game->nodes.items);
  free(game->journal.items);
  free(game);
}

static bool copy_node(Game *copy, const Game *game, NodeId id, NoteList *notes, Error *error) {
  NodeId same = ROOT;
  if (id != ROOT && !game_new_node(copy, ROOT, (Move){0}, &same, error)) return false;
  copy->nodes.items[same] = game->nodes.items[id];
  copy->nodes.items[same].notes = NULL;
  for (NoteKind kind = NOTE_TAG; kind <= NOTE_VERDICT; kind++) {
    if (!game_notes(game, id, kind, notes, error)) return false;
    for (size_t i = 0; i < notes->size; i++)
      if (!game_add_note(copy, same, kind, notes->items[i]->name, notes->items[i]->text, error))
        return false;
  }
  return true;
}

Game *game_copy(const Game *game, Error *error) {
  Game *copy = game_new(&game->start, error);
  NoteList notes = {0};
  for (NodeId id = ROOT; copy && id < game->nodes.size; id++) {
    if (copy_node(copy, game, id, &notes, error)) continue;
    game_release(copy);
    copy = NULL;
  }
  free(notes.items);
  return copy;
}

const Position *game_start(const Game *game) { return &game->start; }
void game_set_start(Game *game, const Position *start) { game->start = *start; }
const Node *game_node(const Game *game, NodeId id) { return &game->nodes.items[id]; }

Node *game_edit(Game *game, NodeId id, Error *error) {
  if (id < game->versioned) {
    if (!array_grow(&game->journal, error)) return NULL;
    game->journal.items[game->journal.size++] =
        (Change){.id = id, .node = game->nodes.items[id], .previous = game->version};
    game->version = game->journal.size;
  }
  return &game->nodes.items[id];
}

bool game_new_node(Game *game, NodeId parent, Move move, NodeId *id, Error *error) {
  if (game->nodes.size == UINT32_MAX) return fail_memory(error);
  if (!array_grow(&game->nodes, error)) return false;
  *id = (NodeId)game->nodes.size++;
  game->nodes.items[*id] = (Node){.move = move, .parent = parent};
  return true;
}

void *game_allocate(Game *game, size_t size, Error *error) {
  Block *block = malloc(sizeof *block + size);
  if (!block) {
    (void)fail_memory(error);
    return NULL;
  }
  block->next = game->blocks;
  game->blocks = block;
  return block->bytes;
}

size_t game_version(Game *game) {
  game->versioned = game->nodes.size;
  return game->version;
}

static void swap_change(Game *game, Change *change) {
  Node node = game->nodes.items[change->id];
  game->nodes.items[change->id] = change->node;
  change->node = node;
}

void game_revert(Game *game, size_t version) {
  size_t way_down = 0;
  while (game->version != version) {
    bool undoing = game->version > version;
    Change *change = &game->journal.items[(undoing ? game->version : version) - 1];
    if (undoing) {
      swap_change(game, change);
      game->version = change->previous;
    } else {
      change->next = way_down;
      way_down = version;
      version = change->previous;
    }
  }
  for (; way_down; way_down = game->journal.items[way_down - 1].next) {
    swap_change(game, &game->journal.items[way_down - 1]);
    game->version = way_down;
  }
}
