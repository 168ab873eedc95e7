/* Walking and growing a game's tree of moves. */
#include <stdlib.h>

#include "record/game_store.h"
#include "stolb/variants/move.h"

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

bool game_remove(Game *game, NodeId id, Error *error) {
  Node removed = *game_node(game, id);
  NodeId first = game_node(game, removed.parent)->child, elder = first;
  while (first != id && elder && game_node(game, elder)->sibling != id)
    elder = game_node(game, elder)->sibling;
  if (!elder)
    return fail(error, ERROR_ILLEGAL, "this move was taken back, and is no longer in the game");
  Node *linked = game_edit(game, first == id ? removed.parent : elder, error);
  if (linked) *(first == id ? &linked->child : &linked->sibling) = removed.sibling;
  return linked;
}

static bool make_first_child(Game *game, NodeId id, Error *error) {
  NodeId parent_id = game_node(game, id)->parent;
  if (game_node(game, parent_id)->child == id) return true;
  if (!game_remove(game, id, error)) return false;
  Node *node = game_edit(game, id, error), *parent = game_edit(game, parent_id, error);
  if (!node || !parent) return false;
  node->sibling = parent->child;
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

NodeId game_ancestor(const Game *game, NodeId id, uint32_t ply) {
  assert(id < game->nodes.size);
  for (const Node *node; (node = game_node(game, id))->ply > ply;)
    id = game_node(game, node->jump)->ply >= ply ? node->jump : node->parent;
  return id;
}

NodeId game_next(const Game *game, NodeId id, NodeId tip) {
  NodeId next = game_ancestor(game, tip, game_node(game, id)->ply + 1);
  return next != ROOT && game_node(game, next)->parent == id ? next : game_node(game, id)->child;
}

Roll game_roll_at(const Game *game, NodeId id, NodeId tip) {
  NodeId next = game_next(game, id, tip);
  return next ? game_node(game, next)->move.roll : game_node(game, id)->roll;
}

static const Position *checkpoint_at(const Game *game, NodeId id) {
  if (id == ROOT) return &game->start;
  return id < game->checkpoints.size ? game->checkpoints.items[id] : NULL;
}

/* Checkpoints are only a cache, so running out of memory for one is no error. */
static void keep_checkpoint(Game *game, NodeId id, const Position *position) {
  if (!array_make_room(&game->checkpoints, (size_t)id + 1, IGNORED)) return;
  while (game->checkpoints.size <= id) game->checkpoints.items[game->checkpoints.size++] = NULL;
  game->checkpoints.items[id] = malloc(sizeof *position);
  if (game->checkpoints.items[id]) *game->checkpoints.items[id] = *position;
}

static void replay(const Game *game, NodeId from, NodeId to, Position *position) {
  if (to == from) return;
  replay(game, from, game_node(game, to)->parent, position);
  position_play(position, game_node(game, to)->move);
}

Position game_position(const Game *game, NodeId id) {
  NodeId known = id;
  while (!checkpoint_at(game, known)) known = game_node(game, known)->parent;
  Position position = *checkpoint_at(game, known);
  while (known != id) {
    NodeId next = game_ancestor(game, id, game_node(game, known)->ply + PLIES_BETWEEN_CHECKPOINTS);
    replay(game, known, next, &position);
    if (game_node(game, next)->ply % PLIES_BETWEEN_CHECKPOINTS == 0)
      keep_checkpoint((Game *)game, next, &position);
    known = next;
  }
  return position;
}

static uint64_t repetition_key(const Game *game, NodeId id) {
  KeyCache *keys = &((Game *)game)->keys;
  if (id < keys->size && keys->items[id]) return keys->items[id];
  Position position = game_position(game, id);
  uint64_t key = variant_of(&position)->repetition_key(&position);
  if (!array_make_room(keys, (size_t)id + 1, IGNORED)) return key;
  while (keys->size <= id) keys->items[keys->size++] = 0;
  return keys->items[id] = key;
}

bool game_history(const Game *game, NodeId id, History *history, Error *error) {
  history->size = variant_of(&game->start)->repetition_key ? game_node(game, id)->ply : 0;
  if (!array_make_room(history, history->size, error)) return false;
  history->start = &game->start;
  for (size_t ply = history->size; ply-- > 0; id = game_node(game, id)->parent)
    history->items[ply] =
        (PastMove){repetition_key(game, game_node(game, id)->parent), game_node(game, id)->move};
  return true;
}

bool game_is_repeated(const Game *game, NodeId id) {
  if (!variant_of(&game->start)->repetition_key) return false;
  uint64_t key = repetition_key(game, id);
  int earlier = 0;
  while (earlier < 2 && id != ROOT)
    earlier += repetition_key(game, id = game_node(game, id)->parent) == key;
  return earlier == 2;
}
