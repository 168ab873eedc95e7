/* From the description that definition.lua gives, to a Variant. */
#include <stdlib.h>

#include "lua/variant/game.h"
#include "stolb/io/bytes.h"
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static const char FIRST_STEPS[] = N_("  moves        the legal moves; then type one\n"
                                     "  hint         the best move, and who is winning\n");

static const char NOTATION[] =
    N_("Position   BOARD SIDE ROLL TURNS; 'position' shows one\n"
       "  BOARD    the ranks from the top, with / between them. A letter is a piece,\n"
       "           (wbw) is a tower from the bottom up, * is a wall, and a number is so\n"
       "           many empty squares.\n"
       "  ROLL     the faces still to play, or - if there are none.\n"
       "\n"
       "Move       c3-d4       the whole tower on c3 goes to d4\n"
       "           c3(2)-d4    its top two pieces go\n"
       "           c3-e5-c7    it lands on e5, and goes on to c7\n"
       "           Nb1-c3      with dice, the face that is played comes first\n"
       "  You may leave out whatever only one move fits. 'moves' lists them all.\n");

/* These read a field of the table on top of the stack, which keeps the text alive. */
static const char *bytes_field(lua_State *L, const char *key, size_t *size) {
  lua_getfield(L, -1, key);
  const char *bytes = lua_tolstring(L, -1, size);
  lua_pop(L, 1);
  return bytes;
}

static const char *text_field(lua_State *L, const char *key) { return bytes_field(L, key, NULL); }

static int number_field(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  int number = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return number;
}

/* Runs the body with each item of a list on top of the stack, and `index` from 0. */
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is a name being declared.
#define FOR_EACH_LISTED(index, L, key)                                                             \
  for (int index = (lua_getfield(L, -1, key), 0);                                                  \
       lua_rawgeti(L, -1, index + 1) != LUA_TNIL || (lua_pop(L, 2), 0); lua_pop(L, 1), index++)
// NOLINTEND(bugprone-macro-parentheses)

static void read_options(LuaGame *game, lua_State *L) {
  static const RuleOption COMMON[COMMON_OPTIONS] = {
      // NOLINTNEXTLINE(bugprone-sizeof-expression): the option holds a pointer.
      {"start", N_("the board and the set-up"), OWN_FIELD(start), .form = "BOARD",
       lua_game_parse_start, start_text},
      {"die", N_("1 to 20 faces; a repeated one is likelier"), DIE_FIELD},
      DICE_OPTIONS,
      {"limit", N_("the game ends after so many turns; 0 for never"), LIMIT_FIELD}};
  RuleOption *option = game->options;
  for (int i = 0; i < COMMON_OPTIONS; i++)
    if (*game->usual.dice.letters || i == 0 || i == COMMON_OPTIONS - 1) *option++ = COMMON[i];
  FOR_EACH_LISTED(own, L, "options") {
    *option = (RuleOption){text_field(L, "name"), text_field(L, "help"),
                           offsetof(Rules, options) + offsetof(Options, own) + (size_t)own, 1};
    FOR_EACH_LISTED(i, L, "words") option->values[i] = lua_tostring(L, -1);
    option++;
  }
}

static void read_description(LuaGame *game, lua_State *L) {
  Variant *variant = &game->variant;
  variant->name = text_field(L, "title");
  variant->file = text_field(L, "file");
  variant->kind_names = game->kinds;
  game->presets[0] = text_field(L, "name");
  game->help = (HelpPages){FIRST_STEPS, text_field(L, "help"), NOTATION, ""};
  game->stuck = (Stuck)number_field(L, "stuck");
  game->own_endings = number_field(L, "own_endings");
  stpcpy(game->usual.dice.letters, text_field(L, "faces"));
  read_options(game, L);
  FOR_EACH_LISTED(i, L, "endings")
  game->endings[i] = (Ending){text_field(L, "name"), text_field(L, "manner")};
  FOR_EACH_LISTED(i, L, "kinds") {
    game->kinds[i] = text_field(L, "name");
    game->promotions[i] = (uint8_t)number_field(L, "promotion");
    variant->has_piece_kinds = i > 0;
  }
  FOR_EACH_LISTED(i, L, "pieces") {
    char letter = *text_field(L, "letter");
    uint8_t colour = (uint8_t)number_field(L, "colour"), kind = (uint8_t)number_field(L, "kind");
    game->pieces[i] = (Piece){colour, kind, .glyph = letter, {letter}};
  }
  FOR_EACH_LISTED(colour, L, "teammates")
  variant->teammates[colour] = (ColourSet)lua_tointeger(L, -1);
  for (Rule rule = 0; rule < RULES; rule++)
    game->has_rule[rule] = lua_isfunction(L, AT_RULES + (int)rule);
  variant->score_decides = game->has_rule[RULE_SCORE];
  variant->counts_turns = number_field(L, "counts_turns");
  if (number_field(L, "repetition")) variant->repetition_key = default_repetition_key;
  size_t size;
  const char *text = bytes_field(L, "text", &size);
  variant->fingerprint = fingerprint_with(0, text, size);
}

/* The defaults are a text of options, so the one parser checks them. */
static bool read_defaults(LuaGame *game, const char *text, Error *error) {
  Rules rules = game->usual;
  Position start;
  SCOPED MoveList moves = {0};
  if (!rules_parse(text, NULL, &rules, NULL, error)) return false;
  game->usual = rules;
  position_start(&start, &rules);
  game->variant.numbers_pairs = !rules.dice.count && start.players == (1U << WHITE | 1U << BLACK);
  if (!position_moves(&start, &moves, error)) return false;
  game->example = moves.size ? move_text(&start, moves.items[0]) : (MoveText){"a1-a2"};
  return true;
}

LuaGame *lua_game_new(const char *file, const char *name, const char *path, Alarm *alarm,
                      const volatile sig_atomic_t *interrupted, Error *error) {
  LuaGame *game = allocate(sizeof *game, error);
  if (!game) return NULL;
  game->variant = LUA_VARIANT;
  game->variant.help = &game->help;
  game->variant.options = game->options;
  game->variant.presets = game->presets;
  game->variant.endings = game->endings;
  game->variant.pieces = game->pieces;
  game->variant.example_moves = game->example.text;
  game->variant.alarm = alarm;
  game->usual.variant = &game->variant;
  game->interrupted = interrupted;
  game->lock = game->routes.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  if ((game->first = referee_new(game, file, name, path, error))) {
    lua_State *L = game->first->L;
    lua_pushvalue(L, AT_GAME);
    read_description(game, L);
    size_t size;
    const char *defaults = text_field(L, "defaults"), *sources = bytes_field(L, "sources", &size);
    lua_pop(L, 1);
    if (buffer_add(&game->sources, sources, size, error) && read_defaults(game, defaults, error))
      return game;
  }
  lua_game_free(game);
  return NULL;
}

void lua_game_free(LuaGame *game) {
  referees_close(game);
  routes_close(&game->routes);
  for (size_t i = 0; i < game->starts.size; i++) free(game->starts.items[i]);
  free(game->starts.items);
  free(game->sources.items);
  free(game);
}
