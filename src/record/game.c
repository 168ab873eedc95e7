/* A game's life, and its nodes. */
#include "stolb/record/game.h"

#include <assert.h>
#include <stdlib.h>

#include "record/game_store.h"
#include "stolb/base/machine.h"

Game *game_new(const Position *start, Error *error) {
  Game *game = allocate(sizeof *game, error);
  if (!game) return NULL;
  game->start = *start;
  /* No two games are made at one address in the same nanosecond. */
  game->identity = bits_mix((uintptr_t)game) ^ (uint64_t)(clock_seconds() * 1e9);
  game->holders = 1;
  NodeId root;
  game->version = version_new(error);
  if (game->version && game_new_node(game, ROOT, (Move){0}, &root, error)) return game;
  game_release(game);
  return NULL;
}

Game *game_retain(Game *game) {
  game->holders++;
  return game;
}

void game_release(Game *game) {
  if (!game || --game->holders > 0) return;
  for (size_t i = 0; i < game->nodes.size; i++) note_release(game->nodes.items[i].notes);
  for (size_t i = 0; i < game->checkpoints.size; i++) free(game->checkpoints.items[i]);
  version_release(game->version);
  game_set_origin(game, NULL);
  free(game->nodes.items);
  free(game->checkpoints.items);
  free(game->keys.items);
  free(game);
}

const Position *game_start(const Game *game) { return &game->start; }
void game_set_start(Game *game, const Position *start) {
  assert(game->nodes.size == 1);
  game->start = *start;
}
const Node *game_node(const Game *game, NodeId id) { return &game->nodes.items[id]; }

/* The jumps have the lengths of a skew-binary number's digits: 1, 1, 3, 1, 1, 3, 7... */
static NodeId jump_below(const Node *nodes, NodeId parent) {
  const Node *first = &nodes[nodes[parent].jump], *second = &nodes[first->jump];
  return nodes[parent].ply - first->ply == first->ply - second->ply ? first->jump : parent;
}

bool game_new_node(Game *game, NodeId parent, Move move, NodeId *id, Error *error) {
  if (game->nodes.size == UINT32_MAX) return fail_memory(error);
  if (!array_grow(&game->nodes, error)) return false;
  Node *nodes = game->nodes.items;
  *id = (NodeId)game->nodes.size++;
  nodes[*id] = *id == ROOT ? (Node){0}
                           : (Node){.move = move,
                                    .parent = parent,
                                    .jump = jump_below(nodes, parent),
                                    .ply = nodes[parent].ply + 1};
  return true;
}

size_t game_size(const Game *game) {
  return sizeof *game + sizeof(Origin) + game->nodes.capacity * sizeof(Node) + game->extra_bytes +
         game->checkpoints.size * sizeof(Position) / PLIES_BETWEEN_CHECKPOINTS +
         game->checkpoints.capacity * sizeof(Position *) + game->keys.capacity * sizeof(uint64_t);
}

uint64_t game_identity(const Game *game) { return game->identity; }

bool game_has_record(const Game *game) {
  return game_node(game, ROOT)->child || game_node(game, ROOT)->notes;
}

Origin *game_origin(const Game *game) { return game->origin; }

void game_set_origin(Game *game, Origin *origin) {
  if (origin) origin->holders++;
  if (game->origin && --game->origin->holders == 0) free(game->origin);
  game->origin = origin;
}
