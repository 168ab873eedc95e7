/* What the commands that judge moves have in common. */
#pragma once

#include "output/values.h"
#include "session/command.h"

/* Adds `agent`, and `eval` for a search. */
void result_agent(json_t *result, const Agent *agent, const Position *position);
/* Adds `mate` if there is one: in moves of the side that mates, negative if that is the other. */
void result_mate(json_t *object, const Position *position, const Rating *rating);
typedef MoveText MoveWriter(const Position *position, Move move);
json_t *json_line(Position position, const ExpectedLine *line, MoveWriter *text_of);
/* Keeps the lines for `follow`. */
bool call_suggest(const Call *call, const Ranking *ranking);
/* Before the roll, it leaves only the best move of each. The ranking is sorted. */
void keep_best_of_rolls(Ranking *ranking, const Position *position);
/* The agent that the call's words from `first` on name, with nodes for half a second if it has no
   budget. It adds that agent to the result. */
bool call_adviser(const Call *call, int first, Agent *agent);

void render_chances(const View *view, const json_t *object);
/* "mate in 2" or "mated in 2" after the gap, if the object has `mate`. */
void render_mate(const View *view, const char *gap, const json_t *object);
void render_line(const View *view, const json_t *result);
