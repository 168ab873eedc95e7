/* A position as the rules see it: tables that follow the board, and the functions that need C. Only
   the squares that differ from the last position are written, so a rule reads the board at the
   speed of any table. */
#include <stdlib.h>

#include "lua/variant/game.h"
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* A list of the texts that are needed most, in the order of view.lua. */
enum {
  NAMES_OF_COLOURS = 1,
  NAMES_OF_KINDS = NAMES_OF_COLOURS + COLOURS,
  NAMES_OF_SQUARES = NAMES_OF_KINDS + MOST_KINDS
};

/* The functions that rules call have the tables from AT_OWNER to AT_NAMES as their upvalues. */
static int place_of(lua_State *L, int place) {
  return referee_of(L)->rule == RULES ? place : lua_upvalueindex(1 + place - AT_OWNER);
}

static void push_name(lua_State *L, int index) { lua_rawgeti(L, place_of(L, AT_NAMES), index); }
void push_square(lua_State *L, Square square) { push_name(L, NAMES_OF_SQUARES + square); }

/* Pops a value into one of the tables. */
static void set_at(lua_State *L, int table, Square square) {
  push_square(L, square);
  lua_insert(L, -2);
  lua_rawset(L, place_of(L, table));
}

static void draw_cell(lua_State *L, Square square, int height, int token, int old_height,
                      int old_token) {
  if (!height || !old_height || token_colour(token) != token_colour(old_token)) {
    height ? push_name(L, NAMES_OF_COLOURS + token_colour(token)) : lua_pushnil(L);
    set_at(L, AT_OWNER, square);
  }
  if (!height || !old_height || token_kind(token) != token_kind(old_token)) {
    height ? push_name(L, NAMES_OF_KINDS + token_kind(token)) : lua_pushnil(L);
    set_at(L, AT_KIND, square);
  }
  lua_pushinteger(L, height);
  set_at(L, AT_HEIGHT, square);
}

static void draw_board(Referee *referee) {
  const Board *board = board_of(&referee->shown), *old = &referee->drawn;
  for (Cell cell = 0, cells = board_cells(board); cell < cells; cell++) {
    int height = board_height(board, cell), old_height = board_height(old, cell);
    if (!(height | old_height)) continue;
    int token = height ? *board_token(board, cell, 0) : 0,
        old_token = old_height ? *board_token(old, cell, 0) : 0;
    if (height != old_height || token != old_token)
      draw_cell(referee->L, cell_square(board, cell), height, token, old_height, old_token);
  }
  referee->drawn = *board;
}

/* Has view.lua lay out an empty board for these rules and players. */
static void set_up(Referee *referee) {
  lua_State *L = referee->L;
  const Position *position = &referee->shown;
  const Board *board = board_of(position);
  char walls[MOST_CELLS];
  for (Cell cell = 0; cell < board_cells(board); cell++)
    walls[cell] = board_is_wall(board, cell) ? '*' : '.';
  lua_getfield(L, AT_GAME, "set_up");
  lua_pushinteger(L, board->files);
  lua_pushlstring(L, walls, (size_t)board_cells(board));
  lua_pushstring(L, colours_text(position->players).text);
  lua_pushstring(L, rules_full_text(&position->rules).text);
  lua_call(L, 4, 0);
  referee->drawn = (Board){0};
}

void view_position(Referee *referee, const Position *position) {
  lua_State *L = referee->L;
  Position *shown = &referee->shown;
  const Board *board = board_of(position), *old = board_of(shown);
  Turn turn = position->turn, before = shown->turn;
  bool is_new = !rules_equal(&position->rules, &shown->rules) ||
                position->players != shown->players || board->files != old->files ||
                board->ranks != old->ranks ||
                memcmp(board->walls, old->walls, sizeof board->walls) != 0;
  if (!is_new && turn.counter == before.counter && turn.side == before.side &&
      turn.roll == before.roll && memcmp(board, old, sizeof *board) == 0)
    return;
  referee->knows_outcome = referee->knows_steps = false;
  memcpy(shown, position, offsetof(Position, board) + sizeof *board);
  if (is_new) set_up(referee);
  draw_board(referee);
  if (is_new || turn.side != before.side) {
    push_name(L, NAMES_OF_COLOURS + turn.side);
    lua_setfield(L, AT_FIELDS, "side");
  }
  if (is_new || turn.roll != before.roll) {
    lua_pushstring(L, turn.roll ? roll_text(&position->rules.dice, turn.roll).text : NULL);
    lua_setfield(L, AT_FIELDS, "roll");
  }
}

