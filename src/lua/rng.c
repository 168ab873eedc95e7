/* Seeded generators, which give the same numbers on every machine. */
#include "lua/binding.h"

#define RNG_TYPE "stolb.rng"

Rng *push_rng(lua_State *L, Rng rng) {
  Rng *value = lua_newuserdatauv(L, sizeof *value, 0);
  *value = rng;
  luaL_setmetatable(L, RNG_TYPE);
  return value;
}

Rng *optional_rng(lua_State *L, int index) {
  return lua_isnoneornil(L, index) ? &binding_get(L)->rng : luaL_checkudata(L, index, RNG_TYPE);
}

/* An integer, or the digits of a seed that is too large for one. */
static uint64_t check_seed(lua_State *L, int index) {
  int is_integer;
  uint64_t seed = (uint64_t)lua_tointegerx(L, index, &is_integer);
  if (is_integer || lua_type(L, index) != LUA_TSTRING) return (uint64_t)luaL_checkinteger(L, index);
  Range range = {N_("the seed"), 0, UINT64_MAX};
  ENSURE(L, number_parse(check_text(L, index), range, &seed, &error));
  return seed;
}

static int new_rng(lua_State *L) {
  uint64_t seed = lua_isnoneornil(L, 1) ? rng_next(&binding_get(L)->rng) : check_seed(L, 1);
  push_rng(L, rng_stream(seed, (uint64_t)luaL_optinteger(L, 2, 0)));
  return 1;
}

/* Takes the arguments of math.random. */
static int draw(lua_State *L) {
  Rng *rng = luaL_checkudata(L, 1, RNG_TYPE);
  int last = lua_gettop(L) > 2 ? 3 : 2;
  if (lua_gettop(L) == 1) {
    lua_pushnumber(L, rng_unit(rng));
    return 1;
  }
  lua_Integer low = last == 3 ? luaL_checkinteger(L, 2) : 1, high = luaL_checkinteger(L, last);
  if (last == 2 && high == 0) {
    low = LUA_MININTEGER;
    high = LUA_MAXINTEGER;
  }
  luaL_argcheck(L, low <= high, last, "interval is empty");
  uint64_t span = (uint64_t)high - (uint64_t)low + 1;
  uint64_t drawn = (uint64_t)low + (span ? rng_below(rng, span) : rng_next(rng));
  lua_pushinteger(L, (lua_Integer)drawn);
  return 1;
}

void open_rng(lua_State *L) {
  define_type(L, RNG_TYPE, (const luaL_Reg[]){{0}}, (const luaL_Reg[]){{"random", draw}, {0}},
              NULL);
  luaL_setfuncs(L, (const luaL_Reg[]){{"rng", new_rng}, {0}}, 0);
}
