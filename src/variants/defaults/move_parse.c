/* Finding the one legal move that a text means, or saying why there is none. */

#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "variants/pattern.h"

/* A pattern, held against the legal moves. */
typedef struct Reading {
  MoveList moves;
  Pattern pattern;
  Position position; /* with the roll that the move names, if it names any */
  Face face;         /* among those of the dice */
} Reading;

static ShortText name_of_face(const Dice *dice, Face face) {
  ShortText name = {{dice->letters[face]}};
  Face piece = letter_index(FACE_LETTERS, dice->letters[face]);
  if (piece >= 0) stpcpy(name.text, shown_name(face_name(piece)));
  return name;
}

static bool has_face(Move move, Face face) {
  return face == UNSAID || bits_have(move.step.faces, face);
}

/* Some of the stops may be left out. */
static bool fits_stops(const Pattern *pattern, const StepFacts *facts) {
  int unmet = pattern->stop_total;
  for (int i = 0; i < facts->stop_total && unmet > 0; i++)
    unmet -= pattern->stops[unmet - 1].file == file_of(facts->stops[i]) &&
             pattern->stops[unmet - 1].rank == rank_of(facts->stops[i]);
  return unmet == 0;
}

static bool fits_origin(const Pattern *pattern, Square from) {
  return (pattern->from_file == UNSAID || pattern->from_file == file_of(from)) &&
         (pattern->from_rank == UNSAID || pattern->from_rank == rank_of(from));
}

static bool fits(const Pattern *pattern, Face face, Move move, const StepFacts *facts) {
  if (pattern->pass || !facts->piece) return pattern->pass && !facts->piece;
  bool is_named = (has_face(move, face) && fits_origin(pattern, facts->from)) ||
                  file_of(facts->from) == pattern->lone_file;
  return is_named && facts->to == pattern_to(pattern) && fits_stops(pattern, facts) &&
         (pattern->count == UNSAID ? facts->count >= facts->height
                                   : facts->count == pattern->count) &&
         (!pattern->choice || pattern->choice == (char)ascii_lower((uint32_t)facts->choice));
}

/* A route that is written in full never stands for a longer one. */
static Matches find_matches(const Reading *reading, Face face) {
  const Pattern *pattern = &reading->pattern;
  bool has_origin = pattern->from_file != UNSAID && pattern->from_rank != UNSAID;
  Matches all = {0}, in_full = {0};
  FOR_EACH (move, &reading->moves) {
    StepFacts facts = move_facts(&reading->position, *move);
    if (!fits(pattern, face, *move, &facts)) continue;
    matches_add(&all, *move);
    if (facts.stop_total == pattern->stop_total && !facts.choice == !pattern->choice &&
        (has_origin || facts.from == facts.to))
      matches_add(&in_full, *move);
  }
  return in_full.size ? in_full : all;
}

static void explain_reach(const Reading *reading, Square from, Error *error) {
  const Position *position = &reading->position;
  SquareSet targets = {0};
  const Move *run = NULL;
  FOR_EACH (move, &reading->moves) {
    StepFacts facts = move_facts(position, *move);
    if (!facts.piece || facts.from != from || !has_face(*move, reading->face)) continue;
    set_add(&targets, facts.to);
    if (!run && (facts.stop_total || facts.choice)) run = move;
  }
  FaceSet faces = reading->face == UNSAID ? position_faces(position) : 1U << reading->face;
  error_append(error, "a %s on %s ",
               bits_count(faces) == 1 ? name_of_face(&position->rules.dice, bits_first(faces)).text
                                      : _("tower"),
               square_text(from).text);
  explain_targets(targets, error);
  if (run)
    error_append(error, ", as in %s", move_text(position, *run).text);
  else if (reading->pattern.choice)
    error_append(error, ", with no choice after =");
}

/* If every move of the face captures, says that captures are compulsory, and returns true. */
static bool explain_captures(const Reading *reading, Face face, Error *error) {
  const Move *capture = NULL;
  FOR_EACH (move, &reading->moves) {
    if (!has_face(*move, face)) continue;
    if (move_facts(&reading->position, *move).captured == NOBODY) return false;
    if (!capture) capture = move;
  }
  if (capture)
    error_append(error, "; capturing is compulsory here, as in %s",
                 move_text(&reading->position, *capture).text);
  return capture;
}

