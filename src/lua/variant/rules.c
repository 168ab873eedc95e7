/* Asking a game's rules, and checking what they answer. */
#include <math.h>

#include "lua/variant/game.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* A referee asks its first questions twice, and then one in so many, to find a rule that is not
   repeatable. */
enum { CALLS_ALL_REPEATED = 512, CALLS_FOR_A_REPEAT = 127 };

static const char *const RULE_NAMES[RULES] = {"moves", "play",     "result",
                                              "score", "evaluate", "check"};

typedef struct Question {
  Rule rule;
  const Position *position;
  Colour colour;
  Move move;
  /* The answer. The hash covers all of it. */
  Key hash;
  Outcome outcome;
  int score;
  double *chances;
  Error *complaint; /* whose message is empty if there is none */
} Question;

/* The rule and the position are on the stack, and then so many more arguments. */
static bool call_rule(Referee *referee, Rule rule, int arguments, int results, Error *error) {
  referee->rule = rule;
  bool called = referee_call(referee, 1 + arguments, results, error);
  referee->rule = RULES;
  return called;
}

static void push_rule(lua_State *L, Rule rule) {
  lua_pushvalue(L, AT_RULES + (int)rule);
  lua_pushvalue(L, AT_POSITION);
}

static bool refuse_value(lua_State *L, int index, const char *wanted, Error *error) {
  bool is_plain = lua_isstring(L, index);
  return fail(error, ERROR_LUA, "it must return %s, not %s%.40s%s", _(wanted), is_plain ? "'" : "",
              is_plain ? lua_tostring(L, index) : luaL_typename(L, index), is_plain ? "'" : "");
}

static void push_face(lua_State *L, const Position *position, Face face) {
  position->rules.dice.count ? (void)lua_pushlstring(L, &position->rules.dice.letters[face], 1)
                             : lua_pushnil(L);
}

static bool ask_moves(Referee *referee, Question *question, Error *error) {
  lua_State *L = referee->L;
  Roll roll = question->position->turn.roll;
  referee->step_total = 0;
  FOR_EACH_BIT (face, roll ? roll_faces(roll) : 1) {
    referee->face = face;
    referee->first_of_face = referee->step_total;
    push_rule(L, RULE_MOVES);
    lua_pushvalue(L, AT_ADD);
    push_face(L, question->position, face);
    if (!call_rule(referee, RULE_MOVES, 2, 1, error)) return false;
    if (!lua_isnil(L, -1)) return refuse_value(L, -1, "nothing, and call add for each move", error);
    lua_pop(L, 1);
  }
  for (const Step *step = referee->steps; step < referee->steps + referee->step_total; step++)
    question->hash.low =
        question->hash.low * 0x100000001B3 +
        (step->from | step->to << 8 | step->count << 16 | (uint64_t)step->faces << 24);
  return referee->knows_steps = true;
}

static void set_field(lua_State *L, const char *key) { lua_setfield(L, -2, key); }

static bool ask_play(Referee *referee, Question *question, Error *error) {
  lua_State *L = referee->L;
  const Route *route = routes_find(&referee->game->routes, question->move.step, &(Route){0});
  push_rule(L, RULE_PLAY);
  lua_createtable(L, route->size, 5);
  for (int i = 0; i < route->size; i++)
    push_square(L, route->squares[i]), lua_rawseti(L, -2, i + 1);
  push_square(L, route->squares[0]), set_field(L, "from");
  push_square(L, route->squares[route->size - 1]), set_field(L, "to");
  lua_pushinteger(L, route->count), set_field(L, "count");
  if (route->choice) lua_pushlstring(L, &route->choice, 1), set_field(L, "choice");
  if (question->move.roll)
    push_face(L, question->position, move_face(question->move)), set_field(L, "face");
  referee->plays_again = referee->knows_outcome = referee->knows_steps = false;
  if (!call_rule(referee, RULE_PLAY, 1, 1, error)) return false;
  if (!lua_isnil(L, -1)) return refuse_value(L, -1, "nothing", error);
  question->hash =
      variant_of(question->position)->key(&referee->shown, (Key){referee->plays_again}, false);
  return true;
}

