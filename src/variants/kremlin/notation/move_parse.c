/* Finding the one legal move that a text means, or saying why there is none. */
#include <stdlib.h>
#include <string.h>

#include "stolb/variants/notation.h"
#include "variants/kremlin/move.h"
#include "variants/kremlin/notation/notation.h"
#include "variants/pattern.h"

enum { MOST_LISTED = 24 };

typedef struct Matches {
  int size; /* may pass MOST_LISTED */
  Move moves[MOST_LISTED];
} Matches;

static void add_match(Matches *matches, Move move) {
  if (matches->size < MOST_LISTED) matches->moves[matches->size] = move;
  matches->size++;
}

static Bitboard origins(const Pattern *pattern, const Position *position) {
  Bitboard towers = board_of(position)->owned[position->turn.side];
  if (pattern->from_file != UNSAID) towers &= FILE_A << pattern->from_file;
  if (pattern->from_rank != UNSAID) towers &= UINT64_C(0xFF) << MAX_SIDE * pattern->from_rank;
  return towers;
}

/* The position's roll is the one that the move names, if it names any. */
static void find_matches(const Pattern *pattern, const Position *position, Matches *matches) {
  Chance rolls[MAX_ROLLS];
  int roll_total = position_rolls(position, rolls);
  matches->size = 0;
  if (pattern->pass) {
    FaceSet able = kremlin_able_faces(position, position_faces(position));
    for (int i = 0; i < roll_total; i++)
      if (!(roll_faces(rolls[i].roll) & able)) add_match(matches, move_pass(rolls[i].roll));
    return;
  }
  FaceSet faces = position_faces(position) & (pattern->face == UNSAID ? ~0U : 1U << pattern->face);
  int to = square_at(pattern->to_file, pattern->to_rank);
  FOR_EACH_BIT (from, origins(pattern, position)) {
    int height = board_of(position)->height[from];
    int count = pattern->count == UNSAID ? height : pattern->count;
    if (count < (options_of(&position->rules)->split ? 1 : height) || count > height) continue;
    Bitboard reach[FACES];
    kremlin_reach(position, position->turn.side, square_bit(from), faces, reach);
    Step step = {.from = (uint8_t)from, .to = (uint8_t)to, .count = (uint8_t)count};
    FOR_EACH_BIT (face, faces)
      for (int i = 0; i < roll_total && bits_have(reach[face], to); i++)
        if (roll_count(rolls[i].roll, face))
          add_match(matches, move_with_face(step, face, rolls[i].roll));
  }
}

static void add_lone_file_matches(Pattern pattern, const Position *position, Matches *matches) {
  int known_face = pattern.face;
  pattern.face = UNSAID;
  pattern.from_file = pattern.lone_file;
  Matches more;
  find_matches(&pattern, position, &more);
  for (int i = 0; known_face != UNSAID && i < more.size && i < MOST_LISTED; i++)
    if (move_face(more.moves[i]) != known_face) add_match(matches, more.moves[i]);
}

static void explain_reach(const Pattern *pattern, const Position *position, Square from,
                          Error *error) {
  Bitboard reach[FACES];
  FaceSet faces = pattern->face == UNSAID ? position_faces(position) : 1U << pattern->face;
  Bitboard targets = kremlin_reach(position, position->turn.side, square_bit(from), faces, reach);
  error_append(error, "a %s on %s %s", bits_several(faces) ? "tower" : face_name(bits_first(faces)),
               square_text(from).text, targets ? "reaches" : "has no move");
  const char *separator = " ";
  for (int file = 0; file < MAX_SIDE; file++)
    FOR_EACH_BIT (to, targets & FILE_A << file) {
      error_append(error, "%s%s", separator, square_text(to).text);
      separator = ", ";
    }
}

static void explain_origin(const Pattern *pattern, const Position *position, Error *error) {
  int from = square_at(pattern->from_file, pattern->from_rank);
  Tower tower = board_tower(board_of(position), from);
  ShortText name = square_text(from);
  if (tower.height == 0)
    error_append(error, "there is no tower on %s", name.text);
  else if (tower_owner(tower) != position->turn.side)
    error_append(error, "the tower on %s is %s's, and %s is to move", name.text,
                 colour_name(tower_owner(tower)), colour_name(position->turn.side));
  else if (pattern->count == 0)
    error_append(error, "a move carries at least one checker");
  else if (pattern->count > tower.height)
    error_append(error, "the tower on %s is only %d high", name.text, tower.height);
  else if (pattern->count != UNSAID && pattern->count < tower.height &&
           !options_of(&position->rules)->split)
    error_append(error, "towers move whole with split=off");
  else
    explain_reach(pattern, position, from, error);
}

