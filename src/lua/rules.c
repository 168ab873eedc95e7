/* Rules, as plain tables of their options. */
#include "lua/binding.h"
#include "output/values.h"

#define RULES_TYPE "stolb.rules"

void push_rules(lua_State *L, const Rules *rules) {
  push_new_json(L, json_rules(rules));
  luaL_setmetatable(L, RULES_TYPE);
  if (rules->variant == VARIANTS[0]) return;
  lua_pushstring(L, rules->variant->presets[0]);
  lua_rawseti(L, -2, 1);
}

/* Spells the table out as text, so that the one parser checks it. Item 1 may be a preset. */
static const char *push_table_text(lua_State *L, int index) {
  lua_rawgeti(L, index, 1);
  lua_pushstring(L, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 3)) {
    const char *value = luaL_tolstring(L, -1, NULL);
    if (lua_type(L, -3) != LUA_TSTRING) {
      luaL_argcheck(
          L, lua_isinteger(L, -3) && lua_tointeger(L, -3) == 1 && lua_type(L, -2) == LUA_TSTRING,
          index, "rule options have names");
      lua_pushnil(L);
      continue;
    }
    lua_pushfstring(L, "%s, %s=%s", lua_tostring(L, -4), lua_tostring(L, -3), value);
    lua_copy(L, -1, -5);
  }
  return lua_tostring(L, -1);
}

Rules check_rules(lua_State *L, int index) {
  const Session *session = binding_get(L)->session;
  int top = lua_gettop(L);
  bool is_table = lua_istable(L, index);
  const char *text = is_table ? push_table_text(L, index) : optional_text(L, index);
  Rules rules = session->position.rules;
  /* A table that push_rules made is complete, and was not typed. */
  bool is_whole = is_table && luaL_getmetafield(L, index, "__tostring") != LUA_TNIL;
  if (is_whole) rules = rules_default();
  ENSURE(L, !text || (is_table && !*text) ||
                (is_whole ? rules_parse_stored(text, &session->presets, &rules, &error)
                          : rules_parse(text, &session->presets, &rules, NULL, &error)));
  lua_settop(L, top);
  return rules;
}

static int new_rules(lua_State *L) {
  Rules rules = check_rules(L, 1);
  push_rules(L, &rules);
  return 1;
}

static int to_text(lua_State *L) {
  Rules rules = check_rules(L, 1);
  lua_pushstring(L, rules_text(&rules).text);
  return 1;
}

static int define_preset(lua_State *L) {
  const char *name = check_text(L, 1);
  luaL_checkany(L, 2);
  const char *text = lua_istable(L, 2) ? push_table_text(L, 2) : check_text(L, 2);
  Session *session = binding_get(L)->session;
  Rules rules = rules_default();
  ENSURE(L, rules_parse(text, &session->presets, &rules, NULL, &error) &&
                session_add_preset(session, name, &rules, &error));
  return 0;
}

void open_rules(lua_State *L) {
  define_type(L, RULES_TYPE, (const luaL_Reg[]){{"__tostring", to_text}, {0}}, NULL, NULL);
  luaL_setfuncs(L, (const luaL_Reg[]){{"rules", new_rules}, {"preset", define_preset}, {0}}, 0);
}
