/* Walking and growing a game's tree of moves. */
#include <stdlib.h>

#include "stolb/array.h"
#include "stolb/game.h"

bool game_add_move(Game *game, NodeId parent, NodeId elder, Move move, NodeId *id, Error *error) {
  NodeId last = elder ? elder : game_node(game, parent)->child;
  while (last && game_node(game, last)->sibling) last = game_node(game, last)->sibling;
  if (!game_new_node(game, parent, move, id, error)) return false;
  Node *linked = game_edit(game, last ? last : parent, error);
  if (!linked) return false;
  if (last) {
    linked->sibling = *id;
  } else {
    linked->child = *id;
    linked->roll = 0;
  }
  return true;
}

bool game_play(Game *game, NodeId parent, Move move, NodeId *id, Error *error) {
  for (*id = game_node(game, parent)->child; *id; *id = game_node(game, *id)->sibling)
    if (move_equal(game_node(game, *id)->move, move)) return true;
  return game_add_move(game, parent, ROOT, move, id, error);
}

static bool make_first_child(Game *game, NodeId id, Error *error) {
  Node promoted = *game_node(game, id);
  NodeId first = game_node(game, promoted.parent)->child, elder = first;
  if (first == id) return true;
  while (elder && game_node(game, elder)->sibling != id) elder = game_node(game, elder)->sibling;
  if (!elder)
    return fail(error, ERROR_ILLEGAL, "this move was taken back, and is no longer in the game");
  Node *before = game_edit(game, elder, error), *node = game_edit(game, id, error),
       *parent = game_edit(game, promoted.parent, error);
  if (!before || !node || !parent) return false;
  before->sibling = promoted.sibling;
  node->sibling = first;
  parent->child = id;
  return true;
}

bool game_promote(Game *game, NodeId id, Error *error) {
  for (; id != ROOT; id = game_node(game, id)->parent)
    if (!make_first_child(game, id, error)) return false;
  return true;
}

NodeId game_line_end(const Game *game, NodeId id) {
  while (game_node(game, id)->child) id = game_node(game, id)->child;
  return id;
}

bool game_path(const Game *game, NodeId id, Path *path, Error *error) {
  size_t length = 0;
  for (NodeId node = id; node != ROOT; node = game_node(game, node)->parent) length++;
  if (!array_reserve(&path->items, &path->capacity, length, sizeof *path->items, error))
    return false;
  path->size = length;
  for (; length > 0; id = game_node(game, id)->parent) path->items[--length] = id;
  return true;
}

bool game_position(const Game *game, NodeId id, Position *position, Error *error) {
  Path path = {0};
  if (!game_path(game, id, &path, error)) return false;
  *position = *game_start(game);
  for (size_t i = 0; i < path.size; i++)
    position_play(position, game_node(game, path.items[i])->move);
  free(path.items);
  return true;
}
