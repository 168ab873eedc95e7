/* Positions, moves and rules as text. Output is canonical; input is lenient. */
#pragma once

#include "stolb/move.h"

/* Texts are returned by value, so `square_text(s).text` can be an argument of printf. */
typedef struct ShortText {
  char text[24];
} ShortText;

typedef struct LongText {
  char text[400];
} LongText;

const char *colour_letter(int colour);
const char *colour_name(int colour);
/* From a letter that colour_letter gave. */
const char *letter_colour_name(const char *letter);
/* The tag that names the colour's player in a game: "White". */
const char *colour_tag(int colour);
const char *face_name(int face);
const char *ending_name(Ending ending);
ShortText colours_text(ColourSet colours);
ShortText square_text(int square);
ShortText roll_text(Roll roll);
/* Bottom first, with no brackets. */
LongText tower_text(Tower tower);
LongText board_text(const Board *board);
LongText position_text(const Position *position);

/* "white to move, roll QN", or "white and red share the win on time". */
LongText position_summary(const Position *position, Outcome outcome);
/* Fails, saying why, if the game is over or the board is empty. */
bool outcome_allows_moves(const Position *position, Outcome outcome, Error *error);

bool colour_parse(const char *text, int *colour, Error *error);
bool colours_parse(const char *text, ColourSet *colours, Error *error);
bool square_parse(const char *text, const Board *board, int *square, Error *error);
/* -1 for a letter that is no face. */
int face_of_letter(int folded);
/* Faces in any order, as a count of each.
 */
bool faces_parse(const char *text, int counts[FACES], Error *error);
/* "-" is no roll. Whether the faces fit the rules is left to position_settle. */
bool roll_parse(const char *text, const Rules *rules, Roll *roll, Error *error);
bool tower_parse(const char *text, Tower *tower, Error *error);
/* Puts a tower, "*" for a wall or "." for nothing. The position must be settled afterwards. */
bool position_put_text(Position *position, int square, const char *text, Error *error);
/* The text must be folded already, and one word. */
bool board_parse(const char *text, Board *board, Error *error);
bool position_parse(const char *text, const Rules *rules, Position *position, Error *error);
/* Whether a line starts the way a board does, be it a broken one. */
bool looks_like_board(const char *line);

ShortText move_text(const Position *position, Move move);
/* The same, given the two facts about the position that the text depends on. */
ShortText move_spelling(Move move, bool thrown, bool splits);
/* As in a game file: the first move of a turn carries its roll even if the dice were thrown. */
ShortText move_record_text(const Position *position, Move move);
bool move_parse(const char *text, const Position *position, Move *move, Error *error);
/* Whether a word has the form of a move, legal or not. */
bool looks_like_move(const char *word);
/* How many bytes of a game's text are its next word. Spaces inside a move do not end it. */
size_t move_length(const char *text);
/* Whether the word ends in a dash and a square, so that no more can belong to it. */
bool move_is_whole(const char *text, size_t length);
/* These give 0 if the text starts otherwise. A turn number is "12.", "12..." or a bare "12". */
size_t turn_number_length(const char *text);
/* A result is *, the winners' letters, or a score. */
size_t result_length(const char *text);
/* Such as 1-0. `lead` is above 0 if the first seat won, and below if the second did. */
size_t score_length(const char *text, int *lead);

/* Lists the legal moves in the byte order of their texts. The caller frees `moves->items`. */
bool position_moves(const Position *position, MoveList *moves, Error *error);

typedef struct Preset {
  char name[32];
  Rules rules;
} Preset;

/* The user's own presets. */
typedef struct Presets {
  Preset *items;
  size_t size, capacity;
} Presets;

typedef struct RuleOption {
  const char *key;
  const char *values[4]; /* the words it takes, if they can be listed */
  const char *form;      /* otherwise, what it takes */
  const char *help;
  size_t offset; /* of a listed option's byte in Rules, which holds `first` + the word's index */
  int first;
} RuleOption;

enum { RULE_OPTION_COUNT = 10, BUILT_IN_PRESETS = 3 };
extern const RuleOption RULE_OPTIONS[RULE_OPTION_COUNT];

/* The first is the default. */
Preset preset_built_in(int index);
Rules rules_default(void);
/* Changes `rules` as the text says. `presets` and `restarts` may be NULL; the latter tells whether
   the text held a preset or a start. */
bool rules_parse(const char *text, const Presets *presets, Rules *rules, bool *restarts,
                 Error *error);
LongText rule_value_text(const Rules *rules, const RuleOption *option);
/* The nearest built-in preset, and the options that differ from it. */
LongText rules_text(const Rules *rules);
/* All the options, and no preset. */
LongText rules_full_text(const Rules *rules);