static bool ask_result(Referee *referee, Question *question, Error *error) {
  lua_State *L = referee->L;
  const LuaGame *game = referee->game;
  push_rule(L, RULE_RESULT);
  if (!call_rule(referee, RULE_RESULT, 0, 2, error)) return false;
  Outcome outcome = {0};
  ColourSet named = 0;
  if (lua_toboolean(L, -2) &&
      !(lua_type(L, -2) == LUA_TSTRING && colours_parse(lua_tostring(L, -2), &named, IGNORED) &&
        !(named & ~question->position->players)))
    return refuse_value(L, -2, "nothing, or the letters of players who have won", error);
  FOR_EACH_BIT (colour, named) outcome.winners |= position_team(question->position, colour);
  for (int ending = 1; named && ending <= game->own_endings; ending++)
    if (lua_isnil(L, -1)
            ? game->own_endings == 1
            : lua_isstring(L, -1) && strcmp(lua_tostring(L, -1), game->endings[ending].name) == 0)
      outcome.ending = ending;
  if (named && !outcome.ending)
    return refuse_value(L, -1, "the winners, and then one of its endings", error);
  referee->outcome = outcome;
  question->hash = (Key){outcome.winners, (uint64_t)outcome.ending};
  return referee->knows_outcome = true;
}

static bool ask_score(Referee *referee, Question *question, Error *error) {
  enum { HIGHEST_SCORE = 1000000 };
  lua_State *L = referee->L;
  push_rule(L, RULE_SCORE);
  lua_pushstring(L, colour_letter(question->colour));
  if (!call_rule(referee, RULE_SCORE, 1, 1, error)) return false;
  int is_whole = 0;
  lua_Integer score = lua_type(L, -1) == LUA_TNUMBER ? lua_tointegerx(L, -1, &is_whole) : 0;
  if (!is_whole || score < 0 || score > HIGHEST_SCORE)
    return refuse_value(L, -1, "a whole number from 0 to 1000000", error);
  question->hash.low = (uint64_t)(question->score = (int)score);
  return true;
}

/* The numbers are scaled to add up to 1, and teammates share theirs. */
static bool ask_evaluate(Referee *referee, Question *question, Error *error) {
  lua_State *L = referee->L;
  const Position *position = question->position;
  push_rule(L, RULE_EVALUATE);
  if (!call_rule(referee, RULE_EVALUATE, 0, 1, error)) return false;
  if (!lua_istable(L, -1)) return refuse_value(L, -1, "a table such as {w = 0.7, b = 0.3}", error);
  double total = 0, weights[COLOURS] = {0};
  FOR_EACH_BIT (colour, position->players) {
    lua_pushstring(L, colour_letter(colour));
    bool is_number = lua_rawget(L, -2) == LUA_TNUMBER;
    double weight = lua_tonumber(L, -1) + 1e-9;
    if (!is_number || !isfinite(total += weight) || weight <= 0)
      return refuse_value(L, -1, "a finite number, 0 or more, for each player", error);
    lua_pop(L, 1);
    for (Colour member = 0; member < COLOURS; member++)
      weights[member] += weight * share_of(position_team(position, colour), member);
  }
  for (Colour colour = 0; colour < COLOURS; colour++)
    question->hash = key_with(
        question->hash, (uint64_t)(1e9 * (question->chances[colour] = weights[colour] / total)));
  return true;
}

