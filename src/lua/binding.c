/* The table `stolb`, and the crossings between C and Lua. */
#include "lua/binding.h"

#include <string.h>

#include "commands/families.h"

#define BOX_TYPE "stolb.box"
#define TABLE_KEY "stolb.table"

/* A callback may start a search, whose frames take up to 2 MB of the usual 8. */
enum { MOST_STACK_BYTES = 3 << 20 };

/* Its address is the binding's key in the registry. */
static const char REGISTRY_KEY = 0;

static Binding *find_binding(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &REGISTRY_KEY);
  Binding *binding = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return binding;
}

Binding *binding_get(lua_State *L) {
  Binding *binding = find_binding(L);
  if (!binding || !binding->session) raise_error(L, &(Error){ERROR_LUA, "stolb is closed"});
  binding->caller = L;
  return binding;
}

void raise_error(lua_State *L, const Error *error) {
  Binding *binding = find_binding(L);
  if (binding) binding->too_deep = error->too_deep;
  Error fault;
  if (binding && binding->session && !alarm_reset(&binding->session->alarm, &fault)) error = &fault;
  last_refusal = *error;
  luaL_where(L, 1);
  /* In a recursion the place is there already. */
  bool placed = strncmp(error->message, lua_tostring(L, -1), lua_rawlen(L, -1)) == 0;
  lua_pushstring(L, error->message);
  if (!placed) lua_concat(L, 2);
  lua_error(L);
  __builtin_unreachable();
}

static int describe_error(lua_State *L) {
  if (lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL)
    luaL_tolstring(L, 1, NULL);
  else
    lua_pushfstring(L, "an error was raised with a %s value", luaL_typename(L, 1));
  return 1;
}

/* Nested calls put their places first, so a long message loses its middle and keeps its cause. */
static void take_message(lua_State *L, Error *error) {
  enum { HEAD = 200, TAIL = 500 };
  size_t length = 0;
  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length)
                                                       : "an error in an error handler";
  if (length <= HEAD + TAIL)
    error_set(error, ERROR_LUA, "%s", message);
  else
    error_set(error, ERROR_LUA, "%.*s ... %s", HEAD, message, message + length - TAIL);
  refusal_translate(error);
}

void seed_math_random(lua_State *L, uint64_t seed) {
  int top = lua_gettop(L);
  find_binding(L)->reseedings++;
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  if (lua_getfield(L, -1, "math") == LUA_TTABLE &&
      lua_getfield(L, -1, "randomseed") == LUA_TFUNCTION) {
    lua_pushinteger(L, (lua_Integer)seed);
    lua_call(L, 1, 0);
  }
  lua_settop(L, top);
}

/* One that no Lua integer holds is given as its digits. */
static void push_seed(lua_State *L, uint64_t seed) {
  if (seed > LUA_MAXINTEGER)
    push_count(L, seed);
  else
    lua_pushinteger(L, (lua_Integer)seed);
}

/* Leaves the table `stolb` on the stack. */
static void adopt_seed(lua_State *L, Binding *binding) {
  binding->seedings = binding->session->seedings;
  binding->rng = rng_stream(binding->session->seed, UINT64_MAX - 1);
  lua_getfield(L, LUA_REGISTRYINDEX, TABLE_KEY);
  push_seed(L, binding->session->seed);
  lua_setfield(L, -2, "seed");
}

/* `each` and Lua's agents seed the generators. Left so, a script that runs such a command in a loop
   would draw the same numbers after it every time. */
void resume_random_numbers(lua_State *L, Rng rng, unsigned long reseedings) {
  Binding *binding = binding_get(L);
  binding->seedings = binding->session->seedings;
  if (binding->reseedings == reseedings) return;
  adopt_seed(L, binding);
  lua_pop(L, 1);
  binding->rng = rng;
  seed_math_random(L, rng_next(&binding->rng));
}

/* Calls its first argument with its second. Inside `each`, every entry brings a seed of its own. */
static int enter(lua_State *L) {
  Binding *binding = binding_get(L);
  if (binding->seedings != binding->session->seedings) {
    adopt_seed(L, binding);
    seed_math_random(L, binding->session->seed);
    lua_pop(L, 1);
  }
  lua_call(L, 1, 0);
  return 0;
}

