/* The one interface to a game's rules. A game supplies the core. All the rest has a default
   (defaults.h), which a game may replace, mostly for speed. verify/conformance.c tests the whole.
 */
#pragma once

#include "stolb/base/control.h"
#include "stolb/base/key.h"
#include "stolb/variants/net.h"

enum { MAX_OPTION_VALUES = 15 };

typedef struct RuleOption {
  const char *key;
  const char *help;
  size_t offset, size; /* of its value in Rules */
  /* The words that it takes, up to a NULL. Its value is one byte: `first` plus the word's index. */
  const char *values[MAX_OPTION_VALUES + 1];
  int first;
  /* If its values cannot be listed: their form, and how they are read and written. */
  const char *form;
  bool (*parse)(const char *text, Rules *rules, Error *error);
  LongText (*text)(const Rules *rules);
  /* It is named to an engine only when it is used, so that one which lacks it can play without. */
  bool is_extension;
} RuleOption;

enum { MAX_ENDINGS = 9 };

typedef struct Ending {
  const char *name;
  const char *manner; /* as in "white wins by capture" */
} Ending;

typedef struct Piece {
  uint8_t colour;
  uint8_t kind; /* in the game's own numbering */
  bool unmoved;
  char glyph;   /* on a drawn board */
  char text[4]; /* in a position's text */
} Piece;

/* A tower, as every game shows it. */
typedef struct Pile {
  int height;
  Piece pieces[MAX_PIECES]; /* bottom first */
} Pile;

typedef enum Symmetry { MIRROR_FILES, MIRROR_RANKS, ROTATE_CLOCKWISE } Symmetry;

enum { NOBODY = -1, MAX_STOPS = 22 };

/* What a step does, judged before it is made. */
typedef struct StepFacts {
  const char *name;  /* what is written in place of its squares, such as "pass"; or NULL */
  const char *piece; /* what it moves as; NULL for a pass, which has no other facts */
  uint8_t from, to, count, height;
  int8_t captured; /* the owner of the other side's tower that it covers, or NOBODY */
  uint8_t taken;   /* where that tower stood, which after a jump or en passant is not `to` */
  int8_t freed;    /* the other colour that it leaves on top, or NOBODY */
  char choice;     /* a letter that tells it from other steps of the same route; or 0 */
  uint8_t stop_total;
  const uint8_t *stops; /* the squares that it lands on between the first and the last */
} StepFacts;

/* What is counted of the last moves. A release is a split that leaves another colour on top. */
enum { NODES, CAPTURES, SPLITS, RELEASES, PASSES, ENDINGS, KINDS };

typedef struct Tally {
  uint64_t of[KINDS];
} Tally;

/* Bulk counting: the last moves of a tree are counted without being listed. The position has moves,
   and is changed and put back. The depth is 1, 2 or the variant's `bulk_depth`. */
typedef struct Counter {
  uint64_t (*count)(Position *position, int depth);
  Tally (*tally)(Position *position, int depth);
} Counter;

/* Sets of indexes into a variant's `cases`. */
typedef uint32_t CaseSet;

