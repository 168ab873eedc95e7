/* Games. A value is a place in a game, with its position, so walking costs a move a step. */
#include "lua/binding.h"
#include "output/values.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

#define GAME_TYPE "stolb.game"

/* Its user values are the position at the node, and the move that led there. */
typedef struct Place {
  Game *game;
  NodeId node;
} Place;

enum { POSITION_VALUE = 1, MOVE_VALUE };

void release_game(void *game) { game_release(game); }

/* The collector waits for as much garbage as there is live data. Charging more keeps the games that
   wait for it to a fraction of a large heap, and the time that it takes still linear. */
void charge_collector(lua_State *L, size_t bytes) {
  enum { WEIGHT = 16 };
  if (lua_gc(L, LUA_GCISRUNNING) == 1) lua_gc(L, LUA_GCSTEP, (int)(WEIGHT * (bytes / 1024 + 1)));
}

static Place check_place(lua_State *L, int index) {
  const Place *place = luaL_checkudata(L, index, GAME_TYPE);
  luaL_argcheck(L, place->game, index, "the game was collected");
  return *place;
}

/* While a command runs on a game, the command's own rollback would undo a change from here. */
static Place check_idle_place(lua_State *L) {
  Place place = check_place(L, 1);
  if (place.game == binding_get(L)->session->now.game)
    refuse_call(L, "a command is running on this game: change it with stolb.run");
  return place;
}

static Position position_at(lua_State *L, int index) {
  lua_getiuservalue(L, index, POSITION_VALUE);
  Position position = *check_position(L, -1);
  lua_pop(L, 1);
  return position;
}

/* `position` is the one before the node's move; for the root, the start. */
static int push_place(lua_State *L, Game *game, NodeId node, Position position) {
  Place *place = lua_newuserdatauv(L, sizeof *place, MOVE_VALUE);
  *place = (Place){NULL, node};
  luaL_setmetatable(L, GAME_TYPE);
  place->game = game_retain(game);
  if (node != ROOT) {
    Move move = game_node(game, node)->move;
    push_move(L, &position, move);
    lua_setiuservalue(L, -2, MOVE_VALUE);
    position_play(&position, move);
  }
  push_position(L, &position);
  lua_setiuservalue(L, -2, POSITION_VALUE);
  return 1;
}

static int push_distant_place(lua_State *L, Game *game, NodeId node) {
  return push_place(L, game, node, game_position(game, game_node(game, node)->parent));
}

int push_game(lua_State *L, Box *box) {
  push_place(L, box->pointer, ROOT, *game_start(box->pointer));
  charge_collector(L, game_size(box->pointer));
  box_empty(box);
  return 1;
}

static int collect(lua_State *L) {
  Place *place = luaL_checkudata(L, 1, GAME_TYPE);
  game_release(place->game);
  place->game = NULL;
  return 0;
}

static int new_game(lua_State *L) {
  Position start;
  position_start(&start, &binding_get(L)->session->position.rules);
  if (!lua_isnoneornil(L, 1)) start = *check_position(L, 1);
  Box *box = push_box(L, release_game);
  ENSURE(L, box->pointer = game_new(&start, &error));
  return push_game(L, box);
}

static int current_game(lua_State *L) {
  Box *box = push_box(L, release_game);
  const State *now = &binding_get(L)->session->now;
  ENSURE(L, box->pointer = game_copy(now->game, &error));
  push_distant_place(L, box->pointer, now->node);
  charge_collector(L, game_size(box->pointer));
  box_empty(box);
  return 1;
}

/* The shell gets a copy, so that later changes on either side stay there. */
static int load(lua_State *L) {
  const Position *position = test_position(L, 1);
  Place place = position ? (Place){NULL, ROOT} : check_place(L, 1);
  Session *session = binding_get(L)->session;
  Error error;
  Game *game = position ? game_new(position, &error) : game_copy(place.game, &error);
  bool loaded = game && session_replace(session, game, place.node, &error);
  game_release(game);
  if (!loaded) raise_error(L, &error);
  return 0;
}

static Position rolled_position(lua_State *L) {
  Place place = check_place(L, 1);
  Position position = position_at(L, 1);
  if (game_node(place.game, place.node)->roll)
    position.turn.roll = game_node(place.game, place.node)->roll;
  return position;
}

static int get_position(lua_State *L) {
  Position position = rolled_position(L);
  push_position(L, &position);
  return 1;
}

bool find_place(lua_State *L, int index, Game *game, NodeId *node) {
  Position position = game_position(game, game_node(game, *node)->parent);
  for (;; *node = game_node(game, *node)->child) {
    lua_pushvalue(L, index);
    push_place(L, game, *node, position);
    if (*node != ROOT) position_play(&position, game_node(game, *node)->move);
    if (game_node(game, *node)->roll) position.turn.roll = game_node(game, *node)->roll;
    push_position(L, &position);
    lua_insert(L, -2);
    lua_call(L, 2, 1);
    bool found = lua_toboolean(L, -1);
    lua_pop(L, 1);
    if (found || !game_node(game, *node)->child) return found;
  }
}

static int get_move(lua_State *L) {
  check_place(L, 1);
  lua_getiuservalue(L, 1, MOVE_VALUE);
  return 1;
}

static int get_result(lua_State *L) {
  Place place = check_place(L, 1);
  Position position = position_at(L, 1);
  push_verdict(L, game_verdict(place.game, place.node, &position));
  return 1;
}

