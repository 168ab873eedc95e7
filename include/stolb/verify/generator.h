/* Another move generator: an engine, or a command that is run as the perftree debugger runs one. */
#pragma once

#include "stolb/play/engine.h"

typedef struct Generator {
  const char *name; /* the engine's with its options, or else the command */
  Engine *engine;   /* may be NULL */
  double timeout;
  const Control *control;
} Generator;

static inline Notation generator_notation(const Generator *generator) {
  return generator->engine ? engine_settings(generator->engine)->notation : NOTATION_STOLB;
}

typedef struct AnswerLine {
  MoveText move; /* in stolb's spelling if it is legal */
  Count count;
} AnswerLine;

typedef struct Answer {
  AnswerLine *items; /* in byte order */
  size_t size, capacity;
  Count total;
} Answer;

/* The most moves that a question may have. */
enum { LONGEST_DIG = 40 };

Position position_after(Position position, MoveSpan moves);

/* Asks for a divide of the position after the moves. The caller frees `answer->items`. */
bool generator_ask(const Generator *generator, const Position *position, MoveSpan moves, int depth,
                   Answer *answer, Error *error);
/* Whether it can be asked for its board. */
bool generator_shows_board(const Generator *generator, const Position *position, bool *shows,
                           Error *error);
/* What it says the position is after the moves. */
bool generator_ask_board(const Generator *generator, const Position *position, MoveSpan moves,
                         LongText *board, Error *error);
/* Reads what one printed about this position, and changes it. A zero byte follows its `size`. */
bool answer_parse(char *output, size_t size, Notation notation, const Position *position,
                  Answer *answer, Error *error);
