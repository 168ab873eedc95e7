/* Kremlin checkers: its options, its positions, and making moves in them.
   The side to move owns a tower, unless nobody does, and `players` is as board_players gives it. */
#pragma once

#include "stolb/variants/move.h"
#include "variants/kremlin/board.h"

typedef enum Scoring { SCORE_FREE, SCORE_HELD, SCORE_TOWERS } Scoring;

typedef struct Options {
  PackedBoard start;
  uint8_t pawn_any, split, stack, citadel;
  uint8_t score; /* a Scoring */
  uint8_t must_capture;
} Options;

enum { ENDING_NONE, ENDING_CAPTURE, ENDING_CITADEL, ENDING_LIMIT };

/* As with strchr, the result may be changed only if the argument may. */
static inline Options *options_of(const Rules *rules) { return (Options *)rules->options; }
static inline Board *board_of(const Position *position) { return (Board *)position->board; }

extern const RuleOption KREMLIN_OPTIONS[];
extern const char *const KREMLIN_PRESETS[];
extern const char *const KREMLIN_CASES[];
extern const HelpPages KREMLIN_HELP;

/* These are as in Variant. */
Rules kremlin_preset(const Variant *variant, int index);
const char *kremlin_net_name(const Position *position);
int kremlin_score(const Position *position, Colour colour);
Key kremlin_key(const Position *position, Key salt, bool symmetric);
void kremlin_sample(const Position *model, Rng *rng, Position *sample);
CaseSet kremlin_cases_possible(const Position *model);
CaseSet kremlin_cases(const Position *position);

/* As position_faces, but blank dice (branch.h) are not thrown. */
static inline FaceSet kremlin_faces(const Position *position) {
  const FaceSet all = (1U << FACES) - 1, thrown = roll_faces(position->turn.roll) & all;
  return thrown ? thrown : dice_faces(&position->rules.dice) & all;
}

/* The first seat after `colour` that owns a tower; `colour` itself if there is no other. */
static inline int next_side(const Position *position, Colour colour) {
  for (int i = 1; i < COLOURS; i++)
    if (board_of(position)->owned[(colour + i) % COLOURS]) return (colour + i) % COLOURS;
  return colour;
}

static inline int kremlin_ending(const Position *position) {
  const Board *board = board_of(position);
  if (board->owned[position->turn.side] == board_occupied(board) && bits_several(position->players))
    return ENDING_CAPTURE;
  if (options_of(&position->rules)->citadel)
    for (Colour colour = 0; colour < COLOURS; colour++)
      if ((board->owned[colour] & board->centre) == board->centre) return ENDING_CITADEL;
  return position_at_limit(position, 0) && position->players ? ENDING_LIMIT : ENDING_NONE;
}

static inline bool kremlin_has_moves(const Position *position) {
  return position->players && kremlin_ending(position) == ENDING_NONE;
}

/* Makes a step after which `left` is still to play. Returns what kremlin_unmake needs. */
static inline Turn kremlin_make(Position *position, Step step, Roll left) {
  Turn before = position->turn;
  if (!step_is_pass(step)) board_carry(board_of(position), step.from, step.to, step.count);
  if (left && kremlin_ending(position) == ENDING_NONE)
    position->turn.roll = left;
  else
    position->turn = turn_after(before, next_side(position, before.side));
  return before;
}

static inline void kremlin_unmake(Position *position, Step step, Turn before) {
  if (!step_is_pass(step)) board_carry(board_of(position), step.to, step.from, step.count);
  position->turn = before;
}
