/* Finding the one legal move that a text means, or saying why there is none. */
#include "stolb/variants/notation.h"
#include "variants/kremlin/move.h"
#include "variants/kremlin/notation/notation.h"
#include "variants/pattern.h"

/* The position's roll is the one that the move names, if it names any. */
static void find_matches(const Pattern *pattern, const Position *position, Matches *matches) {
  Chance rolls[MAX_ROLLS];
  int roll_total = position_rolls(position, rolls);
  matches->size = 0;
  if (pattern->pass) {
    FaceSet able = kremlin_able_faces(position, position_faces(position));
    for (int i = 0; i < roll_total; i++)
      if (!(roll_faces(rolls[i].roll) & able)) matches_add(matches, move_pass(rolls[i].roll));
    return;
  }
  FaceSet faces = position_faces(position) & (pattern->face == UNSAID ? ~0U : 1U << pattern->face);
  FaceSet forced = kremlin_forced_faces(position);
  int to = square_at(pattern->to_file, pattern->to_rank);
  FOR_EACH_BIT (from, pattern_origins(pattern) & board_of(position)->owned[position->turn.side]) {
    int height = board_of(position)->height[from];
    int count = pattern->count == UNSAID ? height : pattern->count;
    if (count < (options_of(&position->rules)->split ? 1 : height) || count > height) continue;
    Bitboard reach[FACES];
    kremlin_targets(position, from, faces, forced, reach);
    Step step = {.from = (uint8_t)from, .to = (uint8_t)to, .count = (uint8_t)count};
    FOR_EACH_BIT (face, faces)
      for (int i = 0; i < roll_total && bits_have(reach[face], to); i++)
        if (roll_count(rolls[i].roll, face))
          matches_add(matches, move_with_face(step, face, rolls[i].roll));
  }
}

static void add_lone_file_matches(Pattern pattern, const Position *position, Matches *matches) {
  int known_face = pattern.face;
  pattern.face = UNSAID;
  pattern.from_file = pattern.lone_file;
  Matches more;
  find_matches(&pattern, position, &more);
  for (int i = 0; known_face != UNSAID && i < more.size && i < MOST_LISTED; i++)
    if (move_face(more.moves[i]) != known_face) matches_add(matches, more.moves[i]);
}

static void explain_reach(const Pattern *pattern, const Position *position, Square from,
                          Error *error) {
  Bitboard reach[FACES];
  FaceSet faces = pattern->face == UNSAID ? position_faces(position) : 1U << pattern->face;
  FaceSet forced = kremlin_forced_faces(position) & faces;
  Bitboard targets = kremlin_targets(position, from, faces, forced, reach);
  error_append(error, "a %s on %s ", bits_several(faces) ? "tower" : face_name(bits_first(faces)),
               square_text(from).text);
  explain_targets(targets, error);
  if (forced) error_append(error, " (capturing is compulsory)");
}

/* Returns whether only capture=must forbids the move, and then names a capture of the same face. */
static bool explain_forced(const Pattern *pattern, const Position *position, Error *error) {
  Position unforced = *position;
  options_of(&unforced.rules)->must_capture = false;
  Matches matches;
  find_matches(pattern, &unforced, &matches);
  if (pattern->lone_file != UNSAID) add_lone_file_matches(*pattern, &unforced, &matches);
  if (matches.size == 0) return false;
  Face face = move_face(matches.moves[0]);
  Step steps[MAX_STEPS], *capture = steps;
  kremlin_steps(position, steps);
  while (!bits_have(capture->faces, face)) capture++;
  error_append(error, "capturing is compulsory, and a %s can capture, as in %s", face_name(face),
               move_text(position, move_with_face(*capture, face, matches.moves[0].roll)).text);
  return true;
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
  else if (pattern->from_file != UNSAID && pattern->from_rank != UNSAID) {
    if (!explain_origin(pattern, position, options_of(&position->rules)->split, error))
      explain_reach(pattern, position, square_at(pattern->from_file, pattern->from_rank), error);
  } else
    error_append(error, "no such tower of %s's reaches %s%s%s", side,
                 square_text(square_at(pattern->to_file, pattern->to_rank)).text,
                 pattern->face == UNSAID ? "" : " as a ",
                 pattern->face == UNSAID ? "" : face_name(pattern->face));
  if (pattern->other_face == UNSAID || pattern->other_face == LETTER_H) return;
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
  if (!position_check_moves(position, error) || !pattern_check_squares(pattern, position, error))
    return false;
  if (!pattern->roll.text[0]) return true;
  Roll roll;
  return roll_parse(pattern->roll.text, &position->rules.dice, &roll, error) &&
         position_throw(position, roll, error);
}

static bool read_plain(const char *text, const Position *position, Move *move) {
  Step step;
  if (text[plain_move_length(text, &step)] || !step.faces) return false;
  if (!step.count) step.count = board_of(position)->height[step.from];
  *move = (Move){step, position->turn.roll ? position->turn.roll : roll_of(bits_first(step.faces))};
  return step.count && roll_count(move->roll, move_face(*move)) && kremlin_allows(position, *move);
}

bool kremlin_parse_move(const char *text, const Position *position, Move *move, Error *error) {
  if (read_plain(text, position, move)) return true;
  Pattern pattern;
  if (!pattern_parse(text, &pattern) || pattern.promotion != UNSAID || pattern.castling ||
      pattern.face == LETTER_H)
    return fail(error, ERROR_MALFORMED, "'%s' is not a move, such as Nb1-c3, Qd4(2)-d7 or pass",
                excerpt(text).text);
  Position thrown = *position;
  if (!prepare(&pattern, &thrown, error))
    return fail_at(error, "illegal move %s", excerpt(text).text);
  Matches matches;
  find_matches(&pattern, &thrown, &matches);
  if (pattern.lone_file != UNSAID) add_lone_file_matches(pattern, &thrown, &matches);
  if (matches_settle(&matches, text, position, move, error)) return true;
  if (matches.size == 0 && !explain_forced(&pattern, &thrown, error))
    explain(&pattern, &thrown, error);
  return false;
}
