/* Moves: small values that remember what they did in the position they came from. */
#include <string.h>

#include "lua/binding.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

#define MOVE_TYPE "stolb.move"

typedef struct MoveValue {
  Move move;
  bool thrown;
  StepFacts facts;
  Dice dice;
} MoveValue;

void push_move(lua_State *L, const Position *position, Move move) {
  MoveValue *value = lua_newuserdatauv(L, sizeof *value, 0);
  *value = (MoveValue){move, position->turn.roll, move_facts(position, move), position->rules.dice};
  luaL_setmetatable(L, MOVE_TYPE);
}

static bool is_split(const StepFacts *facts) { return facts->count < facts->height; }

static bool means_the_same(const MoveValue *value, const Position *position) {
  StepFacts here = move_facts(position, value->move);
  return is_split(&here) == is_split(&value->facts);
}

/* A move from another position means what its text would mean here. */
bool read_move(lua_State *L, int index, const Position *position, Move *move, Error *error) {
  const MoveValue *value = luaL_testudata(L, index, MOVE_TYPE);
  if (value) {
    *move = value->move;
    if (variant_of(position)->allows(position, *move) && means_the_same(value, position))
      return true;
    MoveText text = move_spelling(*move, &value->facts, &value->dice, false);
    if (!move_parse(text.text, position, move, error)) return false;
    return fail(error, ERROR_ILLEGAL, "illegal move %s: it comes from another position", text.text);
  }
  size_t length = 0;
  const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
  if (text && strlen(text) == length) return move_parse(text, position, move, error);
  return fail(error, ERROR_MALFORMED, "a move or its text was expected, not %s",
              text ? "text with a zero byte" : luaL_typename(L, index));
}

static int to_text(lua_State *L) {
  const MoveValue *value = luaL_checkudata(L, 1, MOVE_TYPE);
  lua_pushstring(L, move_spelling(value->move, &value->facts, &value->dice, value->thrown).text);
  return 1;
}

static int equals(lua_State *L) {
  const MoveValue *a = luaL_testudata(L, 1, MOVE_TYPE), *b = luaL_testudata(L, 2, MOVE_TYPE);
  lua_pushboolean(L, a && b && move_equal(a->move, b->move));
  return 1;
}

static int get_field(lua_State *L) {
  enum { FACE, FROM, TO, COUNT, ROLL, PASS, CAPTURE, SPLIT, RELEASE, UNKNOWN };
  static const char *const FIELDS[UNKNOWN] = {"face", "from",    "to",    "count",  "roll",
                                              "pass", "capture", "split", "release"};
  const MoveValue *value = luaL_checkudata(L, 1, MOVE_TYPE);
  const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  const StepFacts *facts = &value->facts;
  int field = 0;
  while (field < UNKNOWN && strcmp(key, FIELDS[field]) != 0) field++;
  switch (!facts->piece && field <= COUNT ? UNKNOWN : field) {
  case FACE:
    lua_pushstring(L, value->move.roll ? (char[]){value->dice.letters[move_face(value->move)], 0}
                                       : NULL);
    break;
  case FROM: lua_pushstring(L, square_text(facts->from).text); break;
  case TO: lua_pushstring(L, square_text(facts->to).text); break;
  case COUNT: lua_pushinteger(L, facts->count); break;
  case ROLL:
    lua_pushstring(L, value->move.roll ? roll_text(&value->dice, value->move.roll).text : NULL);
    break;
  case PASS: lua_pushboolean(L, !facts->piece); break;
  case CAPTURE: lua_pushboolean(L, facts->captured != NOBODY); break;
  case SPLIT: lua_pushboolean(L, is_split(facts)); break;
  case RELEASE: lua_pushboolean(L, facts->freed != NOBODY); break;
  default: lua_pushnil(L);
  }
  return 1;
}

void open_move(lua_State *L) {
  define_type(L, MOVE_TYPE, (const luaL_Reg[]){{"__tostring", to_text}, {"__eq", equals}, {0}},
              NULL, get_field);
}