static inline CaseSet case_if(int index, bool holds) { return (CaseSet)holds << index; }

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
  const char *example_moves; /* as in "b1-c3, e3(2)-g5 or 0-0" */
  const HelpPages *help;
  /* Each list ends with a row of zeros. The first option is `start`, and the first preset the
     game's default. A released preset never changes. Ending 0 is "none". */
  const RuleOption *options;
  const char *const *presets;
  const Ending *endings;
  const Piece *pieces; /* a letter each, for the default notation */
  int largest_side, most_pieces;
  ColourSet teammates[COLOURS]; /* who win and lose with each colour */
  bool has_piece_kinds;         /* so a piece's colour does not tell all about it */
  bool score_decides; /* a game that is stopped, by a clock or a cut; otherwise that is shared */
  bool counts_turns;  /* its rules read the turn counter, even with no limit */
  bool numbers_pairs; /* a game is numbered as in chess, a move of each side at a time */
  /* The die shows chess pieces, and only the face that is played matters to a step. Then `steps`
     takes unthrown dice too, and one search of a step serves every roll that allows it. */
  bool shares_steps;
  uint64_t nodes_a_second; /* of a search, roughly, on one thread */

  /* For a game that is read from a file; otherwise zero. */
  const char *file;
  const char *const *kind_names; /* by a piece's `kind` */
  bool is_bundled;
  uint64_t fingerprint; /* of its source */
  Alarm *alarm;         /* which a faulty rule raises. Every move is then a pass. */

  /* The core. After an edit, or a change of rules or turn, a position must be settled. */
  Rules (*preset)(const Variant *variant, int index);
  void (*start)(Position *position); /* it has its rules, and is otherwise zero */
  Shape (*shape)(const Position *position);
  Pile (*pile)(const Position *position, Square square);
  bool (*clear)(Position *position, int files, int ranks, Error *error);
  /* No pile is a wall. */
  bool (*place)(Position *position, Square square, const Pile *pile, Error *error);
  /* Validates the position, and derives what follows from its board. */
  bool (*settle)(Position *position, Error *error);
  /* Lists the distinct steps of the roll, and counts them. With none, the side passes. The position
     has moves. Their order defines shards. */
  int (*steps)(const Position *position, Step steps[MAX_STEPS]);
  StepFacts (*facts)(const Position *position, Move move);
  void (*make)(Position *position, Move move, Undo *undo);
  Outcome (*outcome)(const Position *position);
  int (*score)(const Position *position, Colour colour); /* never negative */

  /* Positions. */
  size_t board_size; /* for `key` and `unmake`: so many bytes are equal only for equal boards */
  bool (*parse)(const char *text, Position *position, Error *error); /* as for `start` */
  LongText (*text)(const Position *position);
  /* Whether a line starts the way one of this game's boards does, be it a broken one. */
  bool (*looks_like_board)(const char *line);
  /* Covers the board, the side, the roll, and the counter if a limit makes it matter. If
     `symmetric`, mirror images with the same game tree may share a key. */
  Key (*key)(const Position *position, Key salt, bool symmetric);
  bool (*has_moves)(const Position *position);
  /* NULL unless edits can leave a position illegal. It then has no moves, and this says why. */
  bool (*check)(const Position *position, Error *error);
  /* NULL unless a third repetition shares the game, which is then the last ending. The key covers
     all but the counter. */
  uint64_t (*repetition_key)(const Position *position);

  /* Editing. */
  bool (*put)(Position *position, Square square, const char *tower, Error *error); /* "." empties */
  bool (*carry)(Position *position, Square from, Square to, int count, Error *error);
  bool (*transform)(Position *position, Symmetry symmetry, Error *error);

  /* Moves. */
  /* Adds the legal moves of a position that has some, in the byte order of their texts. */
  bool (*moves)(const Position *position, MoveList *moves, Error *error);
  bool (*allows)(const Position *position, Move move);
  /* Finds the one legal move that a text means, or says why there is none. */
  bool (*parse_move)(const char *text, const Position *position, Move *move, Error *error);
  void (*unmake)(Position *position, Step step, const Undo *undo);

  /* Counting, in a position that has moves. */
  int bulk_depth;
  const Counter *counters[KERNELS];
  /* Lists them, and counts them. They are exact for counts two or more moves deep. */
  int (*branches)(const Position *position, Branch *branches);
  /* How many branches stand one or two moves below it. NULL if every move is a branch. */
  uint64_t (*count_branches)(Position *position, int depth, const Counter *counter);

  /* Testing other generators. A case is something that a position exercises in one. The list ends
     with "finished", and then NULL. A sample has the model's rules and shape. */
  const char *const *cases;
  CaseSet (*cases_possible)(const Position *model);
  CaseSet (*cases_of)(const Position *position);
  void (*sample)(const Position *model, Rng *rng, Position *sample);

  /* Judging. The chances add up to 1, unless the board is empty; a shared win is split evenly. */
  void (*evaluate)(const Position *position, double chances[COLOURS]);
  void (*features)(const Position *position, Features *features);
  const Encoder *encoders[KERNELS];
  /* The built-in net that serves the position, or NULL. It may be NULL itself. */
  const char *(*net_name)(const Position *position);
  const struct Searcher *(*searcher)(const Position *position);
  /* That the team of `side` wins alone within `depth` moves, if it plays best and the others resist
     together. */
  bool (*odds)(const Position *position, Colour side, int depth, const Control *control, Odds *odds,
               Error *error);
  /* False only if that chance is 0 for certain. It may be NULL. */
  bool (*may_win_within)(const Position *position, Colour side, int depth);
};

/* The games in C. Ends with NULL. The first is the default. */
extern const Variant *const VARIANTS[];

static inline const Variant *variant_of(const Position *position) {
  return position->rules.variant;
}