static bool ask_check(Referee *referee, Question *question, Error *error) {
  lua_State *L = referee->L;
  push_rule(L, RULE_CHECK);
  if (!call_rule(referee, RULE_CHECK, 0, 1, error)) return false;
  if (lua_toboolean(L, -1) && lua_type(L, -1) != LUA_TSTRING)
    return refuse_value(L, -1, "nothing, or what is wrong with the position", error);
  error_set(question->complaint, ERROR_ILLEGAL, "%s",
            lua_toboolean(L, -1) ? _(lua_tostring(L, -1)) : "");
  question->hash.low = strlen(question->complaint->message);
  return true;
}

static bool ask_once(Referee *referee, Question *question, Error *error) {
  static bool (*const ASKERS[RULES])(Referee *, Question *, Error *) = {
      ask_moves, ask_play, ask_result, ask_score, ask_evaluate, ask_check};
  question->hash = (Key){0};
  bool answered = ASKERS[question->rule](referee, question, error);
  lua_settop(referee->L, AT_RULES + RULES - 1);
  return answered;
}

/* A message that names no line gets the first line of the rule. */
static void raise_fault(Referee *referee, const Question *question, Error *error) {
  lua_Debug source;
  lua_pushvalue(referee->L, AT_RULES + (int)question->rule);
  lua_getinfo(referee->L, ">S", &source);
  if (!strstr(error->message, ".lua:") && !text_starts(error->message, source.short_src))
    error_locate(error, "%s:%d", source.short_src, source.linedefined);
  error_append(error, " (in the rule %s, at the position '%s')", RULE_NAMES[question->rule],
               position_text(question->position).text);
  alarm_raise(referee->game->variant.alarm, error);
  referee_dismiss();
}

/* Returns the referee that has the answer; NULL after a fault, or if the game lacks the rule. */
static Referee *ask(Question *question) {
  LuaGame *game = game_of(question->position);
  Referee *referee = game->has_rule[question->rule] ? referee_for(game) : NULL;
  if (!referee) return NULL;
  view_position(referee, question->position);
  if (question->rule == RULE_MOVES ? referee->knows_steps
                                   : question->rule == RULE_RESULT && referee->knows_outcome)
    return referee;
  Error error;
  bool answered = ask_once(referee, question, &error);
  if (answered &&
      (++referee->calls <= CALLS_ALL_REPEATED || referee->calls % CALLS_FOR_A_REPEAT == 0)) {
    Key first = question->hash;
    /* The rule `play` has changed the position that is shown. */
    view_position(referee, question->position);
    answered = ask_once(referee, question, &error) &&
               (key_equal(first, question->hash) ||
                fail(&error, ERROR_LUA,
                     "it is not repeatable: asked the same again, it gave another answer"));
  }
  if (!answered) raise_fault(referee, question, &error);
  return answered ? referee : NULL;
}

int rule_steps(const Position *position, const Step **steps) {
  const Referee *referee = ask(&(Question){RULE_MOVES, position});
  if (referee) *steps = referee->steps;
  return referee ? referee->step_total : 0;
}

Outcome rule_result(const Position *position) {
  const Referee *referee = ask(&(Question){RULE_RESULT, position});
  return referee ? referee->outcome : (Outcome){0};
}

bool rule_play(Position *position, Move move) {
  position->turn.roll = move.roll;
  const Referee *referee = ask(&(Question){RULE_PLAY, position, .move = move});
  if (referee) *board_of(position) = *board_of(&referee->shown);
  return referee && referee->plays_again;
}

int rule_score(const Position *position, Colour colour) {
  Question question = {RULE_SCORE, position, colour};
  return ask(&question) ? question.score : 0;
}

void rule_evaluate(const Position *position, double chances[COLOURS]) {
  if (ask(&(Question){RULE_EVALUATE, position, .chances = chances})) return;
  for (Colour colour = 0; colour < COLOURS; colour++)
    chances[colour] = share_of(position->players, colour);
}

bool rule_check(const Position *position, Error *error) {
  return !ask(&(Question){RULE_CHECK, position, .complaint = error}) || !*error->message;
}
