/* The entry point of stolb.so, for a stock Lua. */
#include <lualib.h>

#include "lua/script.h"

/* The one C function behind every hook that a script sets. */
static _Atomic lua_Hook script_hook;

static void warn(void *host, const char *text) {
  (void)host;
  if (!text) return;
  text_write_escaped(stderr, text, "");
  fputc('\n', stderr);
}

static void learn_script_hook(lua_State *L) {
  int top = lua_gettop(L);
  lua_State *thread = lua_newthread(L);
  lua_pushcfunction(L, luaopen_debug);
  lua_call(L, 0, 1);
  lua_getfield(L, -1, "sethook");
  lua_pushvalue(L, top + 1);
  lua_pushvalue(L, -2); /* any function will do, as the thread never runs */
  lua_pushliteral(L, "l");
  lua_call(L, 3, 0);
  script_hook = lua_gethook(thread);
  lua_settop(L, top);
}

/* At Ctrl-C the stock interpreter hooks the main thread's next instruction, and every call. The
   hook stays, so that it raises its error once the work has stopped. */
static bool proceed_until_hooked(void *main_thread, double done) {
  (void)done;
  const int events = LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT;
  return (lua_gethookmask(main_thread) & events) != events || lua_gethookcount(main_thread) != 1 ||
         lua_gethook(main_thread) == script_hook;
}

static void watch_for_interrupts(lua_State *L, Control *control) {
  learn_script_hook(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  control->host = lua_tothread(L, -1);
  control->proceed = proceed_until_hooked;
  lua_pop(L, 1);
}

__attribute__((visibility("default"))) int luaopen_stolb(lua_State *L);

int luaopen_stolb(lua_State *L) {
  luaL_checkversion(L);
  Binding *binding = binding_open(L, NULL);
  binding->session->notices.say = warn;
  watch_for_interrupts(L, &binding->session->control);
  ENSURE(L, script_attach(binding->session, binding, &error) &&
                library_attach(binding->session, NULL, &error));
  return 1;
}
