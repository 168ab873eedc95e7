/* One running engine, and the lines to and from it. */
#pragma once

#include "stolb/io/program.h"
#include "stolb/play/engine.h"

struct EngineProcess {
  const Engine *engine;
  Subprocess *child; /* NULL unless it runs, and has been greeted */
  unsigned number;   /* in the log */
  bool shows_board;  /* it answers `d` */
  Rules rules;       /* that it was told */
  bool in_game;      /* it has had ucinewgame since this game began */
  bool warns;        /* the thread that asks it may give notices */
  FILE *out;         /* writes the next message */
  Buffer message;
  EngineProcess *next;
};

/* Starts the process, and greets it. Its options are then the start of the next message. */
bool process_start(EngineProcess *process, EngineQuestion question, Error *error);
/* Sends the message, which must hold one `isready`, and waits for the answer to that. */
bool process_send(EngineProcess *process, Deadline deadline, Error *error);
bool process_read_line(EngineProcess *process, char **line, Deadline deadline, Error *error);
/* Passes over lines until one starts with the word, and gives the rest of that. */
bool process_await(EngineProcess *process, const char *word, Deadline deadline, char **rest,
                   Error *error);
/* A process that failed, or was interrupted, may still answer. So it is not asked again. */
bool kill_unless(bool answered, EngineProcess *process);
/* What follows the line's first word, if that is this one; or else NULL. */
char *after_word(char *line, const char *word);
