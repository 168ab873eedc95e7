/* quiz: positions are set one after another, and the moves that are typed answer them. */
#include <stdlib.h>
#include <string.h>

#include "commands/advice.h"
#include "commands/coach/coach.h"
#include "commands/collections/files.h"
#include "commands/families.h"
#include "output/rows.h"
#include "session/rescue.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct Question {
  Position position;
  ExpectedLine keys; /* the moves of `bm`; with none, any move that a review leaves unmarked */
  ExpectedLine line; /* the answer and what follows it, if they are known */
  bool from_game;
  Move mistake; /* that was made there */
} Question;

typedef LIST(Question) Questions;

/* Reads a field's moves, which follow one another or else are all from the position. */
static bool read_moves(const Epd *epd, const char *key, bool is_line, ExpectedLine *moves,
                       Error *error) {
  const char *field = epd->fields ? strstr(epd->fields, key) : NULL;
  if (!field) return true;
  field += strlen(key);
  SCOPED char *copy = text_start(field, strcspn(field, ";"), error);
  Position position = epd->position;
  for (char *rest = copy, *word; moves->size < MAX_LINE_MOVES && (word = strsep(&rest, " ,\""));) {
    if (turn_number_length(word) == strlen(word)) continue;
    Move *move = &moves->moves[moves->size++];
    if (!move_parse(word, &position, move, error)) return false;
    if (is_line) position_play(&position, *move);
  }
  return copy;
}

static bool add_puzzle(Questions *questions, const Epd *epd, Error *error) {
  Question question = {epd->position};
  if (!position_check_moves(&epd->position, error) ||
      !read_moves(epd, ";bm ", false, &question.keys, error) ||
      !read_moves(epd, ";pv ", true, &question.line, error))
    return false;
  if (!question.line.size && question.keys.size)
    question.line = (ExpectedLine){1, {question.keys.moves[0]}};
  if (question.line.size) question.position.turn.roll = question.line.moves[0].roll;
  return array_add(questions, question, error);
}

static bool add_mistakes(Questions *questions, const Game *game, ColourSet players, Error *error) {
  for (NodeId id = ROOT; (id = game_node(game, id)->child);) {
    const Node *node = game_node(game, id);
    Mistake mistake = recorded_mistake(game, id);
    if (mistake.loss == 0) continue;
    Question question = {game_position(game, node->parent),
                         .line = {mistake.has_better, {mistake.better}}, .from_game = true,
                         .mistake = node->move};
    question.position.turn.roll = node->move.roll;
    if (bits_have(players, question.position.turn.side) && !array_add(questions, question, error))
      return false;
  }
  return true;
}

static bool add_entries(const Call *call, Questions *questions, ColourSet players) {
  const char *name = call->words[0];
  Error *error = call->error;
  if (file_kind(name) == FILE_PAGE)
    return fail(error, ERROR_USAGE, "%s: a page is for a browser; name a .epd or .stolb file",
                name);
  CLOSED_BY(collection_close) Collection collection;
  if (!call_open_collection(call, name, &collection)) return false;
  for (const Entry *entry;;) {
    if (!collection_next(&collection, &entry, error)) return false;
    if (!entry) return true;
    if (entry->game ? !add_mistakes(questions, entry->game, players, error)
                    : bits_have(players, entry->epd.position.turn.side) &&
                          !add_puzzle(questions, &entry->epd, error))
      return fail_at(error, "%s:%ld", name, entry->line);
  }
}

/* With no file, they are the mistakes of the current game. */
static bool read_questions(const Call *call, Questions *questions) {
  const char *side = call_option(call, "side");
  Error *error = call->error;
  Colour colour = 0;
  if (side && !colour_parse(side, &colour, error)) return false;
  ColourSet players = side ? 1U << colour : (1U << COLOURS) - 1;
  if (call->word_count ? !add_entries(call, questions, players)
                       : !add_mistakes(questions, call->session->now.game, players, error))
    return false;
  if (questions->size) return true;
  if (side)
    error_set(error, ERROR_USAGE, "%s has no puzzle or marked mistake to ask about",
              colour_object(colour));
  else
    error_set(error, ERROR_USAGE, "there is no puzzle or marked mistake to ask about");
  error_append(error, "; 'review' marks a game's mistakes, and 'save' keeps them");
  return call->word_count && fail_at(error, "%s", call->words[0]);
}

/* Sets the next question, or ends the quiz if there is none, and reports the score. */
static bool go_on(Call *call, Quiz quiz, bool ends) {
  Session *session = call->session;
  ends |= quiz.answered == quiz.size;
  json_t *report = result_object(call->result, "quiz");
  result_count(report, "questions", quiz.size);
  result_count(report, "answered", quiz.answered);
  result_count(report, "right", quiz.right);
  result_set(report, "over", json_boolean(ends));
  if (!ends) {
    const Question *question = &quiz.questions[quiz.answered];
    if (!session_begin(session, &question->position, call->error)) return false;
    /* The question is in its file, so leaving it loses nothing. */
    rescue_note_saved(session, session->now.game, true);
    result_count(report, "number", quiz.answered + 1);
    if (question->from_game)
      result_text(report, "mistake", move_text(&question->position, question->mistake).text);
  }
  if (!session_note_change(session, call->error)) return false;
  session->now.quiz = ends ? (Quiz){0} : quiz;
  return true;
}

static bool is_among(const ExpectedLine *moves, int size, Move move, const Rules *rules) {
  for (int i = 0; i < size; i++)
    if (move_same_child(moves->moves[i], move, rules)) return true;
  return false;
}

