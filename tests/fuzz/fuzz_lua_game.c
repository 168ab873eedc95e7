/* The input is a move, a position, options, or the rest of a file, for each of three games in Lua.
   It runs from the top of the source tree. */
#include "entries.h"

/* The scanner has a type of that name too. */
#define Token BoardToken
#include "lua/variant/game.h"

static const struct {
  const char *name, *file, *position;
} GAMES[] = {
    {"lasca", "scripts/lasca.lua", "6b/7/1b1b3/7/1(wb)1b3/2(bW)4/7 w"},
    {"kremlin-lua", "scripts/kremlin.lua", "3b/1*r1/1(wbrww)2/w3"},
    {"wide", "tests/fuzz/wide.lua", "10b(wb)/12/12/12/12/5**5/12/12/12/12/12/(www)L10 w 13"}};

static LuaGame *games[LENGTH(GAMES)];
static Alarm fault;

static bool find(Library *self, const char *name, uint64_t source, const Variant **found,
                 Error *error) {
  (void)self, (void)source;
  *found = NULL;
  for (int i = 0; i < LENGTH(GAMES); i++) {
    if (strcmp(name, GAMES[i].name) != 0) continue;
    if (!games[i]) games[i] = lua_game_new(GAMES[i].file, name, "", &fault, NULL, error);
    REQUIRE(games[i]);
    *found = &games[i]->variant;
  }
  return true;
}

static const char *name_at(const Library *self, size_t index) {
  (void)self;
  return index < LENGTH(GAMES) ? GAMES[index].name : NULL;
}

static void read_in(int game, const char *text) {
  const Presets presets = {.library = &(Library){.find = find, .name_at = name_at}};
  Rules rules = rules_default();
  Position start, position;
  Error error;
  REQUIRE(rules_parse_stored(GAMES[game].name, &presets, &rules, &error) &&
          position_parse(GAMES[game].position, &rules, &start, &error));
  require_stable_move(NOTATION_STOLB, text, &start);
  if (require_stable_position(text, &rules, &position)) {
    SCOPED MoveList moves = {0};
    position_moves(&position, &moves, &error);
  }
  char *file;
  REQUIRE(asprintf(&file, "[Rules \"%s\"]\n[Position \"%s\"]\n%s", GAMES[game].name,
                   GAMES[game].position, text) > 0);
  require_stable_rewrite(file, strlen(file), &presets, NULL);
  free(file);
  rules_parse_stored(text, &presets, &rules, &error);
  REQUIRE(alarm_reset(&fault, &error));
}

static void fuzz(char *text, size_t size) {
  (void)size;
  for (int game = 0; game < LENGTH(GAMES); game++) read_in(game, text);
}
