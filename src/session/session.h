/* The session: the game being looked at, what can be undone, and the settings of a run. */
#pragma once

#include <jansson.h>

#include "output/diagram.h"
#include "session/state.h"
#include "stolb/io/saver.h"
#include "stolb/play/perfect.h"
#include "stolb/variants/rules.h"

enum { MAX_NESTING = 50 };

/* What running code may do to the game. Each allows less than the one before. */
typedef enum Access {
  ACCESS_BATCH,   /* each change is a step for `undo` */
  ACCESS_COMMAND, /* its changes are parts of one such step */
  ACCESS_AGENT,   /* it may only look */
} Access;

/* One level of what is running: a command, a game that is borrowed, an agent written in Lua. */
typedef struct Frame {
  struct Frame *outer;
  Access access;
  int depth;       /* the commands that it is inside */
  bool quit;       /* was asked for, here or further in */
  bool for_people; /* its results are only shown as text */
} Frame;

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
  /* Finds the first node, from `*node` down its line, for which an expression in `p` and `game` is
     true. With no game, it only checks the expression. */
  bool (*find_node)(Session *session, const char *expression, Game *game, NodeId *node, bool *found,
                    Error *error);
} Scripting;

/* A file that this run has written to. */
typedef struct SavedFile {
  struct SavedFile *next;
  uint64_t key;
  Written written;
  uint64_t game;      /* that was saved to it last; or 0 */
  unsigned long part; /* in which `each` saved a picture to it */
  char name[];
} SavedFile;

/* The lines that `analyse`, `hint` or `mate` last gave, for `follow`. */
typedef struct Suggestions {
  Position position; /* that they start from */
  uint32_t ply;
  ExpectedLine *items;
  size_t size, capacity;
} Suggestions;

struct Session {
  State now;
  Position position;     /* at the node, with the roll */
  unsigned long changes; /* rises with each change to the game */
  UndoStack undo;
  Frame *frame, outermost;
  LIST(const Command *) commands;
  const Command *const *families; /* the built-in ones */
  Presets presets;
  Roster roster; /* its last plugin is that of `perfect` */
  Perfect perfect;
  SearchMemory memory;
  Suggestions suggestions;
  LIST(struct Question *) quizzes; /* all that were set, since `undo` can go back to any */
  Control control;
  Alarm alarm; /* of its games in Lua */
  Notices notices;
  Colour seat; /* from which the board is seen */
  uint64_t seed;
  unsigned long seedings; /* rises whenever the seed is set */
  bool seed_drawn;        /* and not given */
  bool prints_json;       /* so stray prints must stay off standard output */
  const char *encoding;   /* of the files that name none; may be NULL */
  SavedFile *files;
  unsigned long part; /* rises with each entry that `each` runs on, and is 0 outside it */
  json_t *safe_games; /* if a prompt will follow: by game, the fingerprint of what a file holds */
  Scripting scripting;
};

static inline Audience session_audience(const Session *session) {
  return (Audience){session->notices, &session->control};
}

/* As reader_open, with the session's encoding as the default. */
static inline bool session_open_reader(const Session *session, Reader *reader, const char *name,
                                       const char *encoding, Error *error) {
  return reader_open(reader, name, encoding ? encoding : session->encoding,
                     session_audience(session), error);
}

/* A search builds on the earlier ones only if time makes it unrepeatable anyway. */
static inline SearchMemory *session_memory(Session *session, Budget budget) {
  return budget.seconds > 0 ? &session->memory : NULL;
}

/* The positions before the current one. The caller frees `history->items`. */
static inline bool session_history(const Session *session, History *history, Error *error) {
  return game_history(session->now.game, session->now.node, history, error);
}

/* Each family of commands ends with a row that has no name, and the list with NULL. The session
   must not move afterwards. Close it even if this fails. */
bool session_open(Session *session, const Command *const *families, Error *error);
void session_close(Session *session);
void session_seed(Session *session, uint64_t seed);
/* What a user defines hides a built-in of that name, but only in what the user types. */
const Command *session_find_command(const Session *session, const char *name);
const Command *session_built_in(const Session *session, const char *name);
/* The row must outlive the session. It replaces any of the same name. */
bool session_add_command(Session *session, const Command *command, Error *error);
bool session_add_preset(Session *session, const char *name, const Rules *rules, Error *error);
/* Lower-case letters, digits, _ and -, starting with a letter. */
bool check_new_name(const char *name, const char *what, Error *error);

/* The frame lasts until session_leave. It may do no more than the one outside it. */
void session_enter(Session *session, Frame *frame, Access access);
void session_leave(Session *session);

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

Verdict session_verdict(const Session *session);
/* What the game went on to throw here, if the dice are not thrown now; or 0. */
Roll session_recorded_roll(const Session *session);
/* The game as it stands, with its last move. */
Diagram session_diagram(const Session *session);
LongText session_summary(const Session *session);
/* Whether no move may be made: the board says so, or the running `versus` has ended here. */
bool session_is_over(const Session *session);

/* Ends a change: keeps it as an undoable step if it succeeded, and takes it back if not. It takes
   over the snapshot. */
bool session_settle(Session *session, State before, bool succeeded, Error *error);
/* Goes to a node of another game as one undoable step, outside any command. */
bool session_replace(Session *session, Game *game, NodeId node, Error *error);
/* Undoes so many changes, or redoes them if `steps` is positive. */
bool session_travel(Session *session, long steps, Error *error);
