/* The session: the game being looked at, what can be undone, and the settings of a run. */
#pragma once

#include <jansson.h>

#include "io/reader.h"
#include "stolb/agent.h"
#include "stolb/game.h"
#include "stolb/kernel.h"
#include "stolb/machine.h"
#include "stolb/notation.h"

enum { MAX_UNDO = 10000 };

/* Who plays whom at the prompt. */
typedef struct Versus {
  bool on;
  bool paused; /* by going elsewhere in the game */
  ColourSet machines;
  Agent agents[COLOURS];
  double deadline; /* by clock_seconds; 0 for no clock */
} Versus;

/* Everything that `undo` brings back. It holds a reference to its game. */
typedef struct State {
  Game *game;
  Version *version; /* in a snapshot */
  NodeId node;
  NodeId tip;          /* the furthest node visited on this line, towards which `forward` goes */
  Roll roll;           /* thrown at the node, and not yet played */
  uint8_t wanted_side; /* edits remember it even while it owns no tower */
  Rng dice;
  Versus versus;
} State;

typedef struct Command Command;

typedef struct Session Session;

/* Filled in by the Lua layer, if there is one. */
typedef struct Scripting {
  struct Binding *binding;
  struct Binding *(*start)(void *host, Error *error);
  void *host;
  char *const *main_arguments; /* of the script named on the command line */
  bool (*run_file)(Session *session, const char *name, const char *encoding, int count,
                   char *const *arguments, Error *error);
} Scripting;

struct Session {
  State now;
  Position position;     /* at the node, with the roll */
  unsigned long changes; /* rises with each change to the game */
  struct {
    State *items; /* a ring of the states before each change, with the undone ones after them */
    size_t size, capacity, first, done;
  } past;
  struct {
    const Command **items;
    size_t size, capacity;
  } commands;
  Presets presets;
  Plugin *plugins;
  Control control;
  Notices notices;
  uint64_t seed;
  unsigned long seedings; /* rises whenever the seed is set */
  bool seed_drawn;        /* and not given */
  int nesting;            /* of commands inside commands */
  int enclosed;           /* inside so many commands that undo as one step */
  int frozen;             /* inside so many callbacks that must leave the game alone */
  bool too_deep;          /* the last command was refused for its nesting */
  bool quitting;
  bool prints_json; /* so stray prints must stay off standard output */
  bool rescues;     /* a prompt will follow, after which an unsaved game is kept */
  uint64_t saved;   /* if so, the fingerprint of the game last loaded or saved */
  Scripting scripting;
};

static inline Audience session_audience(const Session *session) {
  return (Audience){session->notices, &session->control};
}

/* Close the session even if this fails. */
bool session_open(Session *session, Error *error);
void session_close(Session *session);
void session_seed(Session *session, uint64_t seed);
const Command *session_find_command(const Session *session, const char *name);
/* The row must outlive the session. It replaces any of the same name. */
bool session_add_command(Session *session, const Command *command, Error *error);
bool session_add_preset(Session *session, const char *name, const char *rules, Error *error);
/* Lower-case letters, digits, _ and -, starting with a letter. */
bool check_new_name(const char *name, const char *what, Error *error);

/* Call this before changing the game's notes or the state by hand. */
bool session_note_change(Session *session, Error *error);
/* These change the game. */
bool session_begin(Session *session, const Position *start, Error *error);
/* The same, but `save` still knows the entry that the game was loaded from. */
bool session_edit(Session *session, const Position *start, Error *error);
bool session_set_rules(Session *session, const char *text, Error *error);
bool session_set_position(Session *session, const char *text, Error *error);
bool session_load(Session *session, Game *game, NodeId node, Error *error);
bool session_go(Session *session, NodeId node, Error *error);
bool session_play(Session *session, Move move, Error *error);
/* Sets or takes back a whole throw at the start of a turn. */
bool session_roll(Session *session, Roll roll, Error *error);

Outcome session_outcome(const Session *session);

/* A copy of the state, to be restored, settled or dropped: each of those consumes it. */
State session_snapshot(Session *session);
void session_restore(Session *session, State state);
/* Ends a change: keeps it as an undoable step if it succeeded, and takes it back if not. */
bool session_settle(Session *session, State before, bool succeeded, Error *error);
void state_drop(State state);
/* Goes to a node of another game as one undoable step, outside any command. */
bool session_replace(Session *session, Game *game, NodeId node, Error *error);
/* Undoes so many changes, or redoes them if `steps` is positive. */
bool session_travel(Session *session, long steps, Error *error);
void session_forget(Session *session);
