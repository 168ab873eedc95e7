/* The tutor and the quiz, which both have a say when a move is typed. */
#pragma once

#include "session/command.h"
#include "stolb/play/review.h"

/* What is wrong with a move: its figures, its lines, and in sentences its `cost` and its `reason`.
 */
json_t *json_lesson(const Appraisal *appraisal);

/* Before the move is made. A mistake is added to the result's `tutor`, and if the person then
   thinks better of it, `taken_back` is set. */
bool call_tutor(Call *call, Move move);
void render_tutor(const View *view, const Call *call);

static inline bool quiz_awaits_answer(const Session *session) {
  return session->now.quiz.questions && session->now.node == ROOT && !session->now.versus.on;
}

/* Judges the move that was typed, or with NULL skips the question, and sets the next. */
bool call_answer_quiz(Call *call, const char *text);
void render_quiz(const View *view, const Call *call);