static Position *shown_position(lua_State *L) {
  if (referee_of(L)->rule == RULES) refuse_call(L, "a position holds only while a rule is running");
  return &referee_of(L)->shown;
}

static Square check_square(lua_State *L, int index) {
  const Board *board = board_of(shown_position(L));
  size_t length = 0;
  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  int file = *name - 'a', rank = length == 2 ? name[1] - '1'
                                 : length == 3 && name[1] == '1' && is_digit(name[2])
                                     ? name[2] - '0' + 9
                                     : -1;
  if (file < 0 || file >= board->files || rank < 0 || rank >= board->ranks ||
      (length == 2 && rank > 8))
    refuse_call(L, "%s is not a square of the board", luaL_tolstring(L, index, NULL));
  if (board_is_wall(board, board->files * rank + file)) refuse_call(L, "%s is a wall", name);
  return square_of(file, rank);
}

static Cell check_cell(lua_State *L, int index) {
  return cell_of(board_of(shown_position(L)), check_square(L, index));
}

static int check_height(lua_State *L, Cell cell) {
  const Board *board = board_of(shown_position(L));
  if (!board_height(board, cell))
    refuse_call(L, "there is no tower on %s", square_text(cell_square(board, cell)).text);
  return board_height(board, cell);
}

/* How many pieces of the tower on that cell move; by default all of them. */
static int check_count(lua_State *L, int index, Cell cell) {
  int height = check_height(L, cell);
  lua_Integer count = luaL_optinteger(L, index, height);
  if (count < 1 || count > height)
    refuse_call(L, "the tower on %s is %d high, so %lld of its pieces cannot move",
                square_text(cell_square(board_of(shown_position(L)), cell)).text, height, count);
  return (int)count;
}

/* Two squares or a list of them, and then a count and a choice. */
static Route check_route(lua_State *L, int index) {
  Route route = {0};
  bool is_list = lua_istable(L, index);
  lua_Integer size = is_list ? luaL_len(L, index) : 2;
  if (size < 1 || size > LENGTH(route.squares))
    refuse_call(L, "a route has 1 to %d squares, and this has %lld", LENGTH(route.squares), size);
  int rest = index + (is_list ? 1 : 2);
  for (; route.size < size; route.size++) {
    if (is_list) lua_geti(L, index, route.size + 1);
    route.squares[route.size] =
        (uint8_t)check_square(L, is_list ? lua_gettop(L) : index + route.size);
    if (is_list) lua_pop(L, 1);
    if (route.size && route.squares[route.size] == route.squares[route.size - 1])
      refuse_call(L, "a move cannot go from %s to the same square",
                  square_text(route.squares[route.size]).text);
  }
  const Board *board = board_of(shown_position(L));
  Cell origin = cell_of(board, route.squares[0]);
  route.count =
      (uint8_t)(size == 1 && !board_height(board, origin) ? 1 : check_count(L, rest, origin));
  const char *choice = luaL_optstring(L, rest + 1, "");
  if (*choice && (choice[1] || *choice < 'A' || *choice > 'Z'))
    refuse_call(L, "a move's choice is one capital letter, not '%s'", choice);
  route.choice = *choice;
  return route;
}

/* The steps are kept in order, so the order in which a rule adds them does not matter. */
static int add(lua_State *L) {
  Referee *referee = referee_of(L);
  if (referee->rule != RULE_MOVES) return refuse_call(L, "only the rule moves can add a move");
  Route route = check_route(L, 1);
  Routes *routes = &referee->game->routes;
  Step step, *first = referee->steps + referee->first_of_face,
             *end = referee->steps + referee->step_total, *place = end;
  Error error;
  if (!routes_step(routes, &route, &step, &error)) return refuse_call(L, "%s", error_text(&error));
  step.faces = (uint8_t)(referee->shown.turn.roll ? 1U << referee->face : 0);
  int order = 1;
  while (place > first && (order = routes_compare(routes, step, place[-1])) < 0) place--;
  if (order == 0) return 0;
  if (referee->step_total == MAX_STEPS - 1)
    return refuse_call(L, "a roll may have at most %d moves", MAX_STEPS - 1);
  memmove(place + 1, place, (size_t)(end - place) * sizeof step);
  *place = step;
  referee->step_total++;
  return 0;
}

