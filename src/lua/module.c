/* The entry point of stolb.so, for a stock Lua. */
#include "lua/script.h"

static void warn(void *host, const char *text) {
  (void)host;
  if (!text) return;
  text_write_escaped(stderr, text, "");
  fputc('\n', stderr);
}

__attribute__((visibility("default"))) int luaopen_stolb(lua_State *L);

int luaopen_stolb(lua_State *L) {
  luaL_checkversion(L);
  Binding *binding = binding_open(L, NULL);
  binding->session->notices.say = warn;
  Error error;
  ENSURE(L, script_attach(binding->session, binding, &error));
  return 1;
}
