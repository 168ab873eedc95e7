/* Agents and evaluations that scripts define. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lua/binding.h"

typedef struct LuaPlugin {
  Plugin base;                 /* whose host is the binding */
  int function;                /* a reference in the registry */
  char place[LUA_IDSIZE + 16]; /* where the function was written */
} LuaPlugin;

/* One call of its function: an agent gives the move, and an evaluation the chances. */
typedef struct Callback {
  const LuaPlugin *plugin;
  const Position *position;
  const Agent *agent;
  Rng *rng;
  Move *move;
  double *chances;
} Callback;

bool call_as_agent(Binding *binding, lua_CFunction function, void *data, Error *error) {
  bool diverted = binding->session->prints_json && binding->output && binding->output->f == stdout;
  if (diverted) binding->output->f = stderr;
  Frame frame;
  session_enter(binding->session, &frame, ACCESS_AGENT);
  bool called = binding_call(binding, function, data, error);
  session_leave(binding->session);
  if (diverted) binding->output->f = stdout;
  return called;
}

static bool ask(Callback *callback, lua_CFunction function, Error *error) {
  const LuaPlugin *plugin = callback->plugin;
  bool answered = call_as_agent(plugin->base.host, function, callback, error);
  if (answered || error->kind == ERROR_INTERRUPTED) return answered;
  return fail_at(error, plugin->base.choose ? N_("%s: agent %s") : N_("%s: evaluation %s"),
                 plugin->place, plugin->base.name);
}

static void push_options(lua_State *L, const Agent *agent) {
  push_new_json(
      L,
      json_pack("{s:o,s:o,s:o,s:s?}", "depth",
                agent->budget.depth ? json_integer(agent->budget.depth) : json_null(), "nodes",
                agent->budget.nodes ? json_integer((json_int_t)agent->budget.nodes) : json_null(),
                "time", agent->budget.seconds > 0 ? json_real(agent->budget.seconds) : json_null(),
                "ally", agent->allies ? colours_text(agent->allies).text : NULL));
}

static int ask_agent(lua_State *L) {
  const Callback *callback = lua_touserdata(L, 1);
  /* So that a game depends only on its seed, whichever generator the agent draws from. */
  binding_get(L)->rng.state = rng_next(callback->rng);
  seed_math_random(L, rng_next(callback->rng));
  const Rng *rng = push_rng(L, *callback->rng);
  lua_rawgeti(L, LUA_REGISTRYINDEX, callback->plugin->function);
  push_position(L, callback->position);
  lua_pushvalue(L, -3);
  push_options(L, callback->agent);
  lua_call(L, 3, 1);
  *callback->rng = *rng;
  ENSURE(L, read_move(L, -1, callback->position, callback->move, &error));
  return 0;
}

static bool choose(const Plugin *self, const Agent *agent, const Position *position, Rng *rng,
                   Move *move, Error *error) {
  return ask(&(Callback){(const LuaPlugin *)self, position, agent, rng, move}, ask_agent, error);
}

/* The numbers need not add up to 1: they are scaled to. */
static int ask_evaluation(lua_State *L) {
  const Callback *callback = lua_touserdata(L, 1);
  ColourSet players = callback->position->players;
  lua_rawgeti(L, LUA_REGISTRYINDEX, callback->plugin->function);
  push_position(L, callback->position);
  lua_call(L, 1, 1);
  if (!lua_istable(L, -1))
    refuse_call(L, "it must return a table such as {w = 0.7, b = 0.3}, not %s",
                luaL_typename(L, -1));
  double total = 0;
  FOR_EACH_BIT (colour, players) {
    bool is_number = lua_getfield(L, -1, colour_letter(colour)) == LUA_TNUMBER;
    total += callback->chances[colour] = lua_tonumber(L, -1);
    if (!is_number || !isfinite(total) || callback->chances[colour] < 0)
      refuse_call(L, "it must give %c a finite number, 0 or more", COLOUR_LETTERS[colour]);
    lua_pop(L, 1);
  }
  FOR_EACH_BIT (colour, players)
    callback->chances[colour] =
        total > 0 ? callback->chances[colour] / total : 1.0 / bits_count(players);
  return 0;
}

static bool evaluate(const void *self, const Position *position, double chances[COLOURS],
                     Error *error) {
  return ask(&(Callback){self, position, .chances = chances}, ask_evaluation, error);
}

/* A later one of the same name comes first in the list, and so hides the earlier. */
static int define(lua_State *L, Plugin plugin) {
  const char *name = check_text(L, 1);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_settop(L, 2);
  ENSURE(L, check_new_name(name, plugin.choose ? N_("an agent") : N_("an evaluation"), &error));
  lua_Debug source;
  lua_pushvalue(L, 2);
  lua_getinfo(L, ">S", &source);
  int function = luaL_ref(L, LUA_REGISTRYINDEX);
  Binding *binding = binding_get(L);
  LuaPlugin *defined = malloc(sizeof *defined);
  ENSURE(L, defined || fail_memory(&error));
  plugin.host = binding;
  plugin.next = binding->session->roster.plugins;
  stpcpy(plugin.name, name);
  *defined = (LuaPlugin){plugin, function};
  snprintf(defined->place, sizeof defined->place, "%s:%d", source.short_src, source.linedefined);
  binding->session->roster.plugins = &defined->base;
  return 0;
}

static int define_agent(lua_State *L) { return define(L, (Plugin){.choose = choose}); }
static int define_evaluation(lua_State *L) { return define(L, (Plugin){.evaluate = evaluate}); }

void free_plugins(Session *session) {
  for (Plugin **link = &session->roster.plugins, *plugin; (plugin = *link);) {
    if (plugin->choose == choose || plugin->evaluate == evaluate) {
      *link = plugin->next;
      free(plugin);
    } else {
      link = &plugin->next;
    }
  }
}

void open_plugin(lua_State *L) {
  luaL_setfuncs(
      L, (const luaL_Reg[]){{"agent", define_agent}, {"evaluation", define_evaluation}, {0}}, 0);
}
