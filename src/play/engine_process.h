/* What the two halves of an engine share: keeping its processes, and speaking to one. */
#pragma once

#include "stolb/io/program.h"
#include "stolb/play/engine.h"

struct EngineProcess {
  const char *command;
  Dialogue *dialogue; /* NULL unless it runs, and has been greeted */
  Rules rules;        /* that it was told */
  bool in_game;       /* it has had ucinewgame since this game began */
  Buffer message;
  EngineProcess *next;
};
