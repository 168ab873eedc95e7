/* JSON values as Lua values, and back. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lua/binding.h"
#include "output/values.h"

enum { DEEPEST_TABLE = 64, MOST_VALUES = 1000000, SLOTS_FOR_A_LEVEL = 6 };

void push_json(lua_State *L, const json_t *value) {
  luaL_checkstack(L, SLOTS_FOR_A_LEVEL, NULL);
  switch (value ? json_typeof(value) : JSON_NULL) {
  case JSON_OBJECT:
    lua_createtable(L, 0, (int)json_object_size(value));
    FOR_EACH_FIELD (key, item, value) {
      push_json(L, item);
      lua_setfield(L, -2, key);
    }
    break;
  case JSON_ARRAY:
    lua_createtable(L, (int)json_array_size(value), 0);
    FOR_EACH_ITEM (index, item, value) {
      push_json(L, item);
      lua_rawseti(L, -2, (lua_Integer)index + 1);
    }
    break;
  case JSON_STRING: lua_pushstring(L, json_string_value(value)); break;
  case JSON_INTEGER: lua_pushinteger(L, json_integer_value(value)); break;
  case JSON_REAL: lua_pushnumber(L, json_real_value(value)); break;
  case JSON_NULL: lua_pushnil(L); break;
  default: lua_pushboolean(L, json_is_true(value));
  }
}

void push_count(lua_State *L, Count count) {
  if (count > LARGEST_JSON_COUNT)
    lua_pushstring(L, count_text(count).text);
  else
    lua_pushinteger(L, (lua_Integer)count);
}

void release_json(void *value) { json_decref(value); }

static int push_json_argument(lua_State *L) {
  push_json(L, lua_touserdata(L, 1));
  return 1;
}

/* Nothing before the protected call allocates, so no error can lose the value. */
int push_new_json(lua_State *L, json_t *value) {
  lua_pushcfunction(L, push_json_argument);
  lua_pushlightuserdata(L, value);
  int status = lua_pcall(L, 1, 1, 0);
  json_decref(value);
  return status == LUA_OK ? 1 : lua_error(L);
}

/* Tables that share their parts can stand for any number of values. */
typedef struct Walk {
  int depth, values;
} Walk;

static bool is_list(lua_State *L, int index) {
  lua_Unsigned length = lua_rawlen(L, index), keys = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), keys++)
    if (!lua_isinteger(L, -2) || (lua_Unsigned)lua_tointeger(L, -2) - 1 >= length) {
      lua_pop(L, 2);
      return false;
    }
  return keys == length;
}

static json_t *plain_json(lua_State *L, int index) {
  if (lua_isinteger(L, index)) {
    lua_Integer number = lua_tointeger(L, index);
    return number < 0 ? json_integer(number) : json_count((Count)number);
  }
  switch (lua_type(L, index)) {
  case LUA_TNIL: return json_null();
  case LUA_TBOOLEAN: return json_boolean(lua_toboolean(L, index));
  case LUA_TNUMBER:
    return isfinite(lua_tonumber(L, index)) ? json_real(lua_tonumber(L, index)) : json_null();
  default: break;
  }
  size_t length;
  const char *bytes = luaL_tolstring(L, index, &length);
  json_t *text = json_bytes(bytes, length);
  lua_pop(L, 1);
  return text;
}

static int compare_keys(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The order of `pairs` differs from run to run, and output must not. */
static void sort_fields(json_t *object) {
  json_auto_t *unsorted = json_copy(object);
  SCOPED const char **keys = allocate((json_object_size(object) + 1) * sizeof *keys, IGNORED);
  if (!keys || !unsorted) return;
  size_t size = 0;
  FOR_EACH_FIELD (key, value, unsorted) keys[size++] = key;
  qsort(keys, size, sizeof *keys, compare_keys);
  json_object_clear(object);
  for (size_t i = 0; i < size; i++)
    json_object_set(object, keys[i], json_object_get(unsorted, keys[i]));
}

static void store_walking(lua_State *L, int index, json_t *parent, const char *key, Walk *walk);

static void store_fields_walking(lua_State *L, int index, json_t *object, Walk *walk) {
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 2)) {
    const char *key = luaL_tolstring(L, -2, NULL);
    if (!utf8_valid(key)) refuse_call(L, "a table's key is not UTF-8 text");
    store_walking(L, lua_gettop(L) - 1, object, key, walk);
  }
  sort_fields(object);
}

/* A list or object joins its parent before it is filled, so an error leaks nothing. */
static void store_walking(lua_State *L, int index, json_t *parent, const char *key, Walk *walk) {
  luaL_checkstack(L, SLOTS_FOR_A_LEVEL, NULL);
  if (++walk->values > MOST_VALUES) refuse_call(L, "a result has more than %d values", MOST_VALUES);
  bool nested = lua_istable(L, index);
  if (++walk->depth > DEEPEST_TABLE)
    refuse_call(L, "a table holds itself, or is nested more than %d deep", DEEPEST_TABLE);
  json_t *value = !nested ? plain_json(L, index) : is_list(L, index) ? json_array() : json_object();
  if ((key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value)) != 0)
    refuse_call(L, "out of memory");
  if (json_is_object(value)) store_fields_walking(L, index, value, walk);
  for (lua_Integer i = 1; json_is_array(value) && i <= (lua_Integer)lua_rawlen(L, index); i++) {
    lua_rawgeti(L, index, i);
    store_walking(L, lua_gettop(L), value, NULL, walk);
    lua_pop(L, 1);
  }
  walk->depth--;
}

void store_json(lua_State *L, int index, json_t *parent, const char *key) {
  store_walking(L, lua_absindex(L, index), parent, key, &(Walk){0});
}

void store_fields(lua_State *L, int index, json_t *object) {
  store_fields_walking(L, lua_absindex(L, index), object, &(Walk){0});
}
