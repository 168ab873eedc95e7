/* Tavreli: its options and positions, and the functions of its Variant. */
#pragma once

#include "stolb/variants/move.h"
#include "variants/tavreli/board.h"

typedef struct Options {
  PackedBoard start;
  uint8_t split, stack, leap;
} Options;

/* The board itself never ends a game by repetition. */
enum { ENDING_NONE, ENDING_MATE, ENDING_STALEMATE, ENDING_LIMIT };

/* As with strchr, the result may be changed only if the argument may. */
static inline Options *options_of(const Rules *rules) { return (Options *)rules->options; }
static inline Board *board_of(const Position *position) { return (Board *)position->board; }

/* The position must be legal. */
static inline bool tavreli_in_check(const Position *position) {
  return board_checkers(board_of(position), position->turn.side);
}

/* A key for transpositions and repetitions. It covers all but the rules and the counter. */
static inline uint64_t tavreli_hash(const Position *position) {
  const Board *board = board_of(position);
  /* Nothing on the third or fourth rank is unmoved, so those bits are free. */
  return board->hash ^ bits_mix(board->unmoved | (uint64_t)board->passed << 16 |
                                (uint64_t)position->turn.side << 24);
}

#define fail_crowded(error) fail(error, ERROR_ILLEGAL, "more than %d pieces", MAX_MEN)

/* Says why a position is illegal. */
bool tavreli_check(const Position *position, Error *error);
/* Whether the side to move would have a move if there were no limit. The position must be legal. */
bool tavreli_can_move(const Position *position);
/* The text is plain. The board gets no castling rights, and may be illegal. */
bool tavreli_board_parse(const char *text, Board *board, Error *error);

extern const RuleOption TAVRELI_OPTIONS[];
extern const char *const TAVRELI_PRESETS[];
extern const char *const TAVRELI_CASES[];
extern const HelpPages TAVRELI_HELP;

/* These are as in Variant. */
Rules tavreli_preset(const Variant *variant, int index);
Pile tavreli_pile(const Position *position, Square square);
LongText tavreli_text(const Position *position);
bool tavreli_parse(const char *text, Position *position, Error *error);
bool tavreli_looks_like_board(const char *line);
bool tavreli_parse_move(const char *text, const Position *position, Move *move, Error *error);
Key tavreli_key(const Position *position, Key salt, bool symmetric);
Outcome tavreli_outcome(const Position *position);
bool tavreli_has_moves(const Position *position);
bool tavreli_put(Position *position, Square square, const char *tower, Error *error);
bool tavreli_clear(Position *position, int files, int ranks, Error *error);
bool tavreli_place(Position *position, Square square, const Pile *pile, Error *error);
bool tavreli_carry(Position *position, Square from, Square to, int count, Error *error);
bool tavreli_transform(Position *position, Symmetry symmetry, Error *error);
bool tavreli_settle(Position *position, Error *error);
int tavreli_steps(const Position *position, Step steps[MAX_STEPS]);
bool tavreli_allows(const Position *position, Move move);
StepFacts tavreli_facts(const Position *position, Move move);
CaseSet tavreli_cases_possible(const Position *model);
CaseSet tavreli_cases(const Position *position);
void tavreli_sample(const Position *model, Rng *rng, Position *sample);
