/* What the commands that count have in common. */
#pragma once

#include "commands/command.h"
#include "stolb/perft.h"

/* The table that hash=MB asks for, or NULL. The caller frees it. */
bool call_table(const Call *call, Table **table);
