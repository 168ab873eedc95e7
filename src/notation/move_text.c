/* Writing moves. */
#include <string.h>

#include "stolb/notation.h"

ShortText move_spelling(Move move, bool thrown, bool splits) {
  ShortText result = {0};
  char *out = result.text;
  Step step = move.step;
  if (!thrown && (step_is_pass(step) || move.roll != roll_of(move_face(move))))
    out = stpcpy(stpcpy(out, roll_text(move.roll).text), ":");
  if (step_is_pass(step)) {
    stpcpy(out, "pass");
    return result;
  }
  *out++ = FACE_LETTERS[move_face(move)];
  out = stpcpy(out, square_text(step.from).text);
  if (splits) {
    *out++ = '(';
    if (step.count >= 10) *out++ = (char)('0' + step.count / 10);
    *out++ = (char)('0' + step.count % 10);
    *out++ = ')';
  }
  *out++ = '-';
  stpcpy(out, square_text(step.to).text);
  return result;
}

ShortText move_text(const Position *position, Move move) {
  return move_spelling(move, position->turn.roll, step_splits(move.step, position));
}

ShortText move_record_text(const Position *position, Move move) {
  return move_spelling(move, roll_size(move.roll) < position->rules.dice,
                       step_splits(move.step, position));
}
