/* Writing moves: [ROLL:][FACE]FROM[(COUNT)]-TO. */
#include <string.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static char *write_origin(char *out, Move move, const StepFacts *facts, bool thrown) {
  bool shows_roll = move.step.faces && move.roll == roll_of(move_face(move));
  if (move.roll && !thrown && !shows_roll)
    out = stpcpy(stpcpy(out, roll_text(move.roll).text), ":");
  if (facts->name) return stpcpy(out, facts->name);
  if (move.step.faces) *out++ = FACE_LETTERS[move_face(move)];
  return stpcpy(out, square_text(facts->from).text);
}

ShortText move_origin_spelling(Move move, const StepFacts *facts, bool thrown) {
  ShortText result;
  write_origin(result.text, move, facts, thrown);
  return result;
}

ShortText move_spelling(Move move, const StepFacts *facts, bool thrown) {
  ShortText result;
  char *out = write_origin(result.text, move, facts, thrown);
  if (facts->name) return result;
  if (facts->count < facts->height) {
    *out++ = '(';
    if (facts->count >= 10) *out++ = (char)('0' + facts->count / 10);
    *out++ = (char)('0' + facts->count % 10);
    *out++ = ')';
  }
  *out++ = '-';
  stpcpy(out, square_text(facts->to).text);
  return result;
}

ShortText move_text(const Position *position, Move move) {
  StepFacts facts = step_facts(position, move.step);
  return move_spelling(move, &facts, position->turn.roll);
}

ShortText move_record_text(const Position *position, Move move) {
  StepFacts facts = step_facts(position, move.step);
  return move_spelling(move, &facts, !move_starts_turn(move, &position->rules));
}
