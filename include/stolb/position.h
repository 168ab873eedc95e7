/* A position: a self-contained value that carries its rules. */
#pragma once

#include "stolb/rules.h"

/* Everything that a move changes besides the board. */
typedef struct Turn {
  uint32_t counter;
  Roll roll;
  uint8_t side; /* owns a tower, unless nobody does */
} Turn;

typedef struct Position {
  Board board;
  Rules rules;
  Turn turn;
  ColourSet players;
} Position;

typedef enum Ending {
  ENDING_NONE,
  ENDING_CAPTURE,
  ENDING_CITADEL,
  ENDING_LIMIT,
  ENDING_TIME
} Ending;

typedef struct Outcome {
  Ending ending;
  ColourSet winners;
} Outcome;

/* Two independent 64-bit hashes. */
typedef struct Key {
  uint64_t low, high;
} Key;

void position_start(Position *position, const Rules *rules);
/* Validates a position whose board, rules or turn was set by hand, and derives the rest. */
bool position_settle(Position *position, Error *error);
/* Sets a roll that the dice could give. If they are thrown already, it must be theirs. */
bool position_throw(Position *position, Roll roll, Error *error);
bool position_equal(const Position *a, const Position *b);
/* Covers the towers, the side, the roll, and the counter if a limit makes it matter. The salt
   brings in whatever else the caller's results depend on. */
Key position_key(const Position *position, Key salt);
/* The same, but mostly equal for mirror images whose game trees are the same. */
Key position_game_key(const Position *position, Key salt);
/* A salt that also covers this number. */
Key key_with(Key salt, uint64_t number);
/* A salt that covers the rules and the board's shape. */
Key position_salt(const Position *position);

/* The rolls that moves may carry here: the one thrown, or else all. Returns how many. */
int position_rolls(const Position *position, Chance rolls[MAX_ROLLS]);
int position_score(const Position *position, int colour);
/* The players with the highest score. */
ColourSet position_leaders(const Position *position);
Outcome position_outcome(const Position *position);

/* The first seat after `colour` that owns a tower; `colour` itself if there is no other. */
static inline int position_next_side(const Position *position, int colour) {
  for (int i = 1; i < COLOURS; i++)
    if (position->board.owned[(colour + i) % COLOURS]) return (colour + i) % COLOURS;
  return colour;
}

static inline bool position_at_limit(const Position *position, uint32_t turns_later) {
  return position->rules.limit && position->turn.counter + turns_later >= position->rules.limit;
}

static inline Ending position_ending(const Position *position) {
  const Board *board = &position->board;
  if (board->owned[position->turn.side] == board_occupied(board) && bits_several(position->players))
    return ENDING_CAPTURE;
  if (position->rules.citadel)
    for (int colour = 0; colour < COLOURS; colour++)
      if ((board->owned[colour] & board->centre) == board->centre) return ENDING_CITADEL;
  return position_at_limit(position, 0) && position->players ? ENDING_LIMIT : ENDING_NONE;
}

/* False for a finished game, and for an empty board. */
static inline bool position_has_moves(const Position *position) {
  return position->players && position_ending(position) == ENDING_NONE;
}

/* The faces that may be played now, or that may come up if the dice are not thrown. */
static inline FaceSet position_faces(const Position *position) {
  FaceSet thrown = roll_faces(position->turn.roll);
  return thrown ? thrown : rules_faces(&position->rules);
}
