/* Agents: the ways of choosing a move, and their text, such as search,depth=3. */
#pragma once

#include "stolb/io/net_file.h"
#include "stolb/play/engine.h"

typedef struct Agent Agent;

/* An agent or an evaluation with a state of its own, such as one in Lua. Unless it is an engine, it
   runs only on the caller's thread. */
typedef struct Plugin {
  char name[32];
  /* One of these three is set. The position given to `choose` is rolled, and the move must be
     legal. */
  bool (*choose)(const struct Plugin *self, const Agent *agent, const Position *position, Rng *rng,
                 Move *move, Error *error);
  bool (*evaluate)(const void *self, const Position *position, double chances[COLOURS],
                   Error *error);
  Engine *engine;
  /* NULL unless the agent knows each move's chance to win. It takes no options. */
  bool (*rate)(const struct Plugin *self, const Position *position, Ranking *ranking, Error *error);
  void *host;
  struct Plugin *next;
} Plugin;

/* What the text of an agent can refer to. */
typedef struct Roster {
  Plugin *plugins;
  NetFile *nets;
  const Presets *presets; /* for the rules of those; may be NULL */
  EngineLog log;
} Roster;

typedef enum AgentKind {
  AGENT_RANDOM,
  AGENT_GREEDY,
  AGENT_SEARCH,
  AGENT_CLASSIC,
  AGENT_PLUGIN
} AgentKind;

enum { HIGHEST_LEVEL = 8 };

struct Agent {
  AgentKind kind;
  Budget budget;
  int level; /* of a search that errs on purpose; or 0 */
  ColourSet allies;
  const Plugin *plugin;   /* the agent itself, or the evaluation of a search; may be NULL */
  const NetFile *net;     /* for a search; may be NULL */
  Engine *engine;         /* the plugin's, with this agent's settings; may be NULL */
  double timeout;         /* for an engine; 0 for the default */
  const Clocks *clocks;   /* for an engine; may be NULL */
  EngineProcess *process; /* if one is set aside for this game */
  SearchMemory *memory;   /* likewise */
  bool varies;            /* without dice, it chooses among nearly equal moves at random */
};

/* The agent as it plays this move, if it has a clock: an engine is told the times, and any other
   gets a budget. The clocks must last until it has moved. */
static inline Agent agent_on_clock(Agent agent, const Clocks *clocks, const Position *position) {
  if (!bits_have(clocks->players, position->turn.side)) return agent;
  if (agent.engine)
    agent.clocks = clocks;
  else
    agent.budget = budget_within(agent.budget, clocks_allot(clocks, position));
  return agent;
}

/* Whether a failure to choose a move costs the agent its game, and nothing more. */
static inline bool agent_forfeits(const Agent *agent, const Error *error) {
  return agent->engine && error->kind == ERROR_IO;
}

/* Fails if it is an engine that does not answer its greeting. A process that is set aside is also
   told of its game. */
bool agent_greet(const Agent *agent, const Position *position, const Control *control,
                 Error *error);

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

/* The mover and its allies while an enemy of theirs owns a tower, and then the mover alone. */
ColourSet agent_team(const Agent *agent, const Position *position);
/* Whether its values are chances to win. */
bool agent_gives_chances(const Agent *agent);
/* The steps that a built-in agent chooses among; random and greedy give each of their moves the
   same chance. The position is rolled, and has moves. */
int agent_steps(const Agent *agent, const Position *position, Step steps[MAX_STEPS]);
/* The position is rolled, and has moves. The history may be NULL. */
bool agent_choose(const Agent *agent, const Position *position, const History *history, Rng *rng,
                  const Control *control, Move *move, Error *error);
/* If it searches and has no budget, gives it the nodes that take one thread about so long. */
Agent agent_with_nodes_for(Agent agent, const Position *position, double seconds);
/* For an agent that gives chances: its job, which has yet to say what is wanted. */
SearchJob agent_job(const Agent *agent, const Position *position, const History *history);
/* Runs such a job on the moves that the agent would consider, and sorts what is left of them. An
   agent that knows the chances without a search rates them all. */
bool agent_search(const Agent *agent, const SearchJob *job, const Control *control,
                  Ranking *ranking, Error *error);
/* Values the moves that the agent would consider, all of them exactly. Those of equal value keep
   the order of their texts. The position has moves. The caller closes the ranking. */
bool agent_rank(const Agent *agent, const Position *position, const History *history, Rng *rng,
                const Control *control, Ranking *ranking, Error *error);

/* The moves to a mate: negative if the mover is mated, and 0 if none is known or dice are thrown.
 */
static inline int rating_mate(const Rating *rating, const Position *position) {
  return position->rules.dice.count ? 0 : (rating->plies + 1) / 2 * (rating->value > 0 ? 1 : -1);
}

/* Defines an engine, which hides any agent of that name. */
bool roster_add_engine(Roster *roster, const char *name, const char *command, Error *error);
/* NULL unless the agent of that name is one. */
Engine *roster_find_engine(const Roster *roster, const char *name);
/* Ends the engines' processes, so that the next job starts them afresh. */
void roster_quit_engines(const Roster *roster);
void roster_close(Roster *roster);

/* In the order of AgentKind, and of output. Both end with NULL. */
extern const char *const AGENT_NAMES[];
extern const char *const AGENT_OPTIONS[];
/* What stands before the name of an engine's own option. */
#define ENGINE_OPTION "option."

/* Options alone mean `search` with those options. */
bool agent_parse(const char *text, Roster *roster, Agent *agent, Error *error);
LongText agent_text(const Agent *agent);
