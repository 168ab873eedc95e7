/* The one interface to a game's rules. tests/unit/test_conformance.c holds every variant to it. */
#pragma once

#include "stolb/base/control.h"
#include "stolb/base/key.h"
#include "stolb/variants/net.h"

typedef struct RuleOption {
  const char *key;
  const char *help;
  size_t offset, size;   /* of its value in Rules */
  const char *values[8]; /* the words it takes, if they can be listed; then NULL */
  int first;             /* then its value is one byte: this plus the word's index */
  const char *form;      /* otherwise what it takes, and how that is read and written */
  bool (*parse)(const char *text, Rules *rules, Error *error);
  LongText (*text)(const Rules *rules);
  /* It is named to an engine only when it is used, so that one which lacks it can play without. */
  bool is_extension;
} RuleOption;

enum { MAX_ENDINGS = 5 };

typedef struct Ending {
  const char *name;
  const char *manner; /* as in "white wins by capture" */
} Ending;

typedef struct Shape {
  int files, ranks;
  Bitboard open; /* on the board, and not a wall */
  Bitboard occupied;
  Bitboard citadel; /* squares to mark, since holding them all wins */
} Shape;

typedef struct Piece {
  uint8_t colour;
  char glyph;   /* on a drawn board */
  char text[4]; /* in a position's text */
} Piece;

/* A tower as it is shown. */
typedef struct Pile {
  int height;
  Piece pieces[MAX_PIECES]; /* bottom first */
} Pile;

/* A board in few bytes, which are equal only for equal boards. */
typedef struct BoardBytes {
  _Alignas(8) unsigned char bytes[64];
} BoardBytes;

typedef enum Symmetry { MIRROR_FILES, MIRROR_RANKS, ROTATE_CLOCKWISE } Symmetry;

enum { NOBODY = -1 };

/* What a step does, judged before it is made. */
typedef struct StepFacts {
  const char *name;  /* what is written in place of its squares, such as "pass"; or NULL */
  const char *piece; /* what it moves as; NULL for a pass, which has no other facts */
  uint8_t from, to, count, height;
  int8_t captured; /* the owner of the other side's tower that it covers, or NOBODY */
  uint8_t taken;   /* where that tower stood, which only en passant makes other than `to` */
  int8_t freed;    /* the other colour that it leaves on top, or NOBODY */
} StepFacts;

/* What is counted of the last moves. A release is a split that leaves another colour on top. */
enum { NODES, CAPTURES, SPLITS, RELEASES, PASSES, ENDINGS, KINDS };

typedef struct Tally {
  uint64_t of[KINDS];
} Tally;

/* Bulk counting: the last moves of a tree are counted without being listed. The position has moves,
   and is changed and put back. The depth is from 1 to the variant's `bulk_depth`. */
typedef struct Counter {
  uint64_t (*count)(Position *position, int depth);
  Tally (*tally)(Position *position, int depth);
} Counter;

/* Sets of indexes into a variant's `cases`. */
typedef uint32_t CaseSet;

enum { MAX_FEATURES = 64 };

typedef struct Features {
  int size;
  const char *names[MAX_FEATURES];
  double of[COLOURS][MAX_FEATURES];
} Features;

/* In lowest terms. It is exact while throws^(depth+1) fits in 128 bits; past that, each turn's
   average is rounded down, by less than 2^-100. */
typedef struct Odds {
  Count numerator, denominator;
  bool exact;
} Odds;

/* Laid out for 80 columns. */
typedef struct HelpPages {
  const char *first_steps, *rules, *notation, *russian;
} HelpPages;

struct Variant {
  const char *name;
  const char *example_move;
  const HelpPages *help;
  bool has_piece_kinds; /* so a piece's colour does not tell all about it */
  bool score_decides;   /* a game that is stopped, by a clock or a cut; otherwise that is shared */
  bool numbers_pairs;   /* a game is numbered as in chess, a move of each side at a time */
  /* Each list ends with a row of zeros. The first option is `start`, and the first preset the
     game's default. A released preset never changes. Ending 0 is "none". */
  const RuleOption *options;
  const char *const *presets;
  const Ending *endings;
  Rules (*preset)(int index);

