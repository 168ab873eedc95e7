/* A game that is written in Lua, as stolb-games(7) describes it.

   The Lua that defines a game never runs its rules. Each thread borrows a referee, which is a Lua
   state that has run the same source again, so no two threads share a state, and no script can
   reach one. A referee shows its rules one position at a time, in tables that they can only read.

   The functions of a Variant cannot fail. So a faulty rule raises the library's alarm, and until
   that is lowered no rule runs, and every move is a pass. */
#pragma once

#include <lauxlib.h>
#include <signal.h>

#include "lua/refusal.h"
#include "lua/variant/board.h"
#include "lua/variant/routes.h"
#include "stolb/variants/rules.h"

enum { COMMON_OPTIONS = 5, MOST_OWN_OPTIONS = 12 };

/* In the order of definition.lua. */
typedef enum Rule {
  RULE_MOVES,
  RULE_PLAY,
  RULE_RESULT,
  RULE_SCORE,
  RULE_EVALUATE,
  RULE_CHECK,
  RULES
} Rule;
typedef enum Stuck { STUCK_PASSES, STUCK_LOSES, STUCK_SHARES } Stuck;

typedef struct Options {
  const Board *start; /* one of the game's `starts`, so that equal rules have equal bytes */
  uint8_t own[MOST_OWN_OPTIONS];
} Options;

static inline Options *options_of(const Rules *rules) { return (Options *)rules->options; }

typedef struct Referee Referee;

typedef struct LuaGame {
  Variant variant;
  Referee *first; /* which holds its texts, and is never lent */
  const char *presets[2];
  RuleOption options[COMMON_OPTIONS + MOST_OWN_OPTIONS + 1];
  Ending endings[MAX_ENDINGS + 1];
  Piece pieces[MOST_KINDS * COLOURS + 1];
  const char *kinds[MOST_KINDS];
  uint8_t promotions[MOST_KINDS]; /* what each kind becomes on its far rank */
  HelpPages help;
  MoveText example;
  Rules usual;
  Stuck stuck;
  int own_endings; /* then come `stuck`, unless that is a pass, and `limit` */
  bool has_rule[RULES];
  Buffer sources; /* the files that it is made of, as sandbox.lua packs them */
  const volatile sig_atomic_t *interrupted; /* may be NULL */
  Routes routes;
  pthread_mutex_t lock; /* for the next two */
  LIST(Board *) starts;
  Referee *idle;
  struct LuaGame *next; /* in its library */
} LuaGame;

static inline LuaGame *game_of(const Position *position) { return (LuaGame *)variant_of(position); }

/* The places on a referee's stack, which stay while it lives. */
enum {
  AT_HANDLER = 1,
  AT_GAME,
  AT_POSITION,
  AT_FIELDS,
  AT_OWNER,
  AT_KIND,
  AT_HEIGHT,
  AT_NAMES,
  AT_ADD,
  AT_RULES
};

struct Referee {
  LuaGame *game;
  lua_State *L;
  size_t bytes; /* that Lua has taken */
  uint64_t calls;
  Rule rule; /* that is running */
  Position shown;
  Board drawn; /* what the tables show of a board */
  /* What the rules have said about the position that is shown. */
  bool knows_outcome, knows_steps;
  Outcome outcome;
  Face face;
  int step_total, first_of_face;
  Step steps[MAX_STEPS];
  bool plays_again;
  Referee *next;
};

static inline Referee *referee_of(lua_State *L) { return *(Referee **)lua_getextraspace(L); }

/* definition.c */
/* Runs the file up to where it defines the game of that name. `path` is as package.path. */
LuaGame *lua_game_new(const char *file, const char *name, const char *path, Alarm *alarm,
                      const volatile sig_atomic_t *interrupted, Error *error);
void lua_game_free(LuaGame *game);

/* variant.c */
extern const Variant LUA_VARIANT;
bool lua_game_parse_start(const char *text, Rules *rules, Error *error);
/* What a move does to the board, unless the game has a rule `play`. */
void play_by_default(Position *position, const Route *route);

/* referee.c */
/* A state that has run the game's sources; or if it has none yet, the file. */
Referee *referee_new(LuaGame *game, const char *file, const char *name, const char *path,
                     Error *error);
/* This thread's. NULL if the alarm is raised. */
Referee *referee_for(LuaGame *game);
/* A rule that has failed may have left its own tables in any state. */
void referee_dismiss(void);
void referees_close(LuaGame *game);
/* As lua_pcall, but it can be interrupted, and takes the message off the stack. */
bool referee_call(Referee *referee, int arguments, int results, Error *error);

/* view.c */
void view_open(lua_State *L);
/* Brings the tables up to date. */
void view_position(Referee *referee, const Position *position);
void push_square(lua_State *L, Square square);

/* rules.c. After a fault these give no steps, no ending, no change, 0, even chances and true. */
int rule_steps(const Position *position, const Step **steps);
Outcome rule_result(const Position *position);
/* Returns whether the side moves again. */
bool rule_play(Position *position, Move move);
int rule_score(const Position *position, Colour colour);
void rule_evaluate(const Position *position, double chances[COLOURS]);
bool rule_check(const Position *position, Error *error);
