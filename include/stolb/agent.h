/* Agents: the ways of choosing a move. */
#pragma once

#include "stolb/control.h"
#include "stolb/move.h"
#include "stolb/rng.h"

typedef struct Agent Agent;

/* An agent or an evaluation that the host defines. It runs only on the caller's thread. */
typedef struct Plugin {
  char name[32];
  /* One of these is set. The position given to `choose` is rolled, and the move must be legal. */
  bool (*choose)(const struct Plugin *self, const Agent *agent, const Position *position, Rng *rng,
                 Move *move, Error *error);
  bool (*evaluate)(const struct Plugin *self, const Position *position, double chances[COLOURS],
                   Error *error);
  void *host;
  struct Plugin *next;
} Plugin;

typedef enum AgentKind { AGENT_RANDOM, AGENT_GREEDY, AGENT_SEARCH, AGENT_PLUGIN } AgentKind;

/* Each part of the budget is 0 if it was not given. A search stops at the first that runs out,
   though not before it has finished depth 1. */
struct Agent {
  AgentKind kind;
  int depth;
  uint64_t nodes;
  double seconds;
  ColourSet allies;
  const Plugin *plugin; /* the agent itself, or the evaluation of a search; may be NULL */
};

typedef struct Rating {
  Move move;
  double value;
  size_t place; /* for ranking_sort's own use */
} Rating;

typedef struct Ranking {
  Rating *items; /* best first */
  size_t size, capacity;
  int depth; /* that a search completed */
  uint64_t nodes;
  bool interrupted; /* and so only the best so far */
} Ranking;

/* The mover and its allies, for as long as an enemy of theirs owns a tower. Then the mover alone.
 */
ColourSet agent_team(const Agent *agent, const Position *position);
/* Whether a pact rules the step out, provided there is another. */
static inline bool step_betrays(Step step, ColourSet team, const Position *position) {
  return step_captures(step, position) &&
         bits_have(team, tower_owner(board_tower(&position->board, step.to)));
}

/* The position is rolled, and has moves. */
bool agent_choose(const Agent *agent, const Position *position, Rng *rng, const Control *control,
                  Move *move, Error *error);
/* Values the moves that the agent would consider, all of them exactly. Those of equal value keep
   the order of `moves`. The caller frees `ranking->items`. */
bool agent_rank(const Agent *agent, const Position *position, const MoveList *moves, Rng *rng,
                const Control *control, Ranking *ranking, Error *error);
/* Sorts by value, best first, keeping the order of equals. */
void ranking_sort(Ranking *ranking);

enum { DEFAULT_SEARCH_DEPTH = 2 };

/* Deepens the search of the ranking's moves until the budget runs out. If `exact`, every value is,
   and the order stays. If not, the best move is put first, and the other values are upper bounds.
 */
bool search_rank(const Agent *agent, const Position *position, bool exact, const Control *control,
                 Ranking *ranking, Error *error);
