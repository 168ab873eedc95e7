#include "session/session.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "session/command.h"
#include "stolb/variants/position.h"

/* A drawn seed is short enough to type again. */
static uint64_t draw_seed(void) {
  uint32_t seed;
  return getentropy(&seed, sizeof seed) == 0
             ? seed
             : (uint32_t)(clock_seconds() * 1e6) ^ (uint32_t)getpid();
}

bool session_open(Session *session, const Command *const *families, Error *error) {
  *session =
      (Session){.control = {.threads = usable_cores(), .share = 1}, .frame = &session->outermost};
  session->families = families;
  session->control.alarm = &session->alarm;
  session->roster.presets = &session->presets;
  session_seed(session, draw_seed());
  session->seed_drawn = true;
  perfect_open(&session->perfect, &session->control);
  session->roster.plugins = &session->perfect.plugin;
  session->roster.log.notices = &session->notices;
  if (!kernel_choose(getenv("STOLB_KERNEL"), &session->control.kernel, error))
    return fail_at(error, "STOLB_KERNEL");
  for (const Command *const *family = families; *family; family++)
    for (const Command *command = *family; command->name; command++)
      if (!session_add_command(session, command, error)) return false;
  Rules rules = rules_default();
  Position start;
  position_start(&start, &rules);
  return session_begin(session, &start, error);
}

void session_close(Session *session) {
  roster_close(&session->roster);
  perfect_close(&session->perfect);
  search_forget(&session->memory);
  free(session->suggestions.items);
  for (size_t i = 0; i < session->quizzes.size; i++) free(session->quizzes.items[i]);
  free(session->quizzes.items);
  undo_clear(&session->undo);
  state_drop(session->now);
  for (SavedFile *file; (file = session->files); free(file)) session->files = file->next;
  json_decref(session->safe_games);
  free(session->commands.items);
  free(session->presets.items);
  if (session->presets.library) session->presets.library->close(session->presets.library);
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

const Command *session_built_in(const Session *session, const char *name) {
  for (const Command *const *family = session->families; *family; family++)
    for (const Command *command = *family; command->name; command++)
      if (text_same(command->name, name)) return command;
  return NULL;
}

bool session_add_command(Session *session, const Command *command, Error *error) {
  size_t place = 0;
  while (place < session->commands.size &&
         strcmp(session->commands.items[place]->name, command->name) != 0)
    place++;
  if (!array_make_room(&session->commands, place + 1, error)) return false;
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
              excerpt(name).text, _(what));
}

bool session_add_preset(Session *session, const char *name, const Rules *rules, Error *error) {
  Presets *presets = &session->presets;
  Preset preset = {.rules = *rules};
  if (!check_new_name(name, "a preset", error)) return false;
  stpcpy(preset.name, name);
  size_t place = 0;
  while (place < presets->size && strcmp(presets->items[place].name, name) != 0) place++;
  if (!array_grow(presets, error)) return false;
  presets->size += place == presets->size;
  presets->items[place] = preset;
  return true;
}

void session_enter(Session *session, Frame *frame, Access access) {
  Frame *outer = session->frame;
  *frame = (Frame){outer, access > outer->access ? access : outer->access, outer->depth,
                   .for_people = outer->for_people};
  session->frame = frame;
}

void session_leave(Session *session) {
  const Frame *frame = session->frame;
  assert(frame->outer);
  frame->outer->quit |= frame->quit;
  session->frame = frame->outer;
}
