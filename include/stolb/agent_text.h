/* Agents as text: search,depth=3. */
#pragma once

#include "stolb/agent.h"
#include "stolb/notation.h"

/* In the order of AgentKind, and of output. Both end with NULL. */
extern const char *const AGENT_NAMES[];
extern const char *const AGENT_OPTIONS[];

/* Options alone mean `search` with those options. */
bool agent_parse(const char *text, const Plugin *plugins, Agent *agent, Error *error);
LongText agent_text(const Agent *agent);
