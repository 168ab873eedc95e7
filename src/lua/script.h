/* Running Lua for a session: the `lua` command, -e, and script files. */
#pragma once

#include <signal.h>

#include "lua/binding.h"

/* The shell's Lua state, which is made only when it is first needed. */
typedef struct Interpreter {
  Session *session;
  const volatile sig_atomic_t *interrupted;
  lua_State *state;
  lua_State *volatile running; /* the main thread or a coroutine */
} Interpreter;

/* Adds the `lua` command, and lets `source` run Lua. If `binding` is NULL, the session's
   `scripting.start` makes one on demand. */
bool script_attach(Session *session, Binding *binding, Error *error);
bool script_run_text(Session *session, const char *code, Error *error);
/* Whether the line is a `lua` command whose code stops short of its end. */
bool script_is_unfinished(Session *session, const char *line);

bool interpreter_attach(Interpreter *interpreter, Error *error);
/* Makes running Lua code stop. It is safe in a signal handler. */
void interpreter_interrupt(Interpreter *interpreter);
void interpreter_close(Interpreter *interpreter);
