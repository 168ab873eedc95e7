#include "lua/script.h"

#include <string.h>
#include <unistd.h>

#include "output/values.h"

typedef struct Script {
  Reader reader;
  int count;
  char *const *arguments;
  bool is_main, unreadable;
  Error cause; /* if so */
} Script;

static Binding *binding_for(Session *session, Error *error) {
  Scripting *scripting = &session->scripting;
  if (!scripting->binding) scripting->binding = scripting->start(scripting->host, error);
  return scripting->binding;
}

static bool run_protected(Session *session, lua_CFunction function, void *data, Error *error) {
  Binding *binding = binding_for(session, error);
  return binding && binding_call(binding, function, data, error);
}

/* As the Lua prompt does, tries the code as an expression first. */
static int load_line(lua_State *L, const char *code) {
  const char *expression = lua_pushfstring(L, "return %s", code);
  if (luaL_loadbufferx(L, expression, strlen(expression), "=lua", "t") == LUA_OK) return LUA_OK;
  return luaL_loadbufferx(L, code, strlen(code), "=lua", "t");
}

static void add_text(lua_State *L, luaL_Buffer *text, int index, const json_t *value) {
  if (lua_istable(L, index) && luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) {
    push_new_json(L, json_written(json_write, value));
  } else {
    if (lua_istable(L, index)) lua_pop(L, 1);
    luaL_tolstring(L, index, NULL);
  }
  luaL_addvalue(text);
}

static int evaluate_line(lua_State *L) {
  const Call *call = lua_touserdata(L, 1);
  if (load_line(L, call->rest + text_spaces(call->rest)) != LUA_OK) return lua_error(L);
  int first = lua_gettop(L);
  lua_call(L, 0, LUA_MULTRET);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  /* io.write returns its file, which nobody wants to see. */
  int last = lua_gettop(L) == first && luaL_testudata(L, first, LUA_FILEHANDLE) ? first - 1
                                                                                : lua_gettop(L);
  json_t *values = result_list(call->result, "values");
  luaL_Buffer text;
  luaL_buffinit(L, &text);
  for (int i = first; i <= last; i++) {
    store_json(L, i, values, NULL);
    if (i > first) luaL_addchar(&text, '\t');
    add_text(L, &text, i, json_array_get(values, (size_t)(i - first)));
  }
  luaL_pushresult(&text);
  store_json(L, -1, call->result, "text");
  return 0;
}

static bool run_lua(Call *call) {
  if (!call->rest[text_spaces(call->rest)]) return fail_usage(call, "something is missing");
  Binding *binding = binding_for(call->session, call->error);
  return binding && call_lua(call, binding, evaluate_line);
}

static void render_lua(const View *view, const Call *call) {
  if (json_array_size(json_object_get(call->result, "values")) == 0) return;
  view_text(view, field_text(call->result, "text"));
  fputc('\n', view->out);
}

static int run_chunk(lua_State *L) {
  const char *code = lua_touserdata(L, 1);
  if (luaL_loadbufferx(L, code, strlen(code), "=(command line)", "t") != LUA_OK)
    return lua_error(L);
  lua_call(L, 0, 0);
  return 0;
}

bool script_run_text(Session *session, const char *code, Error *error) {
  return run_protected(session, run_chunk, (void *)code, error);
}

typedef struct NodeSearch {
  const char *expression;
  Game *game;
  NodeId *node;
  bool *found;
} NodeSearch;

static int search_line(lua_State *L) {
  const NodeSearch *search = lua_touserdata(L, 1);
  const char *code = lua_pushfstring(L, "local p, game = ...; return %s", search->expression);
  if (luaL_loadbufferx(L, code, strlen(code), "=where", "t") != LUA_OK) return lua_error(L);
  if (!search->game) return 0;
  *search->found = find_place(L, lua_gettop(L), search->game, search->node);
  charge_collector(L, game_size(search->game));
  return 0;
}

static bool find_node(Session *session, const char *expression, Game *game, NodeId *node,
                      bool *found, Error *error) {
  Binding *binding = binding_for(session, error);
  return binding &&
         call_as_agent(binding, search_line, &(NodeSearch){expression, game, node, found}, error);
}

