/* Another move generator: an engine, or a command that is run as the perftree debugger runs one. */
#pragma once

#include "stolb/play/engine.h"

typedef struct Generator {
  const char *name; /* the engine's, or else the command */
  Engine *engine;   /* may be NULL */
  double timeout;
  const Control *control;
} Generator;

typedef struct AnswerLine {
  ShortText move; /* in stolb's spelling if it is legal */
  Count count;
} AnswerLine;

typedef struct Answer {
  AnswerLine *items; /* in byte order */
  size_t size, capacity;
  Count total;
} Answer;

/* Asks for a divide of the position, or of the one after `move` if that is not NULL. The caller
   frees `answer->items`. */
bool generator_ask(const Generator *generator, const Position *position, const Move *move,
                   int depth, Answer *answer, Error *error);
/* Reads what one printed about this position, and changes it. A zero byte follows its `size`. */
bool answer_parse(char *output, size_t size, const Position *position, Answer *answer,
                  Error *error);
