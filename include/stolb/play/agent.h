/* Agents: the ways of choosing a move, and their text, such as search,depth=3. */
#pragma once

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

typedef enum AgentKind { AGENT_RANDOM, AGENT_GREEDY, AGENT_SEARCH, AGENT_PLUGIN } AgentKind;

struct Agent {
  AgentKind kind;
  Budget budget;
  ColourSet allies;
  const Plugin *plugin; /* the agent itself, or the evaluation of a search; may be NULL */
};

/* The mover and its allies, for as long as an enemy of theirs owns a tower. Then the mover alone.
 */
ColourSet agent_team(const Agent *agent, const Position *position);
/* Whether its values are chances to win. */
bool agent_gives_chances(const Agent *agent);
/* The position is rolled, and has moves. The history may be NULL. */
bool agent_choose(const Agent *agent, const Position *position, const History *history, Rng *rng,
                  const Control *control, Move *move, Error *error);
/* Values the moves that the agent would consider, all of them exactly. Those of equal value keep
   the order of `moves`. The caller frees `ranking->items`. */
bool agent_rank(const Agent *agent, const Position *position, const History *history,
                const MoveList *moves, Rng *rng, const Control *control, Ranking *ranking,
                Error *error);

/* In the order of AgentKind, and of output. Both end with NULL. */
extern const char *const AGENT_NAMES[];
extern const char *const AGENT_OPTIONS[];

/* Options alone mean `search` with those options. */
bool agent_parse(const char *text, const Plugin *plugins, Agent *agent, Error *error);
LongText agent_text(const Agent *agent);