static int list_towers(lua_State *L) {
  const Board *board = board_of(shown_position(L));
  if (!lua_istable(L, 1)) return refuse_call(L, "call it with a colon, as in p:towers(p.side)");
  const char *letter = luaL_optstring(L, 2, NULL);
  Colour colour = letter && *letter && !letter[1] ? letter_index(COLOUR_LETTERS, *letter) : NOBODY;
  if (letter && colour == NOBODY) return refuse_call(L, "'%s' is not w, r, b or g", letter);
  uint8_t squares[MOST_CELLS];
  int size = 0;
  for (int rank = 0, cell = 0; rank < board->ranks; rank++)
    for (int file = 0; file < board->files; file++, cell++)
      if (board_height(board, cell) && (!letter || board_owner(board, cell) == colour))
        squares[size++] = (uint8_t)square_of(file, rank);
  lua_createtable(L, size, 0);
  for (int i = 0; i < size; i++) {
    push_square(L, squares[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int get_piece(lua_State *L) {
  const Board *board = board_of(shown_position(L));
  Cell cell = check_cell(L, 2);
  lua_Integer depth = luaL_checkinteger(L, 3);
  if (depth < 1 || depth > board_height(board, cell)) return lua_pushnil(L), 1;
  Token token = *board_token(board, cell, (int)depth - 1);
  push_name(L, NAMES_OF_COLOURS + token_colour(token));
  push_name(L, NAMES_OF_KINDS + token_kind(token));
  return 2;
}

static int get_turns(lua_State *L) {
  return lua_pushinteger(L, shown_position(L)->turn.counter), 1;
}
static int get_text(lua_State *L) {
  return lua_pushstring(L, position_text(shown_position(L)).text), 1;
}

static Position *draft_position(lua_State *L) {
  if (referee_of(L)->rule != RULE_PLAY)
    refuse_call(L, "only the rule play may change the position");
  return shown_position(L);
}

static int redraw(lua_State *L) { return draw_board(referee_of(L)), 0; }

static int play(lua_State *L) {
  Position *position = draft_position(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_settop(L, 2);
  lua_getfield(L, 2, "count");
  Route route = check_route(L, 2);
  play_by_default(position, &route);
  return redraw(L);
}

static int carry_part(lua_State *L, bool goes_under) {
  Board *board = board_of(draft_position(L));
  Cell from = check_cell(L, 2);
  board_carry(board, from, check_cell(L, 3), check_count(L, 4, from), goes_under);
  return redraw(L);
}

static int carry(lua_State *L) { return carry_part(L, false); }
static int tuck(lua_State *L) { return carry_part(L, true); }

static int promote(lua_State *L) {
  Position *position = draft_position(L);
  Cell cell = check_cell(L, 2);
  const char *name = luaL_checkstring(L, 3);
  check_height(L, cell);
  Token *top = board_token(board_of(position), cell, 0);
  for (const Piece *piece = variant_of(position)->pieces; *piece->text; piece++)
    if (piece->colour == token_colour(*top) &&
        strcmp(game_of(position)->kinds[piece->kind], name) == 0) {
      *top = token_of(piece->kind, piece->colour);
      return redraw(L);
    }
  return refuse_call(L, "%s has no piece called '%s'", colour_object(token_colour(*top)), name);
}

static int put(lua_State *L) {
  Position draft = *draft_position(L);
  const char *text = luaL_optstring(L, 3, ".");
  Error error;
  if (strcmp(text, "*") == 0) return refuse_call(L, "a move cannot build a wall");
  if (!default_put(&draft, check_square(L, 2), text, &error))
    return refuse_call(L, "%s", error_text(&error));
  *board_of(shown_position(L)) = *board_of(&draft);
  return redraw(L);
}

static int play_again(lua_State *L) {
  draft_position(L);
  referee_of(L)->plays_again = true;
  return 0;
}

/* Pushes a table of these functions, which also holds their upvalues at 1 to 4. */
void view_open(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"add", add},         {"towers", list_towers}, {"piece", get_piece},
      {"turns", get_turns}, {"text", get_text},      {"play", play},
      {"carry", carry},     {"tuck", tuck},          {"promote", promote},
      {"put", put},         {"again", play_again},   {0}};
  lua_newtable(L);
  int table = lua_gettop(L);
  for (int i = 1; i <= 1 + AT_NAMES - AT_OWNER; i++) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, table, i);
  }
  for (Square square = 0; square < ALL_SQUARES; square++) {
    lua_pushstring(L, square_text(square).text);
    lua_rawseti(L, -2, NAMES_OF_SQUARES + square);
  }
  luaL_setfuncs(L, FUNCTIONS, 1 + AT_NAMES - AT_OWNER);
}
