/* The games in Lua that a session knows: those that scripts have defined, and those that come with
   stolb. A game is never freed before its session, so its positions stay good when its file is
   loaded again. */
#include <stdlib.h>

#include "lua/binding.h"
#include "lua/variant/game.h"
#include "stolb/io/path.h"

typedef struct LuaLibrary {
  Library library;
  Session *session;
  const volatile sig_atomic_t *interrupted;
  pthread_mutex_t lock; /* as threads that read a file may all ask for a game */
  LuaGame *games;
  LIST(const LuaGame *) defined; /* by scripts, the latest last */
  unsigned long definitions;
  LuaGame *bundled[BUNDLED_TOTAL];
} LuaLibrary;

/* A game whose source is known already is that same game. */
static LuaGame *load(LuaLibrary *library, const char *file, const char *name, const char *path,
                     Error *error) {
  LuaGame *game =
      lua_game_new(file, name, path, &library->session->alarm, library->interrupted, error);
  for (LuaGame *known = library->games; game && known; known = known->next)
    if (known->variant.fingerprint == game->variant.fingerprint &&
        strcmp(known->presets[0], name) == 0)
      return lua_game_free(game), known;
  if (game) game->next = library->games, library->games = game;
  return game;
}

static bool find_bundled(LuaLibrary *library, const char *name, const LuaGame **found,
                         Error *error) {
  const BundledGame *bundled = BUNDLED_GAMES;
  while (bundled->name && strcmp(bundled->name, name) != 0) bundled++;
  if (!bundled->name) return true;
  LuaGame **kept = &library->bundled[bundled - BUNDLED_GAMES];
  FilePath file;
  if (!*kept && !path_of_script(bundled->file, &file))
    return fail(error, ERROR_IO, "%s is missing from stolb's scripts", bundled->file);
  if (!*kept && (*kept = load(library, file.text, name, "", error)))
    (*kept)->variant.is_bundled = true;
  return (*found = *kept);
}

static bool find(Library *self, const char *name, uint64_t source, const Variant **variant,
                 Error *error) {
  LuaLibrary *library = (LuaLibrary *)self;
  const LuaGame *found = NULL, *bundled = NULL;
  pthread_mutex_lock(&library->lock);
  for (size_t i = 0; i < library->defined.size; i++) {
    const LuaGame *game = library->defined.items[i];
    if (strcmp(game->presets[0], name) == 0 && !(found && found->variant.fingerprint == source))
      found = game;
  }
  bool searched = (found && !source) || find_bundled(library, name, &bundled, error);
  pthread_mutex_unlock(&library->lock);
  if (bundled && (!found || bundled->variant.fingerprint == source)) found = bundled;
  *variant = found ? &found->variant : NULL;
  return searched;
}

static const Variant *run(Library *self, const char *file, Error *error) {
  LuaLibrary *library = (LuaLibrary *)self;
  unsigned long before = library->definitions;
  if (!library->session->scripting.run_file(library->session, file, NULL, 0, NULL, error))
    return NULL;
  if (library->definitions > before)
    return &library->defined.items[library->defined.size - 1]->variant;
  error_set(error, ERROR_USAGE,
            "%s defines no game: it must call stolb.variant; see stolb-games(7)", file);
  return NULL;
}

static const char *name_at(const Library *self, size_t index) {
  const LuaLibrary *library = (const LuaLibrary *)self;
  return index < library->defined.size ? library->defined.items[index]->presets[0] : NULL;
}

static void close_library(Library *self) {
  LuaLibrary *library = (LuaLibrary *)self;
  for (LuaGame *next; library->games; library->games = next) {
    next = library->games->next;
    lua_game_free(library->games);
  }
  free(library->defined.items);
  free(library);
}

bool library_attach(Session *session, const volatile sig_atomic_t *interrupted, Error *error) {
  if (session->presets.library) return true;
  LuaLibrary *library = allocate(sizeof *library, error);
  if (!library) return false;
  *library = (LuaLibrary){
      {find, run, name_at, close_library}, session, interrupted, PTHREAD_MUTEX_INITIALIZER};
  session->presets.library = &library->library;
  return true;
}

/* The file whose main chunk is nearest on the stack. */
static const char *defining_file(lua_State *L) {
  lua_Debug frame;
  for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame); level++)
    if (strcmp(frame.what, "main") == 0) return *frame.source == '@' ? frame.source + 1 : NULL;
  return NULL;
}

static int define_variant(lua_State *L) {
  LuaLibrary *library = (LuaLibrary *)binding_get(L)->session->presets.library;
  luaL_checktype(L, 1, LUA_TTABLE);
  const char *file = defining_file(L),
             *name = lua_getfield(L, 1, "name") == LUA_TSTRING ? check_text(L, -1) : "";
  ENSURE(L, check_new_name(name, "a game", &error));
  for (int i = 0; preset_name(i); i++)
    if (strcmp(name, preset_name(i)) == 0)
      refuse_call(L, "a built-in game is called %s; give yours another name", name);
  struct stat status;
  if (!file || stat(file, &status) != 0 || !S_ISREG(status.st_mode))
    refuse_call(L, "a game must be defined in a plain file, as each thread runs that again");
  lua_getglobal(L, "package");
  const char *path =
      lua_istable(L, -1) && lua_getfield(L, -1, "path") == LUA_TSTRING ? lua_tostring(L, -1) : "";
  Error fault;
  const LuaGame *game = load(library, file, name, path, &fault);
  /* A faulty rule has a line of its own to name. */
  if (!alarm_reset(&library->session->alarm, &fault))
    lua_pushstring(L, fault.message), lua_error(L);
  if (!game) raise_error(L, &fault);
  ENSURE(L, array_grow(&library->defined, &error));
  size_t kept = 0;
  for (size_t i = 0; i < library->defined.size; i++)
    if (library->defined.items[i] != game)
      library->defined.items[kept++] = library->defined.items[i];
  library->defined.items[kept] = game;
  library->defined.size = kept + 1;
  library->definitions++;
  lua_settop(L, 1);
  return 1;
}

void open_variant(lua_State *L) {
  luaL_setfuncs(L, (const luaL_Reg[]){{"variant", define_variant}, {0}}, 0);
}
