/* Errors that pass through Lua. A script that catches one gets English, as that is data. The last
   one raised is remembered, so that it has its translation again if nobody catches it. */
#pragma once

#include <lauxlib.h>

#include "stolb/base/error.h"

extern _Thread_local Error last_refusal;

/* In the place of luaL_error. */
#define refuse_call(L, ...)                                                                        \
  (error_set(&last_refusal, ERROR_LUA, __VA_ARGS__), luaL_error(L, "%s", last_refusal.message))
/* The same for stolb's own Lua: refuse(format, ...) names no place. */
int refuse_from_lua(lua_State *L);
/* For an error that was made of a message from Lua. */
void refusal_translate(Error *error);