  /* Positions. The first two get one that has its rules, and is otherwise zero. */
  void (*start)(Position *position);
  bool (*parse)(const char *text, Position *position, Error *error);
  LongText (*text)(const Position *position);
  /* Whether a line starts the way one of this game's boards does, be it a broken one. */
  bool (*looks_like_board)(const char *line);
  Shape (*shape)(const Position *position);
  Pile (*pile)(const Position *position, Square square);
  BoardBytes (*pack)(const Position *position);
  /* Covers the board, the side, the roll, and the counter if a limit makes it matter. If
     `symmetric`, mirror images with the same game tree share a key: in a game, all or none do. */
  Key (*key)(const Position *position, Key salt, bool symmetric);
  int (*score)(const Position *position, Colour colour); /* never negative */
  Outcome (*outcome)(const Position *position);
  bool (*has_moves)(const Position *position);
  /* NULL unless a third repetition shares the game, which is then the last ending. The key covers
     all but the counter. */
  uint64_t (*repetition_key)(const Position *position);

  /* Editing. After any of it, or a change of rules or turn, the position must be settled. */
  bool (*put)(Position *position, Square square, const char *tower, Error *error); /* "." empties */
  bool (*clear)(Position *position, int files, int ranks, Error *error);
  void (*carry)(Position *position, Square from, Square to, int count);
  /* Takes `count` pieces out of a tower, from under its top `above`. */
  void (*remove)(Position *position, Square square, int above, int count);
  bool (*transform)(Position *position, Symmetry symmetry, Error *error);
  /* Validates the position, and derives what follows from its board. */
  bool (*settle)(Position *position, Error *error);
  /* NULL unless edits can leave a position illegal. It then has no moves, and this says why. */
  bool (*check)(const Position *position, Error *error);

  /* Moves. All but `allows` and `parse_move` need a position that has moves. */
  /* Lists the distinct steps other than a pass, and counts them. Their order defines shards. */
  int (*steps)(const Position *position, Step steps[MAX_STEPS]);
  /* Adds the legal moves to the list, in the byte order of their texts. */
  bool (*moves)(const Position *position, MoveList *moves, Error *error);
  bool (*allows)(const Position *position, Move move);
  /* Finds the one legal move that a text means, or says why there is none. */
  bool (*parse_move)(const char *text, const Position *position, Move *move, Error *error);
  StepFacts (*facts)(const Position *position, Step step);
  /* `left` is what remains of the roll; 0 ends the turn. */
  void (*make)(Position *position, Step step, Roll left, Undo *undo);
  void (*unmake)(Position *position, Step step, const Undo *undo);

  /* Counting. */
  int bulk_depth;
  const Counter *counters[KERNELS];
  /* How many branches stand one or two moves below a position that has moves. */
  uint64_t (*count_branches)(Position *position, int depth, const Counter *counter);

  /* Testing other generators. A case is something that a position exercises in one. The list ends
     with "finished", and then NULL. A sample has the model's rules, shape and players. */
  const char *const *cases;
  CaseSet (*cases_possible)(const Position *model);
  CaseSet (*cases_of)(const Position *position);
  void (*sample)(const Position *model, Rng *rng, Position *sample);

  /* Judging. The chances add up to 1, unless the board is empty; a shared win is split evenly. */
  void (*evaluate)(const Position *position, double chances[COLOURS]);
  void (*features)(const Position *position, Features *features);
  const Encoder *encoders[KERNELS];
  /* The built-in net that serves the position; or NULL. */
  const char *(*net_name)(const Position *position);
  /* NULL unless the search asks the evaluation only about quiet positions. */
  bool (*is_quiet)(const Position *position, Step best);
  const struct Searcher *searcher;
  /* That `side` wins alone within `depth` moves, if it plays best and the others
     resist together. */
  bool (*odds)(const Position *position, Colour side, int depth, const Control *control, Odds *odds,
               Error *error);
};

/* Ends with NULL. The first is the default. */
extern const Variant *const VARIANTS[];

static inline const Variant *variant_of(const Position *position) {
  return position->rules.variant;
}
