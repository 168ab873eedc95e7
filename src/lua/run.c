/* Running the shell's commands from Lua, and reporting as they do. */
#include "lua/binding.h"
#include "output/values.h"
#include "stolb/play/estimate.h"

typedef struct Collector {
  Sink sink;
  json_t *results;
  int nesting; /* of the command that was asked for */
  bool single; /* it gave a result of its own, rather than one for each command that it ran */
} Collector;

static bool collect(Sink *self, const Call *call) {
  Collector *collector = (Collector *)self;
  collector->single =
      call->session->frame->depth == collector->nesting && !(call->command->flags & STREAMS);
  return json_array_append(collector->results, call->result) == 0 || fail_memory(call->error);
}

int run_command(lua_State *L, int index, Game *game, NodeId node) {
  const char *line = check_text(L, index);
  Box *box = push_box(L, release_json);
  const Binding *binding = binding_get(L);
  Session *session = binding->session;
  Rng rng = binding->rng;
  unsigned long reseedings = binding->reseedings;
  Collector collector = {.sink.emit = collect,
                         .results = box->pointer = json_array(),
                         .nesting = session->frame->depth + 1};
  Error error;
  Loan loan;
  bool ran = (!game || session_borrow(session, &loan, game, node, &error)) &&
             session_run(session, line, &collector.sink, &error);
  if (game) session_give_back(session, &loan);
  resume_random_numbers(L, rng, reseedings);
  if (!ran) raise_error(L, &error);
  push_json(L, collector.single ? json_array_get(collector.results, 0) : collector.results);
  box_empty(box);
  return 1;
}

static int run(lua_State *L) { return run_command(L, 1, NULL, ROOT); }

int position_run_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  check_text(L, 2);
  Box *box = push_box(L, release_game);
  ENSURE(L, box->pointer = game_new(position, &error));
  run_command(L, 2, box->pointer, ROOT);
  box_empty(box);
  return 1;
}

/* From now on, the work that the script starts reports this share and not its own. */
static int report_progress(lua_State *L) {
  double done = luaL_checknumber(L, 1);
  luaL_argcheck(L, done >= 0 && done <= 1, 1, "a share from 0 to 1 expected");
  Control *control = &binding_get(L)->session->control;
  control->before = done;
  control->share = 0;
  ENSURE(L, control_proceed(control, 0, &error));
  return 0;
}

static int get_interval(lua_State *L) {
  double wins = luaL_checknumber(L, 1), games = luaL_checknumber(L, 2);
  luaL_argcheck(L, wins >= 0 && wins <= games, 1, "from 0 to the number of games expected");
  Interval interval = share_interval(wins, games);
  lua_pushnumber(L, interval.share);
  lua_pushnumber(L, interval.low);
  lua_pushnumber(L, interval.high);
  return 3;
}

static int encode(lua_State *L) {
  luaL_checkany(L, 1);
  Box *box = push_box(L, release_json);
  json_t *holder = box->pointer = json_array();
  store_json(L, 1, holder, NULL);
  return push_new_json(L, json_written(json_write, json_array_get(holder, 0)));
}

static int decode(lua_State *L) {
  json_error_t fault;
  json_t *value = json_loads(check_text(L, 1), JSON_DECODE_ANY, &fault);
  return value ? push_new_json(L, value) : refuse_call(L, "this is not JSON: %s", fault.text);
}

static int translate_message(lua_State *L) {
  const char *one = check_text(L, 1), *many = luaL_optstring(L, 2, one);
  lua_Integer number = luaL_optinteger(L, 3, 1);
  bool for_people = binding_get(L)->session->frame->for_people;
  lua_pushstring(L, TRANSLATED_IF(for_people, plural(one, many, (Count)number)));
  return 1;
}

void open_run(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"run", run},
                                       {"progress", report_progress},
                                       {"interval", get_interval},
                                       {"encode", encode},
                                       {"decode", decode},
                                       {"translate", translate_message},
                                       {0}};
  luaL_setfuncs(L, FUNCTIONS, 0);
  lua_pushboolean(L, binding_get(L)->session->prints_json);
  lua_setfield(L, -2, "json");
}
