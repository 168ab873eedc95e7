/* The core of a Variant, for a game in Lua: turns, players and endings, around its own rules. */
#include <stdlib.h>

#include "lua/variant/game.h"
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"

static Rules preset(const Variant *variant, int index) {
  (void)index;
  return ((const LuaGame *)variant)->usual;
}

bool lua_game_parse_start(const char *text, Rules *rules, Error *error) {
  Position start = {*rules};
  LuaGame *game = game_of(&start);
  if (!default_parse_board(text, &start, error)) return fail_at(error, "start");
  pthread_mutex_lock(&game->lock);
  size_t place = 0;
  while (place < game->starts.size &&
         memcmp(game->starts.items[place], start.board, sizeof(Board)) != 0)
    place++;
  if (place == game->starts.size && array_grow(&game->starts, error) &&
      (game->starts.items[place] = allocate(sizeof(Board), error)))
    *game->starts.items[game->starts.size++] = *board_of(&start);
  options_of(rules)->start = place < game->starts.size ? game->starts.items[place] : NULL;
  pthread_mutex_unlock(&game->lock);
  return options_of(rules)->start;
}

/* Where having no move ends the game, a side must get its turn even with no piece left. */
static void find_players(Position *position) {
  position->players = board_colours(board_of(position), false);
  if (position->players && game_of(position)->stuck != STUCK_PASSES)
    position->players |= board_colours(options_of(&position->rules)->start, false);
}

/* The first seat from this one on that takes a turn; `fallback` if none does. */
static uint8_t side_from(const Position *position, Colour first, Colour fallback) {
  ColourSet seats = game_of(position)->stuck == STUCK_PASSES
                        ? board_colours(board_of(position), true)
                        : position->players;
  for (int i = 0; i < COLOURS; i++)
    if (bits_have(seats, (first + i) % COLOURS)) return (uint8_t)((first + i) % COLOURS);
  return (uint8_t)fallback;
}

static void start(Position *position) {
  *board_of(position) = *options_of(&position->rules)->start;
  find_players(position);
  position->turn.side = side_from(position, WHITE, WHITE);
}

static bool settle(Position *position, Error *error) {
  find_players(position);
  position->turn.side = side_from(position, position->turn.side, position->turn.side);
  return rule_check(position, error) && position_is_sound(position, error);
}

static int list_steps(const Position *position, Step steps[MAX_STEPS]) {
  const Step *listed;
  int size = rule_steps(position, &listed);
  if (size) memcpy(steps, listed, (size_t)size * sizeof *steps);
  return size;
}

static bool is_far(const Board *board, Square square, Colour colour) {
  return colour == WHITE   ? rank_of(square) == board->ranks - 1
         : colour == RED   ? file_of(square) == board->files - 1
         : colour == BLACK ? rank_of(square) == 0
                           : file_of(square) == 0;
}

/* On each leg the part lands on top, takes under it the top piece of every enemy tower that it has
   passed over, and is promoted if it is on its far rank. */
void play_by_default(Position *position, const Route *route) {
  Board *board = board_of(position);
  Cell origin = cell_of(board, route->squares[0]);
  int count = min(route->count, board_height(board, origin));
  for (int leg = 1; count && leg < route->size; leg++) {
    Square from = route->squares[leg - 1], to = route->squares[leg];
    int across = file_of(to) - file_of(from), up = rank_of(to) - rank_of(from);
    int length = max(abs(across), abs(up));
    bool is_straight = !across || !up || abs(across) == abs(up);
    Cell first = cell_of(board, from), last = cell_of(board, to);
    int covered = board_height(board, last);
    board_carry(board, first, last, count, false);
    for (int i = 1; is_straight && i < length; i++) {
      Cell passed = first + i * (last - first) / length;
      Colour owner = board_owner(board, passed);
      if (owner == NOBODY || bits_have(position_team(position, position->turn.side), owner))
        continue;
      board_carry(board, passed, last, 1, true);
      count += !covered;
    }
    Token *top = board_token(board, last, 0);
    if (is_far(board, to, token_colour(*top)))
      *top = token_of(game_of(position)->promotions[token_kind(*top)], token_colour(*top));
  }
}

