/* Commands that scripts define. Each is a row of the same table as the built-in ones. */
#include <stdlib.h>
#include <string.h>

#include "lua/binding.h"
#include "output/values.h"
#include "stolb/variants/notation.h"

/* A row is never freed before the binding is, as one that was replaced may still be running. */
struct LuaCommand {
  Command row;
  Binding *binding;
  int function; /* a reference in the registry */
  LuaCommand *next;
  char texts[];
};

bool call_lua(Call *call, Binding *binding, lua_CFunction function) {
  luaL_Stream *stream = call->sink->structured ? binding->output : NULL;

  TextStream printed;
  if (stream && !text_stream_open(&printed, call->error)) return false;
  FILE *before = stream ? stream->f : NULL;
  if (stream) stream->f = printed.out;
  bool called = binding_call(binding, function, call, call->error);

  if (!stream) return called;
  stream->f = before;
  result_set(call->result, "output", text_stream_close(&printed));
  if (!*field_text(call->result, "output")) json_object_del(call->result, "output");
  return called;
}

static int call_function(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, ((const LuaCommand *)call->command)->function);
  lua_createtable(L, call->word_count, 0);
  for (int i = 0; i < call->word_count; i++) {
    lua_pushstring(L, call->words[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_newtable(L);
  ShortText key;
  for (const char *usage = call->command->usage; (usage = usage_next_option(usage, &key));)
    set_text_field(L, key.text, call_option(call, key.text));
  lua_call(L, 2, 1);
  if (lua_istable(L, -1))
    store_fields(L, -1, call->result);
  else if (!lua_isnil(L, -1))
    store_json(L, -1, call->result, "text");
  return 0;
}

static bool run_defined(Call *call) {
  return call_lua(call, ((const LuaCommand *)call->command)->binding, call_function);
}

static void render_defined(const View *view, const Call *call) {
  const char *key, *text = field_text(call->result, "text");
  json_t *value;
  view_text(view, text);
  if (*text && text[strlen(text) - 1] != '\n') fputc('\n', view->out);
  if (json_is_string(json_object_get(call->result, "text"))) return;
  json_object_foreach (call->result, key, value) {
    if (call->changed && strcmp(key, "position") == 0) continue;
    text_write_escaped(view->out, key, "");
    fputs(": ", view->out);
    json_write_plain(view->out, value);
    fputc('\n', view->out);
  }
}

static const char *push_text_field(lua_State *L, const char *key, const char *otherwise) {
  int type = lua_getfield(L, 1, key);
  if (type == LUA_TNIL && otherwise) return otherwise;
  if (type != LUA_TSTRING)
    luaL_error(L, "a command's '%s' must be a string, not %s", key, luaL_typename(L, -1));
  return check_text(L, lua_gettop(L));
}

static int define_command(lua_State *L) {
  enum { NAME, HELP, USAGE, EXAMPLES, TEXTS };
  check_options(L, 1, (const char *const[]){"name", "help", "usage", "examples", "run", NULL});
  const char *texts[TEXTS];
  texts[NAME] = push_text_field(L, "name", NULL);
  texts[HELP] = push_text_field(L, "help", "defined in Lua");
  texts[USAGE] = push_text_field(L, "usage", "");
  texts[EXAMPLES] = push_text_field(L, "examples", "");
  if (lua_getfield(L, 1, "run") != LUA_TFUNCTION)
    luaL_error(L, "a command's 'run' must be a function, not %s", luaL_typename(L, -1));
  Binding *binding = binding_get(L);
  Error error;
  ENSURE(L, check_new_name(texts[NAME], "a command", &error));
  if (looks_like_move(texts[NAME]))
    luaL_error(L, "'%s' is a move, and cannot name a command", texts[NAME]);
  int function = luaL_ref(L, LUA_REGISTRYINDEX);
  size_t size = sizeof(LuaCommand);
  for (int i = 0; i < TEXTS; i++) size += strlen(texts[i]) + 1;
  LuaCommand *command = malloc(size);
  ENSURE(L, command || fail_memory(&error));
  *command = (LuaCommand){.binding = binding, .function = function, .next = binding->commands};
  binding->commands = command;
  char *out = command->texts;
  for (int i = 0; i < TEXTS; i++) {
    const char *copy = out;
    out = stpcpy(out, texts[i]) + 1;
    texts[i] = copy;
  }
  command->row = (Command){texts[NAME],
                           texts[USAGE],
                           0,
                           MANY,
                           run_defined,
                           render_defined,
                           .summary = texts[HELP],
                           .examples = *texts[EXAMPLES] ? texts[EXAMPLES] : NULL,
                           .heading = "Yours",
                           .flags = FREE_WORDS};
  ENSURE(L, session_add_command(binding->session, &command->row, &error));
  return 0;
}

void free_commands(Binding *binding) {
  while (binding->commands) {
    LuaCommand *command = binding->commands;
    binding->commands = command->next;
    free(command);
  }
}

void open_command(lua_State *L) {
  luaL_setfuncs(L, (const luaL_Reg[]){{"command", define_command}, {0}}, 0);
}
