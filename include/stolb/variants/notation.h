/* Squares, positions and moves as text. Output is canonical; input is lenient. */
#pragma once

#include "stolb/variants/variant.h"

ShortText square_text(Square square);
bool square_parse(const char *text, Shape shape, Square *square, Error *error);
/* Bottom first, with no brackets. */
LongText pile_text(const Pile *pile);
/* The first word of a position's text. */
LongText board_text(const Position *position);

static inline LongText position_text(const Position *position) {
  return variant_of(position)->text(position);
}

bool position_parse(const char *text, const Rules *rules, Position *position, Error *error);
/* For a variant's `parse`. */
bool counter_parse(const char *text, uint32_t *counter, Error *error);
/* Whether a line starts the way a board of any game does, be it a broken one. */
bool looks_like_board(const char *line);
/* "white and red share the win", and then the manner. */
LongText winners_text(ColourSet winners, const char *manner);
/* "white to move, roll QN", or "white wins by capture". */
LongText position_summary(const Position *position);
/* Fails, saying why, if the game is over or the board is empty. */
bool position_check_moves(const Position *position, Error *error);

MoveText move_text(const Position *position, Move move);
/* As in a game file: the first move of a turn carries its roll even if the dice were thrown. */
MoveText move_record_text(const Position *position, Move move);
/* The same, given all that the text depends on. */
MoveText move_spelling(Move move, const StepFacts *facts, const Dice *dice, bool thrown);
/* The start of that text, up to and including the square that the move leaves. */
MoveText move_origin_spelling(Move move, const StepFacts *facts, const Dice *dice, bool thrown);

bool move_parse(const char *text, const Position *position, Move *move, Error *error);

/* The fast path for reading games. If the text's first word is [FACE]FROM[(COUNT)]-TO on 8x8, just
   as stolb writes it, this gives its length and its step, whose count is 0 if there is none, and
   whose face is a chess piece. Otherwise 0. */
size_t plain_move_length(const char *text, Step *step);
/* Whether a word has the form of a move, legal or not. */
bool looks_like_move(const char *word);
/* How many bytes of a game's text are its next word. Spaces inside a move do not end it. */
size_t move_length(const char *text);
/* Whether the text starts with a move, after any turn number. */
bool starts_with_move(const char *text);
/* These give 0 if the text starts otherwise. A turn number is "12.", "12..." or a bare "12". */
size_t turn_number_length(const char *text);
/* A mark is such as !?, $14, a sign such as ±, or a word such as N. */
size_t mark_length(const char *text);
/* The same, but of +? only the check sign. */
size_t first_mark_length(const char *text);
/* A result is *, the winners' letters, or a score. */
size_t result_length(const char *text);
/* Such as 1-0. `lead` is above 0 if the first seat won, and below if the second did. */
size_t score_length(const char *text, int *lead);

/* The one spelling of a mark that people read, such as ?? for $4. */
const char *mark_sign(const char *mark);
/* What a mark says of the move itself, from its first ! or ? on; or NULL. */
const char *mark_judgement(const char *mark);
/* Whether a mark is written with no space after the one before it, or if that is NULL, the move. */
bool mark_touches(const char *before, const char *mark);