/* Returns whether the side moves again. */
static bool change_board(Position *position, Move move) {
  if (step_is_pass(move.step)) return false;
  if (!game_of(position)->has_rule[RULE_PLAY]) {
    play_by_default(position, routes_find(&game_of(position)->routes, move.step, &(Route){0}));
    return false;
  }
  bool again = rule_play(position, move);
  /* If the move has emptied the board, the players stay, so that the game can have a result. */
  if (board_colours(board_of(position), false)) find_players(position);
  return again;
}

static void make(Position *position, Move move, Undo *undo) {
  Turn before = position->turn;
  Roll left = roll_after_move(move, &position->rules);
  default_prepare_undo(position, undo);
  bool again = change_board(position, move);
  position->turn.roll = left;
  if (left && !rule_result(position).ending) return;
  position->turn = turn_after(before, side_from(position, before.side + !again, before.side));
}

/* A move has captured if it has changed another team's tower. */
static StepFacts facts_of(const Position *position, Move move) {
  StepFacts facts = {.name = "pass", .captured = NOBODY, .freed = NOBODY};
  if (step_is_pass(move.step)) return facts;
  const Board *board = board_of(position);
  const Route *route = routes_find(&game_of(position)->routes, move.step, &(Route){0});
  Cell from = cell_of(board, route->squares[0]);
  int height = board_height(board, from);
  Colour side = position->turn.side,
         heir =
             route->count < height ? token_colour(*board_token(board, from, route->count)) : side;
  facts =
      (StepFacts){NULL,
                  game_of(position)->kinds[height ? token_kind(*board_token(board, from, 0)) : 0],
                  route->squares[0],
                  route->squares[route->size - 1],
                  route->count,
                  (uint8_t)height,
                  NOBODY,
                  .freed = (int8_t)(heir == side ? NOBODY : heir),
                  route->choice};
  if (route->size > 2) {
    facts.stop_total = route->size - 2;
    facts.stops = route->squares + 1;
  }
  Position after = *position;
  change_board(&after, move);
  for (Cell cell = 0; cell < board_cells(board) && facts.captured == NOBODY; cell++) {
    Colour owner = board_owner(board, cell);
    if (owner == NOBODY || bits_have(position_team(position, side), owner) ||
        (board_owner(board_of(&after), cell) == owner &&
         board_height(board_of(&after), cell) >= board_height(board, cell)))
      continue;
    facts.captured = (int8_t)owner;
    facts.taken = (uint8_t)cell_square(board, cell);
  }
  return facts;
}

static Outcome outcome(const Position *position) {
  const LuaGame *game = game_of(position);
  if (!position->players) return (Outcome){0};
  Outcome result = rule_result(position);
  if (result.ending) return result;
  bool can_stick = game->stuck != STUCK_PASSES;
  ColourSet others = position->players & ~position_team(position, position->turn.side);
  if (can_stick && rule_steps(position, &(const Step *){0}) == 0 &&
      position_is_sound(position, IGNORED))
    return (Outcome){game->own_endings + 1,
                     game->stuck == STUCK_LOSES && others ? others : position->players};
  return position_at_limit(position, 0)
             ? (Outcome){game->own_endings + can_stick + 1, position_leaders(position)}
             : (Outcome){0};
}

/* By default, the pieces in its towers that have no other colour above them. */
static int score(const Position *position, Colour colour) {
  if (game_of(position)->has_rule[RULE_SCORE]) return rule_score(position, colour);
  const Board *board = board_of(position);
  int free = 0;
  for (Cell cell = 0; cell < board_cells(board); cell++)
    for (int depth = 0; depth < board_height(board, cell) &&
                        token_colour(*board_token(board, cell, depth)) == colour;
         depth++)
      free++;
  return free;
}

static void evaluate(const Position *position, double chances[COLOURS]) {
  if (game_of(position)->has_rule[RULE_EVALUATE] && position_has_moves(position))
    rule_evaluate(position, chances);
  else
    default_evaluate(position, chances);
}

const Variant LUA_VARIANT = {
    VARIANT_DEFAULTS,
    .largest_side = LARGEST_SIDE,
    .most_pieces = MAX_PIECES,
    .nodes_a_second = 250000,
    .preset = preset,
    .start = start,
    .shape = board_shape,
    .pile = board_pile,
    .clear = board_clear,
    .place = board_place,
    .settle = settle,
    .steps = list_steps,
    .facts = facts_of,
    .make = make,
    .outcome = outcome,
    .score = score,
    .board_size = sizeof(Board),
    .evaluate = evaluate,
};
