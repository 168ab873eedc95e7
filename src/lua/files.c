/* Reading collections as streams, and saving. */
#include "commands/files.h"

#include <stdlib.h>

#include "lua/binding.h"

static void release_collection(void *collection) {
  collection_close(collection);
  free(collection);
}

/* NULL at the end, and after it. The entry holds only until Lua next allocates: a finalizer may
   call the same iterator. */
static const Entry *next_entry(lua_State *L) {
  Box *box = lua_touserdata(L, lua_upvalueindex(1));
  const Entry *entry = NULL;
  Error error;
  binding_get(L);
  ENSURE(L, !box->pointer || collection_next(box->pointer, &entry, &error));
  if (!entry) box_empty(box);
  return entry;
}

static int next_game(lua_State *L) {
  Box *box = push_box(L, release_game);
  const Entry *entry = next_entry(L);
  if (!entry) return 0;
  Error error;
  ENSURE(L, box->pointer = entry_game(entry, &error));
  return push_game(L, box);
}

static int next_position(lua_State *L) {
  Box *box = push_box(L, release_json);
  const Entry *entry = next_entry(L);
  if (!entry) return 0;
  Epd epd = entry->epd;
  box->pointer = json_text(epd.id);
  push_position(L, &epd.position);
  push_boxed_json(L, box, box->pointer);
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
  Error error;
  ENSURE(L, collection || fail_memory(&error));
  collection_init(collection, &session->position.rules, &session->presets);
  box->pointer = collection;
  ENSURE(L, reader_open(&collection->reader, name, encoding, session->notices, &error));
  lua_pushvalue(L, -1);
  lua_pushcclosure(L, next, 1);
  lua_pushnil(L);
  lua_pushnil(L);
  lua_pushvalue(L, -4);
  return 4;
}

static int read_games(lua_State *L) { return open_stream(L, next_game); }
static int read_positions(lua_State *L) { return open_stream(L, next_position); }

int save_as(lua_State *L, const Game *game, Diagram *diagram) {
  const char *name = check_text(L, 2);
  bool append = false;
  if (!lua_isnoneornil(L, 3)) {
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_getfield(L, 3, "append");
    append = lua_toboolean(L, -1);
    if (lua_getfield(L, 3, "id") != LUA_TNIL) diagram->caption = check_text(L, lua_gettop(L));
  }
  Error error;
  ENSURE(L, save_file(name, append, game, diagram, &error));
  return 0;
}

int position_save_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  lua_settop(L, 3);
  Box *box = push_box(L, release_game);
  Error error;
  ENSURE(L, box->pointer = game_new(position, &error));
  Diagram diagram = game_diagram(box->pointer, ROOT, position);
  save_as(L, box->pointer, &diagram);
  box_empty(box);
  return 0;
}

int position_draw_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  Box *box = push_box(L, release_json);
  Draft draft;
  Error error;
  ENSURE(L, draft_open(&draft, &error));
  diagram_write_text(draft.out,
                     &(Diagram){.position = position, .outcome = position_outcome(position)});
  push_boxed_json(L, box, draft_close(&draft));
  return 1;
}

void open_files(lua_State *L) {
  luaL_setfuncs(L, (const luaL_Reg[]){{"games", read_games}, {"positions", read_positions}, {0}},
                0);
}
