/* What a game gets for nothing. Its Variant starts with VARIANT_DEFAULTS, and any field that it
   names after that replaces the default. Each function is as in Variant. */
#pragma once

#include "stolb/variants/searcher.h"
#include "stolb/variants/variant.h"

/* Positions are BOARD SIDE ROLL TURNS, with the letters of the variant's `pieces`. */
bool default_parse(const char *text, Position *position, Error *error);
LongText default_text(const Position *position);
bool default_looks_like_board(const char *line);
/* The first of those words, into a position that is yet to be settled. */
bool default_parse_board(const char *text, Position *position, Error *error);
bool default_put(Position *position, Square square, const char *tower, Error *error);
bool default_carry(Position *position, Square from, Square to, int count, Error *error);
bool default_transform(Position *position, Symmetry symmetry, Error *error);

Key default_key(const Position *position, Key salt, bool symmetric);
uint64_t default_repetition_key(const Position *position);
bool default_has_moves(const Position *position);
bool default_moves(const Position *position, MoveList *moves, Error *error);
bool default_allows(const Position *position, Move move);
bool default_parse_move(const char *text, const Position *position, Move *move, Error *error);
/* It needs a `make` that calls default_prepare_undo first. */
void default_unmake(Position *position, Step step, const Undo *undo);
void default_prepare_undo(const Position *position, Undo *undo);

extern const Counter DEFAULT_COUNTER;
int default_branches(const Position *position, Branch *branches);

extern const char *const DEFAULT_CASES[];
CaseSet default_cases_possible(const Position *model);
CaseSet default_cases(const Position *position);
void default_sample(const Position *model, Rng *rng, Position *sample);

void default_evaluate(const Position *position, double chances[COLOURS]);
void default_features(const Position *position, Features *features);
extern const Encoder DEFAULT_ENCODER;
extern const Searcher MAX_N;
bool default_proves(Search *search, Move move, int plies);
/* Alpha-beta between two teams without dice, and otherwise max-n. */
const Searcher *default_searcher(const Position *position);
bool default_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error);

#define ON_EVERY_KERNEL(object)                                                                    \
  { [0 ... KERNELS - 1] = &(object) }

#define VARIANT_DEFAULTS                                                                           \
  .parse = default_parse, .text = default_text, .looks_like_board = default_looks_like_board,      \
  .key = default_key, .has_moves = default_has_moves, .put = default_put, .carry = default_carry,  \
  .transform = default_transform, .moves = default_moves, .allows = default_allows,                \
  .parse_move = default_parse_move, .unmake = default_unmake, .bulk_depth = 1,                     \
  .counters = ON_EVERY_KERNEL(DEFAULT_COUNTER), .branches = default_branches,                      \
  .cases = DEFAULT_CASES, .cases_possible = default_cases_possible, .cases_of = default_cases,     \
  .sample = default_sample, .evaluate = default_evaluate, .features = default_features,            \
  .encoders = ON_EVERY_KERNEL(DEFAULT_ENCODER), .searcher = default_searcher, .odds = default_odds
