/* Telling a person what is wrong with a move. */
#include <string.h>

#include "commands/advice.h"
#include "commands/coach/coach.h"
#include "output/rows.h"
#include "session/versus.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* What the move allows, or else what it misses. */
static json_t *json_reason(const Appraisal *appraisal, const char *move, Position after) {
  const ExpectedLine *line = &appraisal->refutation;
  if (appraisal->missed_mate)
    return json_sprintf(_("%s misses a mate in %d: %s."), move, appraisal->missed_mate,
                        line_text(appraisal->position, &appraisal->rival).text);
  if (!line->size) return json_sprintf(_("%s ends the game."), move);
  LongText moves = line_text(after, line);
  Colour side = appraisal->position.turn.side;
  bool moves_again = after.turn.side == side;
  StepFacts reply = {0};
  for (int i = 0; i < line->size; i++) {
    if (!reply.piece && after.turn.side != side) reply = move_facts(&after, line->moves[i]);
    position_play(&after, line->moves[i]);
  }
  Outcome outcome = position_outcome(&after);
  if (outcome.ending && !bits_have(outcome.winners, side))
    return json_sprintf(_("%s loses the game to %s."), move, moves.text);
  if (reply.piece && reply.captured == (int)side)
    return json_sprintf(_("After %s, your tower on %s can be taken: %s."), move,
                        square_text(reply.taken).text, moves.text);
  return json_sprintf(moves_again ? _("After %s, play may go on with %s.")
                                  : _("The strongest answer to %s is %s."),
                      move, moves.text);
}

json_t *json_lesson(const Appraisal *appraisal) {
  const Position *position = &appraisal->position;
  Position after = *position;
  position_play(&after, appraisal->move);
  MoveText move = move_text(position, appraisal->move),
           best = move_text(position, appraisal_best(appraisal));
  json_t *lesson =
      json_pack("{s:s,s:s?,s:f,s:f,s:s,s:o,s:o}", "move", move.text, "mark",
                appraisal_mark(appraisal), "value", appraisal->value, "loss", appraisal->loss,
                "best", best.text, "line", json_line(*position, &appraisal->rival, move_text),
                "refutation", json_line(after, &appraisal->refutation, move_text));
  /* A side that misses a mate may still be sure to win. */
  if (!appraisal->missed_mate)
    result_set(lesson, "cost",
               json_sprintf(_("With %s your chance to win is %.0f%%, and with %s it is %.0f%%."),
                            move.text, 100 * appraisal->value, best.text,
                            100 * (appraisal->value + appraisal->loss)));
  result_set(lesson, "reason", json_reason(appraisal, move.text, after));
  return lesson;
}

static bool judge(Call *call, Move move) {
  const Session *session = call->session;
  Appraisal appraisal = {.position = session->position, .move = move};
  SCOPED History history = {0};
  if (!session_history(session, &history, call->error) ||
      !review_move(&appraisal, &history, &session->control, call->error))
    return false;
  const char *mark = appraisal_mark(&appraisal);
  if (!mark || strcmp(mark, "?!") == 0) return true;
  json_t *lesson = call_wording(call, json_lesson(&appraisal));
  const Notices *notices = &session->notices;
  if (notices->confirm) {
    if (*field_text(lesson, "cost")) notice(notices, "%s", field_text(lesson, "cost"));
    notice(notices, "%s", field_text(lesson, "reason"));
    result_set(call->result, "taken_back",
               json_boolean(notices->confirm(notices->host, N_("Take it back?"))));
  }
  result_add(call->result, "tutor", lesson);
  return true;
}

/* The person's clock stands still meanwhile. */
bool call_tutor(Call *call, Move move) {
  Session *session = call->session;
  Versus *versus = &session->now.versus;
  if (!versus->tutor || !versus_is_running(session)) return true;
  clocks_stop(&versus->clocks, false);
  bool judged = judge(call, move);
  clocks_start(&versus->clocks, session->position.turn.side);
  return judged;
}

/* Where someone could be asked, the lesson came before the question. */
void render_tutor(const View *view, const Call *call) {
  const json_t *lessons = json_object_get(call->result, "tutor");
  if (!lessons || json_object_get(call->result, "taken_back")) return;
  FOR_EACH_ITEM (index, lesson, lessons) {
    if (*field_text(lesson, "cost")) view_line(view, _("tutor: "), field_text(lesson, "cost"));
    view_line(view, _("tutor: "), field_text(lesson, "reason"));
  }
  view_line(view, _("tutor: "), _("'undo' takes it back."));
}