static void explain(const Pattern *pattern, const Position *position, Error *error) {
  const char *side = colour_name(position->turn.side);
  if (pattern->pass)
    error_append(error, "%s has a move, and moving is compulsory", side);
  else if (pattern->face != UNSAID && !bits_have(position_faces(position), pattern->face) &&
           position->turn.roll)
    error_append(error, "the roll is %s, with no %s", roll_text(position->turn.roll).text,
                 face_name(pattern->face));
  else if (pattern->face != UNSAID && !bits_have(position_faces(position), pattern->face))
    error_append(error, "the die has no %s", face_name(pattern->face));
  else if (pattern->from_file != UNSAID && pattern->from_rank != UNSAID)
    explain_origin(pattern, position, error);
  else
    error_append(error, "no such tower of %s's reaches %s%s%s", side,
                 square_text(square_at(pattern->to_file, pattern->to_rank)).text,
                 pattern->face == UNSAID ? "" : " as a ",
                 pattern->face == UNSAID ? "" : face_name(pattern->face));
  if (pattern->other_face == UNSAID) return;
  Pattern other = *pattern;
  other.face = pattern->other_face;
  Matches matches;
  find_matches(&other, position, &matches);
  if (matches.size)
    error_append(error, " (Latin K is the king and Cyrillic К the knight; as a %s, %s is legal)",
                 face_name(other.face), move_text(position, matches.moves[0]).text);
}

/* Checks what must hold before moves can be matched, and throws the roll that the move names. */
static bool prepare(const Pattern *pattern, Position *position, Error *error) {
  const Board *board = board_of(position);
  if (!position_check_moves(position, error)) return false;
  if (!pattern->pass && (pattern->from_file >= board->files || pattern->to_file >= board->files ||
                         pattern->from_rank >= board->ranks || pattern->to_rank >= board->ranks))
    return fail(error, ERROR_ILLEGAL, "a square is off the board, which runs from a1 to %s",
                square_text(square_at(board->files - 1, board->ranks - 1)).text);
  if (!pattern->roll.text[0]) return true;
  Roll roll;
  return roll_parse(pattern->roll.text, &position->rules.dice, &roll, error) &&
         position_throw(position, roll, error);
}

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

static bool report_ambiguity(const char *text, const Position *position, const Matches *matches,
                             Error *error) {
  ShortText names[MOST_LISTED];
  int listed = matches->size < MOST_LISTED ? matches->size : MOST_LISTED;
  for (int i = 0; i < listed; i++) names[i] = move_text(position, matches->moves[i]);
  qsort(names, (size_t)listed, sizeof *names, compare_texts);
  error_set(error, ERROR_AMBIGUOUS, "ambiguous move %s: it could be", excerpt(text).text);
  for (int i = 0; i < listed; i++) error_append(error, "%s %s", i ? "," : "", names[i].text);
  if (listed < matches->size) error_append(error, " or %d more", matches->size - listed);
  return false;
}

bool kremlin_parse_move(const char *text, const Position *position, Move *move, Error *error) {
  Pattern pattern;
  if (!pattern_parse(text, &pattern))
    return fail(error, ERROR_MALFORMED, "'%s' is not a move, such as Nb1-c3, Qd4(2)-d7 or pass",
                excerpt(text).text);
  Position thrown = *position;
  if (!prepare(&pattern, &thrown, error))
    return fail_at(error, "illegal move %s", excerpt(text).text);
  Matches matches;
  find_matches(&pattern, &thrown, &matches);
  if (pattern.lone_file != UNSAID) add_lone_file_matches(pattern, &thrown, &matches);
  if (matches.size > 1) return report_ambiguity(text, position, &matches, error);
  if (matches.size == 0) {
    error_set(error, ERROR_ILLEGAL, "illegal move %s: ", excerpt(text).text);
    explain(&pattern, &thrown, error);
    return false;
  }
  *move = matches.moves[0];
  return true;
}
