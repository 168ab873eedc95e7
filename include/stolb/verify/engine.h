/* Another move generator, run as the perftree debugger runs one. */
#pragma once

#include "stolb/base/control.h"
#include "stolb/variants/values.h"

typedef struct Engine {
  const char *command;
  char *buffer, **arguments; /* its words, with room for those of a question */
  int word_count;
  double timeout;
  const Control *control;
} Engine;

typedef struct AnswerLine {
  ShortText move; /* in stolb's spelling if it is legal */
  Count count;
} AnswerLine;

typedef struct Answer {
  AnswerLine *items; /* in byte order */
  size_t size, capacity;
  Count total;
} Answer;

/* `command` is split into words, and must outlive the engine. Close the engine even if this fails.
 */
bool engine_open(Engine *engine, const char *command, Error *error);
void engine_close(Engine *engine);
/* Asks for a divide of the position, or of the one after `move` if that is not NULL. The caller
   frees `answer->items`. */
bool engine_ask(const Engine *engine, const Position *position, const Move *move, int depth,
                Answer *answer, Error *error);
/* Reads what an engine printed about this position. */
bool answer_parse(const char *output, size_t size, const Position *position, Answer *answer,
                  Error *error);
