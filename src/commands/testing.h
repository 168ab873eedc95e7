/* What the commands that count, and that test other generators, have in common. */
#pragma once

#include "session/command.h"
#include "stolb/base/table.h"
#include "stolb/verify/engine.h"

/* The table that hash=MB asks for, or NULL. The caller frees it. */
bool call_table(const Call *call, Table **table);
/* From the call's engine= and timeout=. Close the engine even if this fails. */
bool call_open_engine(const Call *call, Engine *engine);
/* A shell command line that runs a stolb command on the position, with the engine if not NULL. */
json_t *json_command_line(const Position *position, const char *command, int depth,
                          const char *engine);
