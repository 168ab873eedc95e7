/* Outside programs that speak the protocol of stolb-engine(7). A fault of theirs is an ERROR_IO. */
#pragma once

#include "stolb/search/search.h"

enum { DEFAULT_TIMEOUT = 60, LONGEST_TIMEOUT = 10000000 };

/* A command, and those of its processes that are idle. Threads may share it. */
typedef struct Engine Engine;
/* One of its processes. After a fault, it is started afresh when it is next asked. */
typedef struct EngineProcess EngineProcess;

/* NULL after an error. */
Engine *engine_new(const char *command, Error *error);
const char *engine_command(const Engine *engine);
/* Ends the idle processes. */
void engine_quit(Engine *engine);
void engine_free(Engine *engine);

/* Takes an idle process, or a new one. NULL after an error. */
EngineProcess *engine_borrow(Engine *engine, bool new_game, Error *error);
void engine_return(Engine *engine, EngineProcess *process);

typedef struct EngineQuestion {
  const Position *position;
  double timeout; /* in seconds, past any budget */
  const Control *control;
} EngineQuestion;

/* Starts the process, if need be, under the position's rules. */
bool engine_greet(EngineProcess *process, EngineQuestion question, Error *error);
/* The position is rolled. The history may be NULL. */
bool engine_choose(EngineProcess *process, EngineQuestion question, const History *history,
                   Budget budget, Move *move, Error *error);
/* Gives what it prints for a divide of the position, or of that after `move` if that is
   not NULL. */
bool engine_divide(EngineProcess *process, EngineQuestion question, const char *move, int depth,
                   Buffer *output, Error *error);

/* STOLB_RULES=..., for a program's environment. */
typedef struct RulesSetting {
  char text[sizeof "STOLB_RULES=" + sizeof(LongText)];
} RulesSetting;

RulesSetting rules_setting(const Rules *rules);
