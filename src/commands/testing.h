/* What the commands that count, and that test other generators, have in common. */
#pragma once

#include "session/command.h"
#include "stolb/base/table.h"
#include "stolb/verify/generator.h"

/* The table that hash=MB asks for, or NULL. The caller frees it. */
bool call_table(const Call *call, Table **table);
/* From the call's engine= and timeout=. */
bool call_generator(const Call *call, Generator *generator);
/* A shell command line that runs a stolb command on the position, with the generator if any. */
json_t *json_command_line(const Position *position, const char *command, int depth,
                          const Generator *generator);
