/* Commands. Data goes one way: line, command, result, renderer. A command fills one JSON object and
   never prints; its sink turns that into text, a JSON line or a Lua table. */
#pragma once

#include "session/session.h"
#include "stolb/base/words.h"

enum { MAX_OPTIONS = 16, MANY = 1 << 30 };

typedef struct Sink Sink;

typedef struct Option {
  const char *key, *value;
} Option;

/* A list of the result that is too long to keep as JSON. Its rows are made from the exhibit. */
typedef struct LongList {
  const char *key; /* NULL if the result has none */
  size_t size;
  json_t *(*row)(const void *exhibit, size_t index);
} LongList;

/* One run of a command. */
typedef struct Call {
  Session *session;
  const Command *command;
  Sink *sink;
  const char *rest; /* the line after the command's name, as typed */
  char *buffer;     /* with room for the words of `rest` */
  char **words;     /* those that are not options; ends with NULL */
  int word_count;
  Option options[MAX_OPTIONS];
  int option_count;
  double started; /* by clock_seconds */
  json_t *result;
  bool changed; /* the game */
  bool check_failed;
  bool partial;  /* it was stopped, and the result holds the figures so far */
  void *exhibit; /* values that only the renderer needs, such as a position to draw */
  LongList long_list;
  Error *error;
} Call;

/* Where results go. */
struct Sink {
  bool (*emit)(Sink *self, const Call *call);
  /* Set if a batch should go on after an error. */
  void (*report)(Sink *self, const Error *error);
  /* Set if it can show a result while that changes. If `until_key`, a key then stops the work. A
     NULL call ends the preview, as must happen before anything else is shown. */
  void (*preview)(Sink *self, const Call *call, bool until_key);
  bool structured;       /* it prints JSON or rows, so nothing else may go to standard output */
  bool for_people;       /* it only shows text, so a result's sentences are no data */
  bool takes_long_lists; /* otherwise one is put into the result for it */
  bool built_in;         /* its lines are not the user's, so no command of theirs hides one */
  bool check_failed;
  bool has_error_rows; /* that were not reported */
};

enum {
  RAW_LINE = 1 << 0,   /* it reads `rest` itself */
  FREE_WORDS = 1 << 1, /* a word such as dice=2 is for it to parse, not an option */
  OWN_UNDO = 1 << 2,   /* it is not an undoable step: the commands that it runs are */
  STREAMS = 1 << 3,    /* it emits its own results, or none */
};

struct Command {
  const char *name;
  /* Declares the options, as [key=VALUE], or [key=VALUE]... for one that may repeat. It also tells
     completion what the other words are. */
  const char *usage;
  int fewest_words, most_words;
  bool (*run)(Call *call);
  void (*render)(const View *view, const Call *call); /* NULL prints nothing */
  const char *summary;
  const char *details;  /* may be NULL */
  const char *examples; /* one a line */
  const char *heading;  /* in `help`, if this row begins a group */
  const char *brief;    /* the fields that a table shows, as in rows.h; NULL for all */
  unsigned flags;
  /* For a command that can be sharded: makes the result from the job and its sums. The last `peaks`
     sums combine by taking the largest, the others by adding. */
  bool (*finish)(Call *call, const json_t *job, const json_t *sums);
  int peaks;
};

/* Runs one line. If it fails, the game is as it was, unless the command was a script. */
bool session_run(Session *session, const char *line, Sink *sink, Error *error);
/* Fails if the line starts with no command and no move. */
bool session_check_command(Session *session, const char *line, Error *error);

/* The session as it was before it went to another game. */
typedef struct Loan {
  State before;
  unsigned long changes;
  Frame frame;
} Loan;

/* Goes to a node of another game, where `quit` ends nothing. Give it back even if this fails. */
bool session_borrow(Session *session, Loan *loan, Game *game, NodeId node, Error *error);
void session_give_back(Session *session, Loan *loan);

/* Runs the lines of a text, to its end or until one fails, fails a check or quits. */
bool session_run_text(Session *session, const char *text, Sink *sink, Error *error);
/* A file of Lua or of commands, as its name says. */
bool session_source(Session *session, const char *name, const char *encoding, int count,
                    char *const *arguments, Sink *sink, Error *error);
/* The code, if the line is a `lua` command; otherwise NULL. */
const char *lua_code_of(const char *line);
/* Whether a batch should stop, now that a command has run. */
bool batch_is_over(const Session *session, const Sink *sink);

/* Finds the next key= in a usage. Returns where its value is described, or NULL. */
const char *usage_next_option(const char *usage, ShortText *key);
/* Where the option's value is described in the usage, or NULL if the command has no such option. */
const char *command_option(const Command *command, const char *key);
bool call_add_option(Call *call, const char *key, const char *value);
/* NULL if the option was not given. */
const char *call_option(const Call *call, const char *key);
/* These leave the value alone if the option was not given. */
bool call_number(const Call *call, Range range, uint64_t *number);
bool call_switch(const Call *call, const char *key, bool *on);
bool call_decimal(const Call *call, const char *key, double most, double *number);
bool call_seed(const Call *call, uint64_t *seed);
bool call_time_control(const Call *call, TimeControl *control);
bool call_depth(const Call *call, const char *text, int least, int *depth);
/* The words from `first` on, with spaces between. The caller frees the text. */
char *call_join(const Call *call, int first);
/* The agent that the words from `first` on name; by default a search. */
bool call_agent(const Call *call, int first, Agent *agent);
/* Reads an agent that is to play the position. An engine gets the call's timeout=, and is greeted.
   If none was typed, `usual` names a built-in agent, whatever the user has defined. */
bool call_agent_or(const Call *call, const char *typed, const char *usual, const Position *position,
                   Agent *agent);
/* Zeroed memory for `exhibit`, which lasts as long as the call. NULL after an error. */
void *call_exhibit(Call *call, size_t size);
/* Fails if the game is over, or the board empty. */
bool call_needs_moves(const Call *call);
bool call_needs_player(const Call *call, Colour colour);
/* For a sentence that goes into the result: in the user's language, unless that is data. */
#define call_wording(call, expression) TRANSLATED_IF((call)->sink->for_people, expression)
/* The usage, with its placeholders in the current language. */
LongText usage_text(const Command *command);
void call_fail_usage(const Call *call, const char *complaint);
#define fail_usage(call, complaint) (call_fail_usage(call, complaint), false)
