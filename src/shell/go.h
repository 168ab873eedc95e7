/* What stolb, as an engine, does about one `go`: its limits, its search and its `info` lines. */
#pragma once

#include <stdatomic.h>

#include "session/session.h"
#include "stolb/play/chess.h"

/* The options of the protocol that the session does not hold. */
typedef struct ServerOptions {
  Notation notation;
  uint64_t lines, table_megabytes;
  bool names_reply; /* after its move, for the other side to have it ponder on */
} ServerOptions;

typedef struct GoCommand {
  Session *session;
  ServerOptions options;
  Position position; /* rolled */
  Rng rng;
  MoveList moves; /* to choose among */
  Budget budget;
  bool proves, ponders;
  double started;
  uint64_t nodes_shown;
  const Control *control; /* of the thread that runs it */
  /* The reading thread changes these two. */
  atomic_bool is_infinite; /* there is no answer until `stop` or `ponderhit` */
  _Atomic double deadline; /* by clock_seconds */
} GoCommand;

/* Cuts the next word off a line. At the end, that is empty. */
char *next_word(char **line);

/* Reads the words after `go`. The caller sets the first two fields, and frees the moves. */
bool go_parse(GoCommand *go, char *words, Error *error);
/* Searches, and prints all the answer. The control's threads are not those of the search. */
bool go_run(GoCommand *go, const Control *control, Error *error);
/* Another thread may call these meanwhile. */
void go_stop(GoCommand *go);
void go_ponder_hit(GoCommand *go);
