/* A game's result: the one place that reads what the board and the record say of it. */
#pragma once

#include "stolb/record/game.h"

typedef struct Verdict {
  bool over;
  bool on_board; /* and not only in the record, which stops nobody from playing on */
  ColourSet winners;
  const char *reason; /* NULL unless it is over */
  /* What the record gives for the tags, if anything. They hold until the game next changes. */
  const char *given_result, *given_termination;
} Verdict;

/* The reasons that stolb itself records. */
#define REASON_TIME "time"
#define REASON_CUT "cut"
#define REASON_RESIGNATION "resignation"
#define REASON_REPETITION "repetition"
#define REASON_FORFEIT "forfeit"

static inline ColourSet winners_by_forfeit(ColourSet players, ColourSet losers) {
  return players & ~losers ? players & ~losers : players;
}

/* What the board alone says. */
Verdict position_verdict(const Position *position);
/* `position` is the node's. */
Verdict game_verdict(const Game *game, NodeId id, const Position *position);
/* Ends the game at the last node of a line, and makes that the main line. */
bool game_conclude(Game *game, NodeId id, const char *reason, ColourSet winners, Error *error);

/* The winners' letters, or * if the record names none. */
ShortText verdict_letters(Verdict verdict);
/* "black to move", or "white wins by resignation". It may quote a user's text. */
LongText verdict_summary(Verdict verdict, const Position *position);
/* The reason if it is one of stolb's, and otherwise "recorded". */
const char *verdict_label(Verdict verdict);
