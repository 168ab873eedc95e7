/* What the commands that judge moves have in common. */
#pragma once

#include "output/values.h"
#include "session/command.h"

/* Adds `agent`, and `eval` for a search. */
void result_agent(json_t *result, const Agent *agent, const Position *position);
/* Adds `mate` if there is one: in moves of the side that mates, negative if that is the other. */
void result_mate(json_t *object, const Position *position, const Rating *rating);
void result_line(json_t *result, Position position, const ExpectedLine *line);

void render_chances(const View *view, const json_t *object);
void render_line(const View *view, const json_t *result);
