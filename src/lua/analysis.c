/* The methods of a position that count, choose and evaluate. */
#include "lua/binding.h"
#include "output/values.h"
#include "stolb/count/perft.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

int position_perft_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  const char *depth_text = lua_pushfstring(L, "%I", luaL_checkinteger(L, 2));
  uint64_t depth;
  Count nodes;
  ENSURE(L, number_parse(depth_text, (Range){"depth", 0, MAX_DEPTH, true}, &depth, &error) &&
                perft((CountJob){position, (int)depth, WHOLE_JOB, NULL},
                      &binding_get(L)->session->control, &nodes, &error) &&
                position_is_sound(position, &error));
  push_count(L, nodes);
  return 1;
}

int position_choose_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  const char *text = optional_text(L, 2);
  bool has_rng = !lua_isnoneornil(L, 3);
  Rng *rng = optional_rng(L, 3);
  ENSURE(L, position_check_moves(position, &error));
  if (position_awaits_roll(position))
    refuse_call(L, "an agent needs a roll: use position:with_roll or position:throw first");
  Session *session = binding_get(L)->session;
  Agent agent = {.kind = AGENT_SEARCH};
  Move move;
  ENSURE(L, (!text || agent_parse(text, &session->roster, &agent, &error)));
  agent.varies = has_rng;
  ENSURE(L, agent_choose(&agent, position, NULL, rng, &session->control, &move, &error) &&
                position_is_sound(position, &error));
  push_move(L, position, move);
  return 1;
}

int position_evaluate_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  const char *text = optional_text(L, 2);
  Session *session = binding_get(L)->session;
  Agent agent = {.kind = AGENT_SEARCH};
  double chances[COLOURS];
  ENSURE(L, position_check(position, &error) &&
                (!text || agent_parse(text, &session->roster, &agent, &error)) &&
                agent_evaluate(&agent, position, session->control.kernel, chances, &error) &&
                position_is_sound(position, &error));
  return push_new_json(L, json_chances(chances, position->players));
}

int position_features_method(lua_State *L) {
  const Position *position = check_position(L, 1);
  ENSURE(L, position_check_moves(position, &error));
  Features features;
  variant_of(position)->features(position, &features);
  lua_createtable(L, 0, COLOURS);
  FOR_EACH_BIT (colour, position->players) {
    lua_createtable(L, features.size, 0);
    for (int i = 0; i < features.size; i++) {
      lua_pushnumber(L, features.of[colour][i]);
      lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, colour_letter(colour));
  }
  lua_createtable(L, features.size, 0);
  for (int i = 0; i < features.size; i++) {
    lua_pushstring(L, features.names[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 2;
}