bool binding_call(Binding *binding, lua_CFunction function, void *data, Error *error) {
  lua_State *L = binding->caller;
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  if (binding->callbacks == 0) binding->stack_base = here;
  binding->too_deep = false;
  if (binding->callbacks > MAX_NESTING || binding->stack_base - here > MOST_STACK_BYTES)
    return fail_too_deep(error, "Lua and stolb call each other, nested more than %d deep",
                         binding->callbacks - 1);
  if (!lua_checkstack(L, 4)) return fail_memory(error);
  int top = lua_gettop(L);
  Session *session = binding->session;
  Control control = session->control;
  lua_pushcfunction(L, describe_error);
  lua_pushcfunction(L, enter);
  lua_pushcfunction(L, function);
  lua_pushlightuserdata(L, data);
  binding->callbacks++;
  bool called = lua_pcall(L, 2, 0, top + 1) == LUA_OK;
  binding->callbacks--;
  binding->caller = L;
  /* What stolb.progress said holds only for the code that said it. */
  session->control = control;
  if (!called) take_message(L, error);
  if (!called && binding->too_deep) {
    error->kind = ERROR_LIMIT;
    error->too_deep = true;
  }
  lua_settop(L, top);
  /* Whatever a script made of Ctrl-C, it was Ctrl-C. */
  return control_proceed(&control, 0, error) && called;
}

const char *check_text(lua_State *L, int index) {
  size_t length;
  const char *text = luaL_checklstring(L, index, &length);
  luaL_argcheck(L, strlen(text) == length, index, "text with a zero byte");
  return text;
}

const char *optional_text(lua_State *L, int index) {
  return lua_isnoneornil(L, index) ? NULL : check_text(L, index);
}

void check_options(lua_State *L, int index, const char *const *names) {
  luaL_checktype(L, index, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 2)) {
    Nearest nearest = {.word = luaL_tolstring(L, -2, NULL)};
    const char *const *name = names;
    while (*name && strcmp(*name, nearest.word) != 0) nearest_offer(&nearest, *name++);
    if (*name) continue;
    Error error;
    nearest_report(&nearest, "unknown option", &error);
    raise_error(L, &error);
  }
}

void set_text_field(lua_State *L, const char *key, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, key);
}

void define_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                 const luaL_Reg *methods, lua_CFunction index) {
  luaL_newmetatable(L, name);
  luaL_setfuncs(L, metamethods, 0);
  set_text_field(L, "__metatable", name);
  lua_newtable(L);
  if (methods) luaL_setfuncs(L, methods, 0);
  if (index) lua_pushcclosure(L, index, 1);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
}

Box *push_box(lua_State *L, void (*release)(void *pointer)) {
  Box *box = lua_newuserdatauv(L, sizeof *box, 0);
  *box = (Box){NULL, release};
  luaL_setmetatable(L, BOX_TYPE);
  return box;
}

void box_empty(Box *box) {
  if (box->pointer) box->release(box->pointer);
  box->pointer = NULL;
}

static int collect_box(lua_State *L) {
  box_empty(luaL_checkudata(L, 1, BOX_TYPE));
  return 0;
}

static int collect_binding(lua_State *L) {
  Binding *binding = lua_touserdata(L, 1);
  if (!binding->session) return 0;
  free_plugins(binding->session);
  if (binding->session == &binding->own) session_close(&binding->own);
  binding->session = NULL;
  return 0;
}

static Binding *create_binding(lua_State *L, Session *session) {
  Binding *binding = lua_newuserdatauv(L, sizeof *binding, 0);
  *binding = (Binding){.caller = L};
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, collect_binding);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  binding->session = session ? session : &binding->own;
  ENSURE(L, session || session_open(&binding->own, COMMAND_FAMILIES, &error));
  lua_rawsetp(L, LUA_REGISTRYINDEX, &REGISTRY_KEY);
  return binding;
}

Binding *binding_open(lua_State *L, Session *session) {
  Binding *binding = find_binding(L) ? binding_get(L) : create_binding(L, session);
  define_type(L, BOX_TYPE, (const luaL_Reg[]){{"__gc", collect_box}, {"__close", collect_box}, {0}},
              NULL, NULL);
  lua_newtable(L);
  lua_setfield(L, LUA_REGISTRYINDEX, TABLE_KEY);
  adopt_seed(L, binding);
  set_text_field(L, "version", STOLB_VERSION);
  lua_pushboolean(L, binding->session->seed_drawn);
  lua_setfield(L, -2, "seed_drawn");
  open_position(L);
  open_move(L);
  open_rules(L);
  open_rng(L);
  open_game(L);
  open_files(L);
  open_run(L);
  open_command(L);
  open_plugin(L);
  open_variant(L);
  return binding;
}
