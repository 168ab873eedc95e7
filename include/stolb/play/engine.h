/* Outside programs that speak the protocol of stolb-engine(7). A fault of theirs is an ERROR_IO. */
#pragma once

#include "stolb/base/notice.h"
#include "stolb/play/chess.h"
#include "stolb/record/clock.h"
#include "stolb/search/search.h"

enum { DEFAULT_TIMEOUT = 60, LONGEST_TIMEOUT = 10000000 };

/* A command with its settings, and those of its processes that are idle. Threads may share it. */
typedef struct Engine Engine;
/* One of its processes. After a fault, it is started afresh when it is next asked. */
typedef struct EngineProcess EngineProcess;

/* Where all the engines' lines are written down. */
typedef struct EngineLog {
  const Notices *notices;
  FILE *file; /* may be NULL */
  atomic_uint processes;
} EngineLog;

/* It adds to the file. */
bool engine_log_open(EngineLog *log, const char *name, Error *error);
void engine_log_close(EngineLog *log);

typedef struct EngineSettings {
  Notation notation;
  char options[128]; /* a line NAME=VALUE for each */
} EngineSettings;

/* The name and the log must outlive it. NULL after an error. */
Engine *engine_new(const char *name, const char *command, EngineLog *log, Error *error);
/* The same program with these settings, and so with other processes. It lasts, quits and is freed
   with the engine that engine_new gave. NULL after an error. */
Engine *engine_with(Engine *engine, const EngineSettings *settings, Error *error);
const char *engine_name(const Engine *engine);
const char *engine_command(const Engine *engine);
const EngineSettings *engine_settings(const Engine *engine);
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

typedef struct MoveSpan {
  const Move *items;
  int size;
} MoveSpan;

enum { SHOW_BOARD = -1 };

/* Starts the process, if need be, under the position's rules. */
bool engine_greet(EngineProcess *process, EngineQuestion question, bool for_game, Error *error);
/* The position is rolled. The history and the clocks may be NULL. */
bool engine_choose(EngineProcess *process, EngineQuestion question, const History *history,
                   Budget budget, const Clocks *clocks, Move *move, Error *error);
/* Whether it answers `d`, which is known once it has been greeted. */
bool engine_shows_board(const EngineProcess *process);
/* Gives what it prints for a divide of the position after the moves; or, if the depth is
   SHOW_BOARD, what it says that position is. */
bool engine_examine(EngineProcess *process, EngineQuestion question, MoveSpan moves, int depth,
                    Buffer *output, Error *error);

/* STOLB_RULES=..., for a program's environment. */
typedef struct RulesSetting {
  char text[sizeof "STOLB_RULES=" + sizeof(LongText)];
} RulesSetting;

RulesSetting rules_setting(const Rules *rules);
