/* Telling a person what is wrong with a move. */
#include <stdlib.h>
#include <string.h>

#include "commands/advice.h"
#include "commands/coach/coach.h"
#include "output/rows.h"
#include "session/versus.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* What the move allows, or else what it misses. */
static json_t *json_reason(const Appraisal *appraisal, Position after) {
  const ExpectedLine *line = &appraisal->refutation;
  if (appraisal->missed_mate)
    return json_sprintf(_("It misses a mate in %d."), appraisal->missed_mate);
  if (!line->size) return json_string(_("It ends the game."));
  LongText moves = line_text(after, line);
  StepFacts reply = move_facts(&after, line->moves[0]);
  for (int i = 0; i < line->size; i++) position_play(&after, line->moves[i]);
  Outcome outcome = position_outcome(&after);
  if (outcome.ending && !bits_have(outcome.winners, appraisal->position.turn.side))
    return json_sprintf(_("It loses the game to %s."), moves.text);
  if (reply.piece && reply.captured == (int)appraisal->position.turn.side)
    return json_sprintf(_("Your tower on %s can be taken: %s."), square_text(reply.taken).text,
                        moves.text);
  return json_sprintf(_("The strongest answer to it is %s."), moves.text);
}

json_t *json_lesson(const Appraisal *appraisal) {
  const Position *position = &appraisal->position;
  Position after = *position;
  position_play(&after, appraisal->move);
  MoveText move = move_text(position, appraisal->move),
           best = move_text(position, appraisal_best(appraisal));
  json_auto_t *reason = json_reason(appraisal, after),
              *loss = json_sprintf(
                  _("With %s your chance to win is %.0f%%, and with %s it is %.0f%%."), move.text,
                  100 * appraisal->value, best.text, 100 * (appraisal->value + appraisal->loss));
  return json_pack("{s:s,s:s?,s:f,s:f,s:s,s:o,s:o,s:s++}", "move", move.text, "mark",
                   appraisal_mark(appraisal), "value", appraisal->value, "loss", appraisal->loss,
                   "best", best.text, "line", json_line(*position, &appraisal->rival, move_text),
                   "refutation", json_line(after, &appraisal->refutation, move_text), "text",
                   json_string_value(loss), " ", json_string_value(reason));
}

static bool judge(Call *call, Move move) {
  const Session *session = call->session;
  Appraisal appraisal = {.position = session->position, .move = move};
  History history = {0};
  bool judged = game_history(session->now.game, session->now.node, &history, call->error) &&
                review_move(&appraisal, &history, &session->control, call->error);
  free(history.items);
  const char *mark = judged ? appraisal_mark(&appraisal) : NULL;
  if (!mark || strcmp(mark, "?!") == 0) return judged;
  json_t *lesson = call_wording(call, json_lesson(&appraisal)),
         *lessons = json_object_get(call->result, "tutor");
  const Notices *notices = &session->notices;
  if (notices->confirm) {
    notice(notices, "%s", field_text(lesson, "text"));
    result_set(call->result, "taken_back",
               json_boolean(notices->confirm(notices->host, N_("Take it back?"))));
  }
  result_append(lessons ? lessons : result_list(call->result, "tutor"), lesson);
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
  FOR_EACH_ITEM (index, lesson, lessons) view_line(view, _("tutor: "), field_text(lesson, "text"));
  view_line(view, _("tutor: "), _("'undo' takes it back."));
}
