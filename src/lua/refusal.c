#include "lua/refusal.h"

#include <string.h>

_Thread_local Error last_refusal;

int refuse_from_lua(lua_State *L) {
  int arguments = lua_gettop(L);
  for (int translates = 0; translates < 2; translates++) {
    lua_getfield(L, 1, "format");
    lua_pushstring(L, TRANSLATED_IF(translates, _(lua_tostring(L, 1))));
    for (int i = 2; i <= arguments; i++) lua_pushvalue(L, i);
    lua_call(L, arguments, 1);
  }
  error_set(&last_refusal, ERROR_LUA, "%s", lua_tostring(L, language_is_translating() ? -1 : -2));
  lua_pop(L, 1);
  return lua_error(L);
}

/* What Lua put around the message, such as a place, stays. */
void refusal_translate(Error *error) {
  const char *start = strstr(error->message, last_refusal.message);
  if (start && *last_refusal.translation)
    snprintf(error->translation, sizeof error->translation, "%.*s%.1000s%s",
             (int)(start - error->message), error->message, last_refusal.translation,
             start + strlen(last_refusal.message));
}
