/* Commands that scripts define. Each is a row of the same table as the built-in ones. */
#include <string.h>

#include "lua/binding.h"
#include "output/values.h"
#include "stolb/variants/notation.h"

/* A userdata, whose user values are the texts of its row and its function. It stays in the registry
   under its own address, as a command that was replaced may still be running. */
typedef struct LuaCommand {
  Command row;
  Binding *binding;
} LuaCommand;

enum { NAME = 1, HELP, USAGE, EXAMPLES, FUNCTION };

bool call_lua(Call *call, Binding *binding, lua_CFunction function) {
  luaL_Stream *stream = binding->output;
  if (!stream || !call->sink->structured) return binding_call(binding, function, call, call->error);
  TextStream printed;
  if (!text_stream_open(&printed, call->error)) return false;
  FILE *before = stream->f;
  stream->f = printed.out;
  bool called = binding_call(binding, function, call, call->error);
  stream->f = before;
  result_set(call->result, "output", text_stream_close(&printed));
  if (!*field_text(call->result, "output")) json_object_del(call->result, "output");
  return called;
}

static int call_function(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  lua_rawgetp(L, LUA_REGISTRYINDEX, call->command);
  lua_getiuservalue(L, -1, FUNCTION);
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
  const char *text = field_text(call->result, "text");
  view_text(view, text);
  if (*text && text[strlen(text) - 1] != '\n') fputc('\n', view->out);
  if (json_is_string(json_object_get(call->result, "text"))) return;
  FOR_EACH_FIELD (key, value, call->result) {
    if (call->changed && strcmp(key, "position") == 0) continue;
    text_write_escaped(view->out, key, "");
    fputs(": ", view->out);
    json_write_plain(view->out, value);
    fputc('\n', view->out);
  }
}

/* Moves a field of the first argument into the command on top of the stack. */
static const char *keep_text(lua_State *L, const char *key, int place, const char *otherwise) {
  int type = lua_getfield(L, 1, key);
  if (type != LUA_TSTRING && (type != LUA_TNIL || !otherwise))
    refuse_call(L, "a command's '%s' must be a string, not %s", key, luaL_typename(L, -1));
  const char *text = type == LUA_TNIL ? otherwise : check_text(L, lua_gettop(L));
  lua_setiuservalue(L, -2, place);
  return text;
}

static int define_command(lua_State *L) {
  check_options(L, 1, (const char *const[]){"name", "help", "usage", "examples", "run", NULL});
  LuaCommand *command = lua_newuserdatauv(L, sizeof *command, FUNCTION);
  Command row = {
      .most_words = MANY, run_defined, render_defined, .heading = N_("Yours"), .flags = FREE_WORDS};
  row.name = keep_text(L, "name", NAME, NULL);
  row.summary = keep_text(L, "help", HELP, N_("defined in Lua"));
  row.usage = keep_text(L, "usage", USAGE, "");
  row.examples = keep_text(L, "examples", EXAMPLES, "");
  if (!*row.examples) row.examples = NULL;
  if (lua_getfield(L, 1, "run") != LUA_TFUNCTION)
    refuse_call(L, "a command's 'run' must be a function, not %s", luaL_typename(L, -1));
  lua_setiuservalue(L, -2, FUNCTION);
  ENSURE(L, check_new_name(row.name, "a command", &error));
  if (looks_like_move(row.name))
    refuse_call(L, "'%s' is a move, and cannot name a command", row.name);
  lua_rawsetp(L, LUA_REGISTRYINDEX, command);
  *command = (LuaCommand){row, binding_get(L)};
  ENSURE(L, session_add_command(command->binding->session, &command->row, &error));
  return 0;
}

void open_command(lua_State *L) {
  luaL_setfuncs(L, (const luaL_Reg[]){{"command", define_command}, {0}}, 0);
}
