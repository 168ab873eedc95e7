/* stolb's side of the protocol. Each question goes out in one write, with `isready` before it. So
   whatever comes before `readyok` is stale, and is never taken for the answer. */
#include <math.h>
#include <string.h>

#include "play/engine_process.h"
#include "stolb/base/words.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

RulesSetting rules_setting(const Rules *rules) {
  RulesSetting setting;
  snprintf(setting.text, sizeof setting.text, "STOLB_RULES=%s", rules_full_text(rules).text);
  return setting;
}

static bool add(EngineProcess *process, const char *words, const char *value, Error *error) {
  return buffer_add(&process->message, words, strlen(words), error) &&
         buffer_add(&process->message, value, strlen(value), error);
}

/* What follows the line's first word, if that is this one; or else NULL. */
static char *after_word(char *line, const char *word) {
  size_t length = strlen(word);
  bool starts = strncmp(line, word, length) == 0 && (!line[length] || text_spaces(line + length));
  return starts ? line + length + text_spaces(line + length) : NULL;
}

static bool await(EngineProcess *process, const char *word, Patience patience, char **rest,
                  Error *error) {
  for (char *line; dialogue_hear(process->dialogue, &line, patience, error);)
    if ((*rest = after_word(line, word))) return true;
  return error->kind == ERROR_IO && fail_at(error, "no %s", word);
}

/* A process that failed, or was interrupted, may still answer. So it is not asked again. */
static bool kill_unless(bool answered, EngineProcess *process) {
  if (answered) return true;
  dialogue_close(process->dialogue, (Patience){0});
  process->dialogue = NULL;
  return false;
}

static bool start(EngineProcess *process, EngineQuestion question, Error *error) {
  RulesSetting setting = rules_setting(&question.position->rules);
  Patience patience = patience_for(question.timeout, question.control);
  char *rest;
  process->rules = (Rules){0};
  process->dialogue = dialogue_open(&(Program){process->command, NULL, setting.text}, error);
  bool greeted = process->dialogue && dialogue_say(process->dialogue, "uci\n", patience, error) &&
                 await(process, "uciok", patience, &rest, error);
  if (!greeted && clock_seconds() > patience.deadline)
    error_append(error, ", but does it flush its output?");
  return greeted;
}

static bool send_message(EngineProcess *process, Patience patience, Error *error) {
  char *rest;
  return dialogue_say(process->dialogue, process->message.items, patience, error) &&
         await(process, "readyok", patience, &rest, error);
}

/* Getting ready has a time of its own, apart from the move's. */
static bool get_ready(EngineProcess *process, EngineQuestion question, bool for_game,
                      Error *error) {
  const Rules *rules = &question.position->rules;
  if (!process->dialogue && !start(process, question, error)) return false;
  bool knows_rules = rules_equal(rules, &process->rules);
  process->in_game &= knows_rules;
  bool begins_game = for_game && !process->in_game;
  if (knows_rules && !begins_game) return true;
  process->rules = *rules;
  process->in_game = begins_game;
  process->message.size = 0;
  return (knows_rules ||
          (add(process, "setoption name Rules value ", rules_full_text(rules).text, error) &&
           add(process, "\n", "", error))) &&
         add(process, begins_game ? "ucinewgame\n" : "", "isready\n", error) &&
         send_message(process, patience_for(question.timeout, question.control), error);
}

bool engine_greet(EngineProcess *process, EngineQuestion question, Error *error) {
  return kill_unless(get_ready(process, question, false, error), process);
}

static bool add_position(EngineProcess *process, const Position *position, Error *error) {
  process->message.size = 0;
  return add(process, "isready\nposition fen ", position_text(position).text, error);
}

static bool add_game(EngineProcess *process, const History *history, Error *error) {
  Position position = *history->start;
  if (!add_position(process, &position, error)) return false;
  for (size_t i = 0; i < history->size; i++) {
    Move move = history->items[i].move;
    if (!add(process, i ? " " : " moves ", move_text(&position, move).text, error)) return false;
    position_play(&position, move);
  }
  return true;
}

static bool add_go(EngineProcess *process, Budget budget, Error *error) {
  Count milliseconds = (Count)fmax(round(1000 * budget.seconds), 1);
  return add(process, "\ngo", "", error) &&
         (!budget.depth || add(process, " depth ", count_text((Count)budget.depth).text, error)) &&
         (!budget.nodes || add(process, " nodes ", count_text(budget.nodes).text, error)) &&
         (budget.seconds <= 0 ||
          add(process, " movetime ", count_text(milliseconds).text, error)) &&
         add(process, "\n", "", error);
}

static bool hear_move(EngineProcess *process, EngineQuestion question, double budget, Move *move,
                      Error *error) {
  Patience patience = patience_for(question.timeout, question.control);
  patience.deadline += budget;
  char *text;
  if (!send_message(process, patience, error) ||
      !await(process, "bestmove", patience, &text, error))
    return false;
  text[strcspn(text, " \t")] = '\0';
  if (move_parse(text, question.position, move, error)) return true;
  error->kind = ERROR_IO;
  return false;
}

bool engine_choose(EngineProcess *process, EngineQuestion question, const History *history,
                   Budget budget, Move *move, Error *error) {
  bool chosen = get_ready(process, question, true, error) &&
                (history && history->size ? add_game(process, history, error)
                                          : add_position(process, question.position, error)) &&
                add_go(process, budget, error) &&
                hear_move(process, question, budget.seconds, move, error);
  return kill_unless(chosen, process);
}

static bool hear_divide(EngineProcess *process, Patience patience, Buffer *output, Error *error) {
  for (char *line; dialogue_hear(process->dialogue, &line, patience, error);) {
    if (after_word(line, "info")) continue;
    if (output->size > MOST_OUTPUT)
      return fail(error, ERROR_IO, "flooded its output with more than %d MiB", MOST_OUTPUT >> 20);
    if (!buffer_add(output, line, strlen(line), error) || !buffer_add(output, "\n", 1, error))
      return false;
    if (text_starts(line, "Nodes searched") || (*line && !line[strspn(line, DIGITS)])) return true;
  }
  return error->kind == ERROR_IO && fail_at(error, "no total");
}

bool engine_divide(EngineProcess *process, EngineQuestion question, const char *move, int depth,
                   Buffer *output, Error *error) {
  bool asked = get_ready(process, question, false, error) &&
               add_position(process, question.position, error) &&
               (!move || add(process, " moves ", move, error)) &&
               add(process, "\ngo perft ", count_text((Count)depth).text, error) &&
               add(process, "\n", "", error);
  Patience patience = patience_for(question.timeout, question.control);
  return kill_unless(asked && send_message(process, patience, error) &&
                         hear_divide(process, patience, output, error),
                     process);
}