static int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static int go_next(lua_State *L) {
  Place place = check_place(L, 1);
  NodeId child = game_node(place.game, place.node)->child;
  return child ? push_place(L, place.game, child, position_at(L, 1)) : push_nil(L);
}

static int go_back(lua_State *L) {
  Place place = check_place(L, 1);
  if (place.node == ROOT) return push_nil(L);
  return push_distant_place(L, place.game, game_node(place.game, place.node)->parent);
}

static int go_first(lua_State *L) { return push_distant_place(L, check_place(L, 1).game, ROOT); }

static int go_last(lua_State *L) {
  Place place = check_place(L, 1);
  return push_distant_place(L, place.game, game_line_end(place.game, place.node));
}

static int step_along(lua_State *L) {
  lua_remove(L, 1);
  return go_next(L);
}

static int walk_line(lua_State *L) {
  check_place(L, 1);
  lua_pushcfunction(L, step_along);
  lua_pushnil(L);
  lua_pushvalue(L, 1);
  return 3;
}

static int get_variations(lua_State *L) {
  Place place = check_place(L, 1);
  lua_newtable(L);
  lua_Integer size = 0;
  for (NodeId id = game_node(place.game, place.node)->child; id;
       id = game_node(place.game, id)->sibling) {
    push_place(L, place.game, id, position_at(L, 1));
    lua_rawseti(L, -2, ++size);
  }
  return 1;
}

static int play(lua_State *L) {
  Place place = check_idle_place(L);
  Position position = rolled_position(L);
  Move move;
  NodeId child;
  ENSURE(L, read_move(L, 2, &position, &move, &error) &&
                game_play(place.game, place.node, move, &child, &error));
  return push_place(L, place.game, child, position_at(L, 1));
}

static int promote(lua_State *L) {
  Place place = check_idle_place(L);
  ENSURE(L, game_promote(place.game, place.node, &error));
  return 0;
}

/* A copy, made before Lua allocates anything: a finalizer may change the game. */
static void push_notes(lua_State *L, const Game *game, NodeId node, NoteKind kind) {
  json_t *notes;
  ENSURE(L, notes = json_notes(game, node, kind, &error));
  push_new_json(L, notes);
}

static int get_or_set_note(lua_State *L, NoteKind kind,
                           bool (*set)(Game *, NodeId, const char *, Error *)) {
  Place place = check_place(L, 1);
  const char *text = optional_text(L, 2);
  ENSURE(L, !text || set(place.game, place.node, text, &error));
  push_notes(L, place.game, place.node, kind);
  int notes = lua_gettop(L);
  if (lua_rawlen(L, notes) == 0) return push_nil(L);
  luaL_Buffer joined;
  luaL_buffinit(L, &joined);
  const char *before = NULL;
  for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, notes); i++) {
    lua_rawgeti(L, notes, i);
    const char *note = kind == NOTE_MARK ? mark_sign(lua_tostring(L, -1)) : lua_tostring(L, -1);
    lua_pop(L, 1);
    if (before && !(kind == NOTE_MARK && mark_touches(before, note))) luaL_addchar(&joined, ' ');
    luaL_addstring(&joined, before = note);
  }
  luaL_pushresult(&joined);
  return 1;
}

static int comment(lua_State *L) { return get_or_set_note(L, NOTE_COMMENT, game_set_comment); }
static int mark(lua_State *L) { return get_or_set_note(L, NOTE_MARK, game_set_mark); }

static int tag(lua_State *L) {
  Game *game = check_place(L, 1).game;
  const char *name = check_text(L, 2), *text = optional_text(L, 3);
  ENSURE(L, !text || game_set_tag(game, name, text, &error));
  const Note *note = game_find_note(game, ROOT, NOTE_TAG, name);
  lua_pushstring(L, note ? note->text : NULL);
  return 1;
}

static int get_tags(lua_State *L) {
  push_notes(L, check_place(L, 1).game, ROOT, NOTE_TAG);
  return 1;
}

static int run(lua_State *L) {
  Place place = check_idle_place(L);
  return run_command(L, 2, place.game, place.node);
}

static int save(lua_State *L) {
  Place place = check_place(L, 1);
  Position position = rolled_position(L);
  return save_as(L, place.game, place.node, &position);
}

static int to_text(lua_State *L) {
  Game *game = check_place(L, 1).game;
  json_t *text;
  ENSURE(L, text = json_game(game, &error));
  return push_new_json(L, text);
}

static int equals(lua_State *L) {
  const Place *a = luaL_testudata(L, 1, GAME_TYPE), *b = luaL_testudata(L, 2, GAME_TYPE);
  lua_pushboolean(L, a && b && a->game == b->game && a->node == b->node);
  return 1;
}

void open_game(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"position", get_position},
                                     {"move", get_move},
                                     {"result", get_result},
                                     {"next", go_next},
                                     {"back", go_back},
                                     {"first", go_first},
                                     {"last", go_last},
                                     {"line", walk_line},
                                     {"variations", get_variations},
                                     {"play", play},
                                     {"promote", promote},
                                     {"comment", comment},
                                     {"mark", mark},
                                     {"tag", tag},
                                     {"tags", get_tags},
                                     {"run", run},
                                     {"save", save},
                                     {0}};
  define_type(L, GAME_TYPE,
              (const luaL_Reg[]){{"__gc", collect}, {"__tostring", to_text}, {"__eq", equals}, {0}},
              METHODS, NULL);
  static const luaL_Reg FUNCTIONS[] = {
      {"game", new_game}, {"current_game", current_game}, {"load", load}, {0}};
  luaL_setfuncs(L, FUNCTIONS, 0);
}