static bool stops_short(lua_State *L, int message) {
  size_t length;
  const char *text = lua_tolstring(L, message, &length);
  return length >= strlen("<eof>") && strcmp(text + length - strlen("<eof>"), "<eof>") == 0;
}

/* Clears the pointer unless the code is unfinished, as an expression or as statements. */
static int check_finished(lua_State *L) {
  const char **code = lua_touserdata(L, 1);
  if (load_line(L, *code) == LUA_OK || (!stops_short(L, -1) && !stops_short(L, -2))) *code = NULL;
  return 0;
}

bool script_is_unfinished(Session *session, const char *line) {
  const char *code = lua_code_of(line);
  return code && run_protected(session, check_finished, (void *)&code, IGNORED) && code;
}

/* Reads through the one line reader, so a script may be in any encoding that a game may. */
static void push_source(lua_State *L, Script *script) {
  luaL_Buffer source;
  luaL_buffinit(L, &source);
  for (char *line;;) {
    script->unreadable = !reader_next(&script->reader, &line, &script->cause);
    if (script->unreadable || !line) break;
    if (script->reader.lines.last.number > 1 || *line != '#') luaL_addstring(&source, line);
    luaL_addchar(&source, '\n');
  }
  luaL_pushresult(&source);
}

static int run_file(lua_State *L) {
  Script *script = lua_touserdata(L, 1);
  push_source(L, script);
  if (script->unreadable) return 0;
  lua_getglobal(L, "arg");
  int outer_arguments = lua_gettop(L);
  const char *chunk_name = lua_pushfstring(L, "@%s", script->reader.name);
  if (luaL_loadbufferx(L, lua_tostring(L, 2), lua_rawlen(L, 2), chunk_name, "t") != LUA_OK)
    return lua_error(L);
  luaL_checkstack(L, script->count + LUA_MINSTACK, "too many arguments");
  lua_createtable(L, script->count, 1);
  for (int i = 0; i <= script->count; i++) {
    lua_pushstring(L, i ? script->arguments[i - 1] : script->reader.name);
    lua_rawseti(L, -2, i);
  }
  /* As in the stock interpreter. It tells a script that it is the program, and not sourced. */
  lua_pushstring(L, script->is_main ? "stolb" : NULL);
  lua_rawseti(L, -2, -1);
  lua_setglobal(L, "arg");
  for (int i = 0; i < script->count; i++) lua_pushstring(L, script->arguments[i]);
  int status = lua_pcall(L, script->count, 0, 0);
  lua_pushvalue(L, outer_arguments);
  lua_setglobal(L, "arg");
  return status == LUA_OK ? 0 : lua_error(L);
}

static bool run_script(Session *session, const char *name, const char *encoding, int count,
                       char *const *arguments, Error *error) {
  FilePath bundled;
  if (!strchr(name, '/') && strcmp(name, "-") != 0 && access(name, F_OK) != 0 &&
      path_of_script(name, &bundled)) {
    name = bundled.text;
    encoding = UTF8;
  }
  Script script = {.count = count,
                   .arguments = arguments,
                   .is_main = arguments && arguments == session->scripting.main_arguments};
  bool ran = session_open_reader(session, &script.reader, name, encoding, error) &&
             run_protected(session, run_file, &script, error);
  reader_close(&script.reader);
  if (script.unreadable) *error = script.cause;
  return ran && !script.unreadable;
}

bool script_attach(Session *session, Binding *binding, Error *error) {
  static const Command LUA = {
      "lua",
      "CODE",
      0,
      MANY,
      run_lua,
      render_lua,
      .flags = RAW_LINE | OWN_UNDO,
      .summary = N_("run Lua, and print an expression's value"),
      .details =
          N_("It takes the rest of the line as it is. At the prompt, unfinished code goes on "
             "in the next line. See stolb-lua(3)."),
      .examples =
          "lua #stolb.current():moves()\nlua for d = 1, 3 do print(stolb.current():perft(d)) end"};
  session->scripting.binding = binding;
  session->scripting.run_file = run_script;
  session->scripting.find_node = find_node;
  return session_add_command(session, &LUA, error);
}
