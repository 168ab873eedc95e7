/* What the files of the Lua binding share.

   Lua errors unwind with longjmp. So whatever C allocates belongs to a userdata before any Lua
   function is called, and C calls back into Lua only under lua_pcall. */
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <signal.h>

#include "lua/refusal.h"
#include "session/command.h"

typedef struct Binding {
  Session *session;         /* NULL once the state is closing */
  Session own;              /* the module's; the shell brings one */
  lua_State *caller;        /* the thread that called into stolb last, on which callbacks run */
  luaL_Stream *output;      /* io.stdout, in the shell */
  unsigned long seedings;   /* the session's, when Lua last ran */
  Rng rng;                  /* for scripts that give none */
  unsigned long reseedings; /* rises whenever that and math.random are seeded */
  bool too_deep;            /* the error last raised was about nesting */
  int callbacks;            /* how many are running */
  uintptr_t stack_base;     /* where the outermost began */
} Binding;

/* Pushes the table `stolb`. With no session, the binding opens its own. */
Binding *binding_open(lua_State *L, Session *session);
/* Also makes this thread the caller. */
Binding *binding_get(lua_State *L);
/* Runs the function under lua_pcall, with `data` as a light userdata on its stack. */
bool binding_call(Binding *binding, lua_CFunction function, void *data, Error *error);
void seed_math_random(lua_State *L, uint64_t seed);
/* After a command that a script ran, given the binding's `rng` and `reseedings` from before it. */
void resume_random_numbers(lua_State *L, Rng rng, unsigned long reseedings);
/* Raises the error as a message, after the script's place. */
_Noreturn void raise_error(lua_State *L, const Error *error);

/* For `ENSURE(L, parse(text, &error))`, where it provides the `error`. */
#define ENSURE(L, succeeded)                                                                       \
  do {                                                                                             \
    Error error;                                                                                   \
    if (!(succeeded)) raise_error(L, &error);                                                      \
  } while (0)

/* A string with no zero byte inside, which C would take for its end. */
const char *check_text(lua_State *L, int index);
const char *optional_text(lua_State *L, int index);
/* A table with no key but these, which end with NULL. */
void check_options(lua_State *L, int index, const char *const *names);
void set_text_field(lua_State *L, const char *key, const char *text);
/* Makes a metatable that scripts cannot reach. `index` gets `methods` as its upvalue; if it is
   NULL, there are only the methods. */
void define_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                 const luaL_Reg *methods, lua_CFunction index);

/* A pointer that Lua's collector releases, unless box_empty does first. */
typedef struct Box {
  void *pointer;
  void (*release)(void *pointer);
} Box;

Box *push_box(lua_State *L, void (*release)(void *pointer));
void box_empty(Box *box);

/* json.c */
void push_json(lua_State *L, const json_t *value);
/* As in JSON: an integer, or from 2^53 up a string. */
void push_count(lua_State *L, Count count);
/* Takes over the value, and returns 1. */
int push_new_json(lua_State *L, json_t *value);
void release_json(void *value);
/* Adds the Lua value to a list, or to an object under the key. */
void store_json(lua_State *L, int index, json_t *parent, const char *key);
/* Adds a table's fields to an object, in the order of their names. */
void store_fields(lua_State *L, int index, json_t *object);

/* position.c, move.c, rules.c, rng.c, game.c, files.c */
void open_position(lua_State *L);
Position *push_position(lua_State *L, const Position *position);
Position *push_position_with(lua_State *L, const Position *position, int user_values);
const Position *check_position(lua_State *L, int index);
const Position *test_position(lua_State *L, int index);
/* nil unless the game is over. */
void push_verdict(lua_State *L, Verdict verdict);
/* Its methods in analysis.c, run.c and files.c. */
int position_perft_method(lua_State *L);
int position_choose_method(lua_State *L);
int position_evaluate_method(lua_State *L);
int position_features_method(lua_State *L);
int position_run_method(lua_State *L);
int position_draw_method(lua_State *L);
int position_save_method(lua_State *L);

void open_move(lua_State *L);
void push_move(lua_State *L, const Position *position, Move move);
/* A move value or a text. It must be legal in the position. */
bool read_move(lua_State *L, int index, const Position *position, Move *move, Error *error);

void open_rules(lua_State *L);
void push_rules(lua_State *L, const Rules *rules);
/* nil, a text or a table, on top of the shell's rules. */
Rules check_rules(lua_State *L, int index);

void open_rng(lua_State *L);
Rng *push_rng(lua_State *L, Rng rng);
/* For nil, the binding's own. */
Rng *optional_rng(lua_State *L, int index);

void open_game(lua_State *L);
/* Pushes the start of the game in the box, which it empties, and returns 1. */
int push_game(lua_State *L, Box *box);
void release_game(void *game);
/* Calls the function at `index` with the position and the place, at the node and then down its
   line, until it gives true. */
bool find_place(lua_State *L, int index, Game *game, NodeId *node);
/* Tells the collector of memory that a userdata holds outside Lua. */
void charge_collector(lua_State *L, size_t bytes);
void open_files(lua_State *L);
/* The body of a `save(name, options)` method. */
int save_as(lua_State *L, const Game *game, NodeId node, const Position *position);

/* run.c, command.c, plugin.c, variant/library.c */
void open_run(lua_State *L);
/* Runs the command at `index`, on the shell's game if `game` is NULL, and returns its results. */
int run_command(lua_State *L, int index, Game *game, NodeId node);
void open_command(lua_State *L);
void open_plugin(lua_State *L);
void open_variant(lua_State *L);
/* Lets the session know games in Lua. Ctrl-C sets the flag, which may be NULL. */
bool library_attach(Session *session, const volatile sig_atomic_t *interrupted, Error *error);
void free_plugins(Session *session);
/* As binding_call, for code that may only look at the shell's game, and not print among JSON. */
bool call_as_agent(Binding *binding, lua_CFunction function, void *data, Error *error);

/* Runs the function as binding_call does. If the call's sink wants nothing on standard output but
   results, what the function prints goes into the result's `output`. */
bool call_lua(Call *call, Binding *binding, lua_CFunction function);
