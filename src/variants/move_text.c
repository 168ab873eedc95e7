/* Writing moves: [ROLL:][FACE]FROM[(COUNT)][-STOP...]-TO[=CHOICE]. */
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static char *write_origin(char *out, Move move, const StepFacts *facts, const Dice *dice,
                          bool thrown) {
  bool shows_roll = move.step.faces && move.roll == roll_of(move_face(move));
  if (move.roll && !thrown && !shows_roll)
    out = stpcpy(stpcpy(out, roll_text(dice, move.roll).text), ":");
  if (facts->name) return stpcpy(out, facts->name);
  if (move.step.faces) *out++ = dice->letters[move_face(move)];
  return stpcpy(out, square_text(facts->from).text);
}

MoveText move_origin_spelling(Move move, const StepFacts *facts, const Dice *dice, bool thrown) {
  MoveText result;
  write_origin(result.text, move, facts, dice, thrown);
  return result;
}

MoveText move_spelling(Move move, const StepFacts *facts, const Dice *dice, bool thrown) {
  MoveText result;
  char *out = write_origin(result.text, move, facts, dice, thrown);
  if (facts->name) return result;
  if (facts->count < facts->height)
    out = stpcpy(stpcpy(stpcpy(out, "("), count_text(facts->count).text), ")");
  for (int i = 0; i < facts->stop_total; i++)
    out = stpcpy(stpcpy(out, "-"), square_text(facts->stops[i]).text);
  if (facts->to != facts->from || facts->stop_total)
    out = stpcpy(stpcpy(out, "-"), square_text(facts->to).text);
  if (facts->choice) stpcpy(out, (char[]){'=', facts->choice, 0});
  return result;
}

MoveText move_text(const Position *position, Move move) {
  StepFacts facts = move_facts(position, move);
  return move_spelling(move, &facts, &position->rules.dice, position->turn.roll);
}

MoveText move_record_text(const Position *position, Move move) {
  StepFacts facts = move_facts(position, move);
  return move_spelling(move, &facts, &position->rules.dice,
                       !move_starts_turn(move, &position->rules));
}
