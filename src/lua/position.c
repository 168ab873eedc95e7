/* Positions: immutable values that carry their rules. */
#include <stdlib.h>
#include <string.h>

#include "lua/binding.h"
#include "output/values.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

#define POSITION_TYPE "stolb.position"

/* Lua aligns a userdata for its own types only, and a position holds 128-bit words. */
enum { ALIGNMENT = _Alignof(Position) };

static Position *aligned(char *memory) {
  return (Position *)(memory + -(uintptr_t)memory % ALIGNMENT);
}

Position *push_position_with(lua_State *L, const Position *position, int user_values) {
  Position *copy = aligned(lua_newuserdatauv(L, sizeof *copy + ALIGNMENT, user_values));
  *copy = *position;
  luaL_setmetatable(L, POSITION_TYPE);
  return copy;
}

Position *push_position(lua_State *L, const Position *position) {
  return push_position_with(L, position, 0);
}

const Position *check_position(lua_State *L, int index) {
  return aligned(luaL_checkudata(L, index, POSITION_TYPE));
}

const Position *test_position(lua_State *L, int index) {
  void *memory = luaL_testudata(L, index, POSITION_TYPE);
  return memory ? aligned(memory) : NULL;
}

static int check_square(lua_State *L, int index, const Position *position) {
  Square square;
  ENSURE(L, square_parse(check_text(L, index), position_shape(position), &square, &error));
  return square;
}

void push_verdict(lua_State *L, Verdict verdict) {
  if (!verdict.over)
    lua_pushnil(L);
  else
    push_new_json(L, json_pack("{s:o,s:o}", "reason", json_text(verdict.reason), "winners",
                               json_colours(verdict.winners)));
}

static int new_position(lua_State *L) {
  const char *text = optional_text(L, 1);
  Rules rules = check_rules(L, 2);
  Position position;
  position_start(&position, &rules);
  ENSURE(L, !text || position_parse(text, &rules, &position, &error));
  push_position(L, &position);
  return 1;
}

static int current_position(lua_State *L) {
  push_position(L, &binding_get(L)->session->position);
  return 1;
}

static int get_field(lua_State *L) {
  lua_settop(L, 2);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL || lua_type(L, 2) != LUA_TSTRING) return 1;
  const Position *position = check_position(L, 1);
  const char *key = lua_tostring(L, 2);
  if (strcmp(key, "side") == 0)
    lua_pushlstring(L, &COLOUR_LETTERS[position->turn.side], 1);
  else if (strcmp(key, "roll") == 0 && position->turn.roll)
    lua_pushstring(L, roll_text(&position->rules.dice, position->turn.roll).text);
  else if (strcmp(key, "turns") == 0)
    lua_pushinteger(L, position->turn.counter);
  else if (strcmp(key, "files") == 0)
    lua_pushinteger(L, position_shape(position).files);
  else if (strcmp(key, "ranks") == 0)
    lua_pushinteger(L, position_shape(position).ranks);
  else if (strcmp(key, "players") == 0)
    push_new_json(L, json_colours(position->players));
  return 1;
}

static int to_text(lua_State *L) {
  lua_pushstring(L, position_text(check_position(L, 1)).text);
  return 1;
}

static int equals(lua_State *L) {
  const Position *a = test_position(L, 1), *b = test_position(L, 2);
  lua_pushboolean(L, a && b && position_equal(a, b));
  return 1;
}

/* The turn counter is part of it only where a limit makes it matter. */
static int get_key(lua_State *L) {
  const Position *position = check_position(L, 1);
  Key key = variant_of(position)->key(position, position_salt(position), false);
  lua_pushlstring(L, (const char *)&key, sizeof key);
  return 1;
}

static int get_tower(lua_State *L) {
  const Position *position = check_position(L, 1);
  Pile pile = position_pile(position, check_square(L, 2, position));
  lua_pushstring(L, pile.height ? pile_text(&pile).text : NULL);
  return 1;
}

static int get_owner(lua_State *L) {
  const Position *position = check_position(L, 1);
  Pile pile = position_pile(position, check_square(L, 2, position));
  lua_pushstring(L, pile.height ? colour_letter(pile_owner(&pile)) : NULL);
  return 1;
}

static int get_towers(lua_State *L) {
  const Position *position = check_position(L, 1);
  SquareSet occupied = position_shape(position).occupied;
  lua_createtable(L, 0, set_size(occupied));
  FOR_EACH_SQUARE(square, occupied) {
    Pile pile = position_pile(position, square);
    set_text_field(L, square_text(square).text, pile_text(&pile).text);
  }
  return 1;
}

static int get_squares(lua_State *L) {
  Shape shape = position_shape(check_position(L, 1));
  lua_createtable(L, set_size(shape.open), 0);
  lua_Integer size = 0;
  for (int place = 0; place < shape.files * shape.ranks; place++) {
    Square square = square_of(place % shape.files, place / shape.files);
    if (!set_has(&shape.open, square)) continue;
    lua_pushstring(L, square_text(square).text);
    lua_rawseti(L, -2, ++size);
  }
  return 1;
}

