/* The shell's own Lua state: its globals, and Ctrl-C.

   A standing hook would halve Lua's speed, so the signal handler sets one, on the thread that is
   running; to know which that is, the functions that switch threads are wrapped. The hook raises an
   error at every instruction until the command returns, so pcall only puts it off. */
#include <lualib.h>

#include "lua/script.h"

static Interpreter *interpreter_of(lua_State *L) { return *(Interpreter **)lua_getextraspace(L); }

static void stop_hook(lua_State *L, lua_Debug *event) {
  (void)event;
  if (*interpreter_of(L)->interrupted) luaL_error(L, "interrupted");
  lua_sethook(L, NULL, 0, 0);
}

void interpreter_interrupt(Interpreter *interpreter) {
  lua_State *running = interpreter->running;
  if (running) lua_sethook(running, stop_hook, LUA_MASKCOUNT, 1);
}

static void switch_to(Interpreter *interpreter, lua_State *thread) {
  interpreter->running = thread;
  if (*interpreter->interrupted) interpreter_interrupt(interpreter);
}

/* Lua's own function names its caller's place, and the wrapper has none. */
static int raise_at_caller(lua_State *L, int status) {
  if (status != LUA_ERRMEM && lua_type(L, -1) == LUA_TSTRING) {
    luaL_where(L, 1);
    lua_insert(L, -2);
    lua_concat(L, 2);
  }
  return lua_error(L);
}

/* Calls its first upvalue, which runs the coroutine in its second or else in its first argument. */
static int enter_coroutine(lua_State *L) {
  lua_State *coroutine =
      lua_tothread(L, lua_isthread(L, lua_upvalueindex(2)) ? lua_upvalueindex(2) : 1);
  if (!coroutine) return luaL_typeerror(L, 1, "coroutine");
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  /* The thread stays on this stack, as the handler may touch it until the switch back. */
  lua_pushvalue(L, lua_isthread(L, lua_upvalueindex(2)) ? lua_upvalueindex(2) : 2);
  lua_insert(L, 1);
  switch_to(interpreter_of(L), coroutine);
  int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
  switch_to(interpreter_of(L), L);
  return status == LUA_OK ? lua_gettop(L) - 1 : raise_at_caller(L, status);
}

static int wrap_coroutine(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  lua_getupvalue(L, -1, 1);
  lua_pushcclosure(L, enter_coroutine, 2);
  return 1;
}

static void watch_coroutines(lua_State *L) {
  static const luaL_Reg WRAPPERS[] = {
      {"resume", enter_coroutine}, {"close", enter_coroutine}, {"wrap", wrap_coroutine}, {0}};
  lua_getglobal(L, LUA_COLIBNAME);
  for (const luaL_Reg *wrapper = WRAPPERS; wrapper->name; wrapper++) {
    lua_getfield(L, -1, wrapper->name);
    lua_pushcclosure(L, wrapper->func, 1);
    lua_setfield(L, -2, wrapper->name);
  }
  lua_pop(L, 1);
}

/* Unlike Lua's own, it writes to io.stdout, wipes the progress report, and notices a full disk. */
static int print(lua_State *L) {
  const Binding *binding = binding_get(L);
  const Notices *notices = &binding->session->notices;
  if (notices->say) notices->say(notices->host, NULL);
  for (int i = 1, last = lua_gettop(L); i <= last; i++) {
    size_t length;
    const char *text = luaL_tolstring(L, i, &length);
    if (i > 1) fputc('\t', binding->output->f);
    fwrite(text, 1, length, binding->output->f);
    lua_pop(L, 1);
  }
  fputc('\n', binding->output->f);
  ENSURE(L, fflush(binding->output->f) == 0 || fail_system(&error, "write", _("standard output")));
  return 0;
}

static void add_script_folder(lua_State *L) {
  FilePath folder;
  if (!path_of_script("", &folder)) return;
  lua_getglobal(L, LUA_LOADLIBNAME);
  lua_getfield(L, -1, "path");
  lua_pushfstring(L, "%s;%s?.lua", lua_tostring(L, -1), folder.text);
  lua_setfield(L, -3, "path");
}

static int set_up(lua_State *L) {
  Session *session = interpreter_of(L)->session;
  luaL_openlibs(L);
  Binding *binding = binding_open(L, session);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "stolb");
  lua_pushvalue(L, -2);
  lua_setglobal(L, "stolb");
  lua_getglobal(L, LUA_IOLIBNAME);
  lua_getfield(L, -1, "stdout");
  binding->output = luaL_checkudata(L, -1, LUA_FILEHANDLE);
  luaL_ref(L, LUA_REGISTRYINDEX);
  lua_register(L, "print", print);
  lua_newtable(L);
  lua_setglobal(L, "arg");
  seed_math_random(L, session->seed);
  watch_coroutines(L);
  add_script_folder(L);
  lua_pushlightuserdata(L, binding);
  return 1;
}

static Binding *start(void *host, Error *error) {
  Interpreter *interpreter = host;
  lua_State *L = interpreter->state = luaL_newstate();
  Binding *binding = NULL;
  if (L) {
    *(Interpreter **)lua_getextraspace(L) = interpreter;
    lua_pushcfunction(L, set_up);
    if (lua_pcall(L, 0, 1, 0) == LUA_OK) binding = lua_touserdata(L, -1);
    lua_settop(L, 0);
    switch_to(interpreter, L);
  }
  if (binding) return binding;
  interpreter_close(interpreter);
  (void)fail_memory(error);
  return NULL;
}

bool interpreter_attach(Interpreter *interpreter, Error *error) {
  interpreter->session->scripting = (Scripting){.start = start, .host = interpreter};
  return script_attach(interpreter->session, NULL, error) &&
         library_attach(interpreter->session, interpreter->interrupted, error);
}

void interpreter_close(Interpreter *interpreter) {
  interpreter->running = NULL;
  if (interpreter->state) lua_close(interpreter->state);
  interpreter->state = interpreter->running = NULL;
}
