/* Agents: the ways of choosing a move, and their text, such as search,depth=3. */
#pragma once

#include "stolb/io/net_file.h"
#include "stolb/search/search.h"

typedef struct Agent Agent;

/* An agent or an evaluation with a state of its own, such as one in Lua. It runs only on the
 * caller's thread. */
typedef struct Plugin {
  char name[32];
  /* One of these is set. The position given to `choose` is rolled, and the move must be legal. */
  bool (*choose)(const struct Plugin *self, const Agent *agent, const Position *position, Rng *rng,
                 Move *move, Error *error);
  bool (*evaluate)(const void *self, const Position *position, double chances[COLOURS],
                   Error *error);
  /* NULL unless the agent knows each move's chance to win. It takes no options. */
  bool (*rate)(const struct Plugin *self, const Position *position, Ranking *ranking, Error *error);
  void *host;
  struct Plugin *next;
} Plugin;

/* What the text of an agent can refer to. */
typedef struct Roster {
  Plugin *plugins;
  NetFile *nets;
} Roster;

typedef enum AgentKind {
  AGENT_RANDOM,
  AGENT_GREEDY,
  AGENT_SEARCH,
  AGENT_CLASSIC,
  AGENT_PLUGIN
} AgentKind;

struct Agent {
  AgentKind kind;
  Budget budget;
  ColourSet allies;
  const Plugin *plugin; /* the agent itself, or the evaluation of a search; may be NULL */
  const NetFile *net;   /* for a search; may be NULL */
};

static inline bool agent_searches(const Agent *agent) {
  return agent->kind == AGENT_SEARCH || agent->kind == AGENT_CLASSIC;
}

/* The net that it uses in the position; or NULL. */
const NetImage *agent_net(const Agent *agent, const Position *position);
/* The name of its evaluation there; NULL unless it searches. */
const char *agent_evaluation(const Agent *agent, const Position *position);
/* What a search makes of a legal position without looking ahead. */
bool agent_evaluate(const Agent *agent, const Position *position, Kernel kernel,
                    double chances[COLOURS], Error *error);
/* Fails if its net is for another board. */
bool agent_check(const Agent *agent, const Position *position, Error *error);

/* The mover and its allies, for as long as an enemy of theirs owns a tower. Then the mover alone.
 */
ColourSet agent_team(const Agent *agent, const Position *position);
/* Whether its values are chances to win. */
bool agent_gives_chances(const Agent *agent);
/* The steps that a built-in agent chooses among; random and greedy give each of their moves the
   same chance. The position is rolled, and has moves. */
int agent_steps(const Agent *agent, const Position *position, Step steps[MAX_STEPS]);
/* The position is rolled, and has moves. The history may be NULL. */
bool agent_choose(const Agent *agent, const Position *position, const History *history, Rng *rng,
                  const Control *control, Move *move, Error *error);
/* For an agent that searches: values the moves that the ranking has, and leaves their order. */
bool agent_search(const Agent *agent, const Position *position, const History *history,
                  const Control *control, Ranking *ranking, Error *error);
/* Values the moves that the agent would consider, all of them exactly. Those of equal value keep
   the order of their texts. The position has moves. The caller frees `ranking->items`. */
bool agent_rank(const Agent *agent, const Position *position, const History *history, Rng *rng,
                const Control *control, Ranking *ranking, Error *error);

/* In the order of AgentKind, and of output. Both end with NULL. */
extern const char *const AGENT_NAMES[];
extern const char *const AGENT_OPTIONS[];

/* Options alone mean `search` with those options. */
bool agent_parse(const char *text, Roster *roster, Agent *agent, Error *error);
LongText agent_text(const Agent *agent);