static int get_rules(lua_State *L) {
  push_rules(L, &check_position(L, 1)->rules);
  return 1;
}

static int get_scores(lua_State *L) {
  const Position *position = check_position(L, 1);
  lua_createtable(L, 0, COLOURS);
  FOR_EACH_BIT (colour, position->players) {
    lua_pushinteger(L, position_score(position, colour));
    lua_setfield(L, -2, colour_letter(colour));
  }
  ENSURE(L, position_is_sound(position, &error));
  return 1;
}

static int get_result(lua_State *L) {
  push_verdict(L, position_verdict(check_position(L, 1)));
  ENSURE(L, position_is_sound(check_position(L, 1), &error));
  return 1;
}

static int get_moves(lua_State *L) {
  const Position *position = check_position(L, 1);
  int from = lua_isnoneornil(L, 2) ? NOWHERE : check_square(L, 2, position);
  Box *box = push_box(L, free);
  MoveList moves = {0};
  Error error;
  bool listed = position_moves(position, &moves, &error);
  box->pointer = moves.items;
  if (!listed) raise_error(L, &error);
  lua_createtable(L, (int)moves.size, 0);
  lua_Integer size = 0;
  for (size_t i = 0; i < moves.size; i++) {
    if (from != NOWHERE &&
        (step_is_pass(moves.items[i].step) || move_facts(position, moves.items[i]).from != from))
      continue;
    push_move(L, position, moves.items[i]);
    lua_rawseti(L, -2, ++size);
  }
  box_empty(box);
  return 1;
}

static int get_rolls(lua_State *L) {
  const Position *position = check_position(L, 1);
  Chance rolls[MAX_ROLLS];
  int total = position_rolls(position, rolls);
  lua_createtable(L, total, 0);
  for (int i = 0; i < total; i++) {
    lua_createtable(L, 0, 2);
    set_text_field(L, "roll",
                   rolls[i].roll ? roll_text(&position->rules.dice, rolls[i].roll).text : NULL);
    lua_pushnumber(L, (double)rolls[i].ways / dice_throws(&position->rules.dice));
    lua_setfield(L, -2, "probability");
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int play(lua_State *L) {
  int last = lua_gettop(L);
  const Position *before = check_position(L, 1);
  luaL_checkany(L, 2);
  Position *position = push_position(L, before);
  for (int i = 2; i <= last; i++) {
    Move move;
    ENSURE(L, read_move(L, i, position, &move, &error));
    position_play(position, move);
  }
  ENSURE(L, position_is_sound(position, &error));
  return 1;
}

static int push_settled(lua_State *L, Position *draft) {
  ENSURE(L, position_settle(draft, &error));
  push_position(L, draft);
  return 1;
}

static int put(lua_State *L) {
  Position draft = *check_position(L, 1);
  int square = check_square(L, 2, &draft);
  const char *text = optional_text(L, 3);
  ENSURE(L, variant_of(&draft)->put(&draft, square, text ? text : ".", &error));
  return push_settled(L, &draft);
}

static int with_roll(lua_State *L) {
  Position draft = *check_position(L, 1);
  const char *text = optional_text(L, 2);
  ENSURE(L, roll_parse(text ? text : "-", &draft.rules.dice, &draft.turn.roll, &error));
  return push_settled(L, &draft);
}

static int with_side(lua_State *L) {
  Position draft = *check_position(L, 1);
  Colour side;
  ENSURE(L, colour_parse(check_text(L, 2), &side, &error));
  draft.turn.side = (uint8_t)side;
  return push_settled(L, &draft);
}

static int throw_dice(lua_State *L) {
  const Position *before = check_position(L, 1);
  Rng *rng = optional_rng(L, 2);
  Position *position = push_position(L, before);
  if (!position->turn.roll) position->turn.roll = dice_throw(&position->rules.dice, rng);
  return 1;
}

void open_position(lua_State *L) {
  static const luaL_Reg METHODS[] = {{"key", get_key},
                                     {"tower", get_tower},
                                     {"owner", get_owner},
                                     {"towers", get_towers},
                                     {"squares", get_squares},
                                     {"rules", get_rules},
                                     {"scores", get_scores},
                                     {"result", get_result},
                                     {"moves", get_moves},
                                     {"rolls", get_rolls},
                                     {"play", play},
                                     {"put", put},
                                     {"with_roll", with_roll},
                                     {"with_side", with_side},
                                     {"throw", throw_dice},
                                     {"perft", position_perft_method},
                                     {"choose", position_choose_method},
                                     {"evaluate", position_evaluate_method},
                                     {"features", position_features_method},
                                     {"run", position_run_method},
                                     {"draw", position_draw_method},
                                     {"save", position_save_method},
                                     {0}};
  define_type(L, POSITION_TYPE, (const luaL_Reg[]){{"__tostring", to_text}, {"__eq", equals}, {0}},
              METHODS, get_field);
  luaL_setfuncs(
      L, (const luaL_Reg[]){{"position", new_position}, {"current", current_position}, {0}}, 0);
}