static void explain_no_tower(const Reading *reading, Error *error) {
  const Position *position = &reading->position;
  error_append(error, "no such tower of %s's reaches %s", colour_object(position->turn.side),
               square_text(pattern_to(&reading->pattern)).text);
  if (reading->face != UNSAID)
    error_append(error, " as a %s", name_of_face(&position->rules.dice, reading->face).text);
}

static void explain(const Reading *reading, Error *error) {
  const Pattern *pattern = &reading->pattern;
  const Position *position = &reading->position;
  const Dice *dice = &position->rules.dice;
  Colour side = position->turn.side;
  bool names_face = reading->face != UNSAID;
  bool lacks_face = names_face && !bits_have(position_faces(position), reading->face);
  if (pattern->pass)
    error_append(error, "%s has a move, and moving is compulsory", colour_object(side));
  else if (lacks_face && position->turn.roll)
    error_append(error, "the roll is %s, with no %s", roll_text(dice, position->turn.roll).text,
                 name_of_face(dice, reading->face).text);
  else if (lacks_face)
    error_append(error, "the die has no %s", name_of_face(dice, reading->face).text);
  else if (pattern->from_file == UNSAID || pattern->from_rank == UNSAID)
    explain_no_tower(reading, error);
  else if (!explain_origin(pattern, position, error))
    explain_reach(reading, square_of(pattern->from_file, pattern->from_rank), error);
  bool told = pattern->pass || explain_captures(reading, reading->face, error) || names_face;
  FOR_EACH_BIT (each, roll_faces(position->turn.roll))
    told = told || explain_captures(reading, each, error);
  Face other = pattern->other_face == UNSAID
                   ? UNSAID
                   : letter_index(dice->letters, FACE_LETTERS[pattern->other_face]);
  Matches others = other == UNSAID ? (Matches){0} : find_matches(reading, other);
  if (others.size)
    error_append(error, " (Latin K is the king and Cyrillic К the knight; as a %s, %s is legal)",
                 name_of_face(dice, other).text, move_text(position, others.moves[0]).text);
}

static bool throw_named_roll(const Pattern *pattern, Position *position, Error *error) {
  Roll roll;
  return !pattern->roll.text[0] ||
         (roll_parse(pattern->roll.text, &position->rules.dice, &roll, error) &&
          position_throw(position, roll, error));
}

bool default_parse_move(const char *text, const Position *position, Move *move, Error *error) {
  SCOPED Reading reading = {.position = *position};
  Pattern *pattern = &reading.pattern;
  bool is_move = pattern_parse(text, pattern) && !pattern->castling;
  /* What might be the origin's file or rank is a face, if the dice have it as it was typed. */
  if (pattern->lone_letter && strchr(position->rules.dice.letters, pattern->lone_letter)) {
    pattern->letter = (char)ascii_lower((uint32_t)pattern->lone_letter);
    pattern->from_file = pattern->from_rank = UNSAID;
  }
  /* On a wide board, k5 is a square, unless the dice have a king. */
  if (pattern->letter == 'k' && pattern->from_file == UNSAID && pattern->from_rank != UNSAID &&
      dice_face(&position->rules.dice, 'k') == UNSAID) {
    pattern->letter = '\0';
    pattern->from_file = 'k' - 'a';
  }
  reading.face = pattern->letter ? dice_face(&position->rules.dice, pattern->letter) : UNSAID;
  if (is_move && pattern->letter && reading.face == UNSAID && pattern->lone_file != UNSAID)
    pattern->from_file = pattern->lone_file;
  else if (!is_move || (pattern->letter && reading.face == UNSAID))
    return fail_not_a_move(text, position, error);
  if (!pattern_check(pattern, position, error) ||
      !throw_named_roll(pattern, &reading.position, error))
    return fail_at(error, "illegal move %s", excerpt(text).text);
  if (!position_moves(&reading.position, &reading.moves, error)) return false;
  Matches matches = find_matches(&reading, reading.face);
  if (matches_settle(&matches, text, position, move, error)) return true;
  if (matches.size == 0) explain(&reading, error);
  return false;
}