/* Fills in the answer. A move that the file does not give is reviewed. */
static bool judge(const Call *call, const Question *question, Move move, json_t *answer) {
  const Position *position = &question->position;
  ExpectedLine line = question->line;
  bool starts_line = is_among(&line, line.size > 0, move, &position->rules);
  bool right =
      starts_line || is_among(&question->keys, question->keys.size, move, &position->rules);
  Appraisal appraisal = {.position = *position, .move = move};
  if (!right && !review_move(&appraisal, NULL, &call->session->control, call->error)) return false;
  bool is_marked = appraisal_mark(&appraisal);
  /* A move that was marked by hand may be the best after all. */
  bool repeats = question->from_game &&
                 step_equal_but_for_faces(move.step, question->mistake.step) &&
                 (line.size || appraisal.loss > 0);
  right |= !question->keys.size && !is_marked && !repeats;
  if (right && !starts_line) line = (ExpectedLine){1, {move}};
  result_text(answer, "move", move_text(position, move).text);
  result_set(answer, "right", json_boolean(right));
  result_set(answer, "line", json_line(*position, line.size ? &line : &appraisal.rival, move_text));
  if (is_marked) result_set(answer, "lesson", call_wording(call, json_lesson(&appraisal)));
  return true;
}

bool call_answer_quiz(Call *call, const char *text) {
  const Session *session = call->session;
  Quiz quiz = session->now.quiz;
  const Question *question = &quiz.questions[quiz.answered++];
  /* If the question has a roll, `roll` cannot change it. */
  const Position *position =
      question->position.turn.roll ? &question->position : &session->position;
  json_auto_t *answer = json_pack("{s:n,s:b,s:o}", "move", "right", false, "line",
                                  json_line(question->position, &question->line, move_text));
  Move move;
  if (text &&
      !(move_parse(text, position, &move, call->error) && judge(call, question, move, answer)))
    return false;
  quiz.right += field_flag(answer, "right");
  result_add(call->result, "answers", json_incref(answer));
  return go_on(call, quiz, false);
}

static bool run_quiz(Call *call) {
  Session *session = call->session;
  const char *word = call->word_count ? call->words[0] : "";
  bool skips = text_same(word, "skip"), ends = text_same(word, "off");
  if (skips || ends || (!call->word_count && session->now.quiz.questions)) {
    if (!session->now.quiz.questions) return fail_usage(call, "no quiz is running");
    return skips ? call_answer_quiz(call, NULL) : go_on(call, session->now.quiz, ends);
  }
  Questions questions = {0};
  if (read_questions(call, &questions) && array_grow(&session->quizzes, call->error)) {
    session->quizzes.items[session->quizzes.size++] = questions.items;
    return go_on(call, (Quiz){questions.items, questions.size}, false);
  }
  free(questions.items);
  return false;
}

static void render_answer(const View *view, const json_t *answer) {
  const json_t *line = json_object_get(answer, "line"), *lesson = json_object_get(answer, "lesson");
  view_fields(view, answer,
              field_flag(answer, "right")   ? N_("Right: {line.1}\n")
              : !json_array_size(line)      ? N_("Skipped. The file gives no answer.\n")
              : *field_text(answer, "move") ? N_("Wrong. The answer is {line.1}\n")
                                            : N_("Skipped. The answer is {line.1}\n"));
  if (json_array_size(line) > 1) view_fields(view, answer, "Its line is {line}\n");
  /* The lesson's own search may prefer another move to the file's. */
  if (json_object_get(lesson, "cost") &&
      json_equal(json_object_get(lesson, "best"), json_array_get(line, 0)))
    view_paragraph(view, 0, field_text(lesson, "cost"));
  if (lesson) view_paragraph(view, 0, field_text(lesson, "reason"));
}

void render_quiz(const View *view, const Call *call) {
  const json_t *quiz = json_object_get(call->result, "quiz");
  if (!quiz) return;
  FOR_EACH_ITEM (index, answer, json_object_get(call->result, "answers"))
    render_answer(view, answer);
  if (field_flag(quiz, "over")) {
    view_fields(view, quiz, "The quiz is over. Your score is {right} of {answered}.\n");
    return;
  }
  if (field_count(quiz, "answered"))
    view_fields(view, quiz, "Your score is {right} of {answered}.\n\n");
  else if (view->interactive)
    view_printf(view, "Type a move. 'quiz skip' gives the answer, and 'quiz off' ends the quiz.\n");
  Diagram diagram = session_diagram(call->session);
  /* The prompt draws the board after every change. */
  if (!view->interactive) diagram_write_text(view, &diagram);
  view_fields(
      view, quiz,
      *field_text(quiz, "mistake")
          ? N_("Question {number} of {questions}: {mistake} was played here. Find a better move.\n")
          : N_("Question {number} of {questions}: find the best move.\n"));
}

const Command QUIZ_COMMANDS[] = {
    {"quiz", "[FILE|skip|off] [side=COLOUR] [encoding=NAME]", 0, 1, run_quiz, render_quiz,
     .brief = "quiz.questions quiz.right",
     .summary = N_("solve a file's puzzles, or the mistakes of its reviewed games"),
     .details = N_("Type a move to answer, and the next question is set. In place of a game's "
                   "mistake, any move that 'review' would not mark is right. side= asks only about "
                   "that colour's moves. 'quiz' alone asks about the current game, or shows the "
                   "question again. 'quiz skip' gives "
                   "its answer, and 'quiz off' or a new game ends the quiz."),
     .examples = "position 2b/3/w2 w Q 0\nsave quiz.epd\nquiz quiz.epd\nQa1-c3"},
    {0},
};
