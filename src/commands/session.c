#include "commands/session.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "commands/command.h"
#include "stolb/array.h"

/* A drawn seed is short enough to type again. */
static uint64_t draw_seed(void) {
  uint32_t seed;
  return getentropy(&seed, sizeof seed) == 0
             ? seed
             : (uint32_t)(clock_seconds() * 1e6) ^ (uint32_t)getpid();
}

bool session_open(Session *session, Error *error) {
  *session = (Session){.control = {.threads = usable_cores(), .share = 1}};
  session_seed(session, draw_seed());
  session->seed_drawn = true;
  if (!kernel_choose(getenv("STOLB_KERNEL"), &session->control.kernel, error))
    return fail_at(error, "STOLB_KERNEL");
  for (const Command *const *family = COMMAND_FAMILIES; *family; family++)
    for (const Command *command = *family; command->name; command++)
      if (!session_add_command(session, command, error)) return false;
  Rules rules = rules_default();
  Position start;
  position_start(&start, &rules);
  return session_begin(session, &start, error);
}

void session_close(Session *session) {
  session_forget(session);
  state_drop(session->now);
  free(session->past.items);
  free(session->commands.items);
  free(session->presets.items);
  *session = (Session){0};
}

void session_seed(Session *session, uint64_t seed) {
  session->seed = seed;
  session->seedings++;
  session->now.dice = rng_stream(seed, UINT64_MAX);
}

const Command *session_find_command(const Session *session, const char *name) {
  for (size_t i = 0; i < session->commands.size; i++)
    if (text_same(session->commands.items[i]->name, name)) return session->commands.items[i];
  return NULL;
}

bool session_add_command(Session *session, const Command *command, Error *error) {
  size_t place = 0;
  while (place < session->commands.size &&
         strcmp(session->commands.items[place]->name, command->name) != 0)
    place++;
  if (!array_reserve(&session->commands.items, &session->commands.capacity, place + 1,
                     sizeof(const Command *), error))
    return false;
  session->commands.size += place == session->commands.size;
  session->commands.items[place] = command;
  return true;
}

bool check_new_name(const char *name, const char *what, Error *error) {
  size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
  if (is_letter(name[0]) && !name[length] && length < sizeof(Preset){0}.name) return true;
  return fail(error, ERROR_USAGE,
              "'%s' cannot name %s: use up to 31 lower-case letters, digits, _ and -, starting "
              "with a letter",
              excerpt(name).text, what);
}

bool session_add_preset(Session *session, const char *name, const char *rules, Error *error) {
  Presets *presets = &session->presets;
  Preset preset = {.rules = rules_default()};
  if (!check_new_name(name, "a preset", error) ||
      !rules_parse(rules, presets, &preset.rules, NULL, error))
    return false;
  for (int i = 0; i < BUILT_IN_PRESETS; i++)
    if (strcmp(name, preset_built_in(i).name) == 0)
      return fail(error, ERROR_USAGE, "the built-in preset %s cannot be changed", name);
  stpcpy(preset.name, name);
  size_t place = 0;
  while (place < presets->size && strcmp(presets->items[place].name, name) != 0) place++;
  if (!array_grow(presets, error)) return false;
  presets->size += place == presets->size;
  presets->items[place] = preset;
  return true;
}

bool session_note_change(Session *session, Error *error) {
  if (session->frozen)
    return fail(error, ERROR_USAGE, "an agent or an evaluation cannot change the shell's game");
  session->changes++;
  return true;
}

bool session_load(Session *session, Game *game, NodeId node, Error *error) {
  if (!session_note_change(session, error)) return false;
  game_retain(game);
  state_drop(session->now);
  session->now = (State){.game = game, .dice = session->now.dice};
  return session_go(session, node, error);
}

static bool begin(Session *session, const Position *start, Origin *origin, Error *error) {
  Game *game = game_new(start, error);
  if (game) game_set_origin(game, origin);
  bool begun = game && session_load(session, game, ROOT, error);
  game_release(game);
  return begun;
}

bool session_begin(Session *session, const Position *start, Error *error) {
  return begin(session, start, NULL, error);
}

bool session_edit(Session *session, const Position *start, Error *error) {
  return begin(session, start, game_origin(session->now.game), error);
}

/* The position must be the node's already. */
static void arrive(Session *session, NodeId node) {
  State *now = &session->now;
  if (game_ancestor(now->game, now->tip, game_node(now->game, node)->ply) != node) now->tip = node;
  now->node = node;
  now->roll = game_node(now->game, node)->roll;
  now->wanted_side = session->position.turn.side;
  if (now->roll) session->position.turn.roll = now->roll;
}

bool session_go(Session *session, NodeId node, Error *error) {
  if (!session_note_change(session, error)) return false;
  session->position = game_position(session->now.game, node);
  arrive(session, node);
  return true;
}

bool session_play(Session *session, Move move, Error *error) {
  NodeId node;
  if (!session_note_change(session, error) ||
      !game_play(session->now.game, session->now.node, move, &node, error))
    return false;
  position_play(&session->position, move);
  arrive(session, node);
  return true;
}

bool session_roll(Session *session, Roll roll, Error *error) {
  if (!session_note_change(session, error)) return false;
  State *now = &session->now;
  now->roll = session->position.turn.roll = roll;
  if (game_node(now->game, now->node)->child) return true;
  Node *end = game_edit(now->game, now->node, error);
  if (end) end->roll = roll;
  return end;
}

Outcome session_outcome(const Session *session) {
  return game_outcome(session->now.game, session->now.node, &session->position);
}
