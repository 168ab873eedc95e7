/* Reading collections as streams, and saving. */
#include <stdlib.h>

#include "lua/binding.h"
#include "output/values.h"
#include "session/saving.h"
#include "stolb/io/collection.h"
#include "stolb/variants/position.h"

static void release_collection(void *collection) {
  collection_close(collection);
  free(collection);
}

/* Pushes a box with the next entry as a game; it is empty at the end, and after it. The entry holds
   only until Lua next allocates: a finalizer may call the same iterator. */
static Box *push_entry(lua_State *L, const Entry **entry) {
  Box *game = push_box(L, release_game), *stream = lua_touserdata(L, lua_upvalueindex(1));
  *entry = NULL;
  binding_get(L);
  ENSURE(L, !stream->pointer || collection_next(stream->pointer, entry, &error));
  ENSURE(L, !*entry || (game->pointer = collection_game(stream->pointer, &error)));
  if (!*entry) box_empty(stream);
  return game;
}

static int next_game(lua_State *L) {
  const Entry *entry;
  Box *game = push_entry(L, &entry);
  return entry ? push_game(L, game) : 0;
}

/* A position from a file of positions keeps its game, so that `save` knows where it came from. */
static int next_position(lua_State *L) {
  const Entry *entry;
  Box *game = push_entry(L, &entry);
  if (!entry) return 0;
  Epd epd = entry->epd;
  push_new_json(L, json_text(epd.id));
  lua_insert(L, -2);
  if (entry->game) box_empty(game);
  push_position_with(L, &epd.position, 1);
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
  if (game->pointer) charge_collector(L, game_size(game->pointer));
  lua_insert(L, -2);
  lua_newtable(L);
  for (int depth = 0; depth <= MAX_DEPTH; depth++) {
    if (!epd.counted[depth]) continue;
    push_count(L, epd.counts[depth]);
    lua_rawseti(L, -2, depth);
  }
  return 3;
}

/* The fourth value closes the file when a `for` loop is left early. */
static int open_stream(lua_State *L, lua_CFunction next) {
  const char *name = check_text(L, 1), *encoding = optional_text(L, 2);
  Box *box = push_box(L, release_collection);
  const Session *session = binding_get(L)->session;
  Collection *collection = malloc(sizeof *collection);
  ENSURE(L, collection || fail_memory(&error));
  collection_init(collection, &session->position.rules, &session->presets);
  box->pointer = collection;
  ENSURE(L, session_open_reader(session, &collection->reader, name, encoding, &error));
  charge_collector(L, sizeof *collection + BUFSIZ);
  lua_pushvalue(L, -1);
  lua_pushcclosure(L, next, 1);
  lua_pushnil(L);
  lua_pushnil(L);
  lua_pushvalue(L, -4);
  return 4;
}

static int read_games(lua_State *L) { return open_stream(L, next_game); }
static int read_positions(lua_State *L) { return open_stream(L, next_position); }

/* The options are the third argument, which may be nil. */
static int push_option(lua_State *L, const char *key) {
  if (!lua_isnil(L, 3)) return lua_getfield(L, 3, key);
  lua_pushnil(L);
  return LUA_TNIL;
}

static const char *get_text(lua_State *L, const char *key) {
  push_option(L, key);
  return optional_text(L, lua_gettop(L));
}

/* In Lua a text such as "off" would count as true. */
static bool get_switch(lua_State *L, const char *key) {
  if (push_option(L, key) != LUA_TNIL && !lua_isboolean(L, -1))
    refuse_call(L, "%s must be true or false", key);
  return lua_toboolean(L, -1);
}

static int write_file(lua_State *L) {
  size_t size;
  const char *name = check_text(L, 1), *text = luaL_checklstring(L, 2, &size);
  lua_settop(L, 3);
  if (!lua_isnil(L, 3)) check_options(L, 3, (const char *const[]){"replace", NULL});
  bool replace = get_switch(L, "replace");
  Saver saver;
  ENSURE(L, session_saver(binding_get(L)->session, name, replace, &saver, &error) &&
                saver_write(&saver, text, size, &error));
  return 0;
}

int save_as(lua_State *L, const Game *game, NodeId node, const Position *position) {
  static const char *const OPTIONS[] = {"append", "replace", "entry", "id", "encoding", NULL};
  if (lua_isnone(L, 3)) lua_settop(L, 3);
  if (!lua_isnil(L, 3)) check_options(L, 3, OPTIONS);
  Saving saving = {check_text(L, 2), get_text(L, "encoding"), get_switch(L, "append"),
                   get_switch(L, "replace")};
  if (push_option(L, "entry") != LUA_TNIL) {
    saving.entry = (long)lua_tointeger(L, -1);
    luaL_argcheck(L, saving.entry > 0, 3, "entry must be a whole number from 1 up");
  }
  const char *id = get_text(L, "id");
  Diagram diagram = game_diagram(game, node, position);
  if (id) diagram.caption = id;
  diagram.seat = binding_get(L)->session->seat;
  ENSURE(L, session_save(binding_get(L)->session, &saving, game, &diagram, &error));
  return 0;
}

int position_save_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  lua_settop(L, 3);
  const Box *loaded = lua_getiuservalue(L, 1, 1) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
  Box *box = push_box(L, release_game);
  ENSURE(L, box->pointer = game_new(position, &error));
  if (loaded && loaded->pointer) game_set_origin(box->pointer, game_origin(loaded->pointer));
  const Session *session = binding_get(L)->session;
  Origin *shells = game_origin(session->now.game);
  if (!loaded && shells && !shells->is_game && position_equal(position, &session->position))
    game_set_origin(box->pointer, shells);
  save_as(L, box->pointer, ROOT, position);
  box_empty(box);
  return 0;
}

int position_draw_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  TextStream stream;
  ENSURE(L, text_stream_open(&stream, &error));
  Diagram diagram = position_diagram(position);
  diagram_write_text(&(View){.out = stream.out}, &diagram);
  return push_new_json(L, text_stream_close(&stream));
}

void open_files(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"games", read_games}, {"positions", read_positions}, {"write", write_file}, {0}};
  luaL_setfuncs(L, FUNCTIONS, 0);
}
