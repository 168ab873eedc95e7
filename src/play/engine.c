/* An engine's processes, and stolb's side of the protocol. Each question goes out in one write,
   with `isready` before it. So whatever comes before `readyok` is stale, and is never taken for the
   answer. */
#include "stolb/play/engine.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/io/program.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

#define SECONDS_TO_QUIT 1.0

struct EngineProcess {
  const char *command;
  Dialogue *dialogue; /* NULL unless it runs, and has been greeted */
  Rules rules;        /* that it was told */
  bool in_game;       /* it has had ucinewgame since this game began */
  FILE *out;          /* writes the next message */
  Buffer message;
  EngineProcess *next;
};

struct Engine {
  pthread_mutex_t lock;
  EngineProcess *idle;
  char command[];
};

Engine *engine_new(const char *command, Error *error) {
  if (!program_check(command, error)) return NULL;
  Engine *engine = allocate(sizeof *engine + strlen(command) + 1, error);
  if (!engine) return NULL;
  pthread_mutex_init(&engine->lock, NULL);
  stpcpy(engine->command, command);
  return engine;
}

const char *engine_command(const Engine *engine) { return engine->command; }

EngineProcess *engine_borrow(Engine *engine, bool new_game, Error *error) {
  pthread_mutex_lock(&engine->lock);
  EngineProcess *process = engine->idle;
  if (process) engine->idle = process->next;
  pthread_mutex_unlock(&engine->lock);
  if (!process && !(process = allocate(sizeof *process, error))) return NULL;
  if (!process->out &&
      !(process->out = open_memstream(&process->message.items, &process->message.size))) {
    free(process);
    return (void)fail_memory(error), NULL;
  }
  process->command = engine->command;
  process->in_game &= !new_game;
  return process;
}

void engine_return(Engine *engine, EngineProcess *process) {
  pthread_mutex_lock(&engine->lock);
  process->next = engine->idle;
  engine->idle = process;
  pthread_mutex_unlock(&engine->lock);
}

void engine_quit(Engine *engine) {
  Patience patience = patience_for(SECONDS_TO_QUIT, NULL);
  for (const EngineProcess *process = engine->idle; process; process = process->next)
    if (process->dialogue) dialogue_say(process->dialogue, "quit\n", patience, IGNORED);
  while (engine->idle) {
    EngineProcess *process = engine->idle;
    engine->idle = process->next;
    dialogue_close(process->dialogue, patience);
    fclose(process->out);
    free(process->message.items);
    free(process);
  }
}

void engine_free(Engine *engine) {
  engine_quit(engine);
  pthread_mutex_destroy(&engine->lock);
  free(engine);
}

RulesSetting rules_setting(const Rules *rules) {
  RulesSetting setting;
  snprintf(setting.text, sizeof setting.text, "STOLB_RULES=%s", rules_full_text(rules).text);
  return setting;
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
  bool written =
      fputc('\0', process->out) == 0 && fflush(process->out) == 0 && !ferror(process->out);
  rewind(process->out);
  return (written || fail_memory(error)) &&
         dialogue_say(process->dialogue, process->message.items, patience, error) &&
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
  if (!knows_rules)
    fprintf(process->out, "setoption name Rules value %s\n", rules_full_text(rules).text);
  fputs(begins_game ? "ucinewgame\nisready\n" : "isready\n", process->out);
  return send_message(process, patience_for(question.timeout, question.control), error);
}

bool engine_greet(EngineProcess *process, EngineQuestion question, Error *error) {
  return kill_unless(get_ready(process, question, false, error), process);
}

static void write_game(FILE *out, Position position, const PastMove *moves, size_t size) {
  fprintf(out, "isready\nposition fen %s", position_text(&position).text);
  for (size_t i = 0; i < size; i++) {
    fprintf(out, i ? " %s" : " moves %s", move_text(&position, moves[i].move).text);
    position_play(&position, moves[i].move);
  }
}

static void write_go(FILE *out, Budget budget) {
  fputs("\ngo", out);
  if (budget.depth) fprintf(out, " depth %d", budget.depth);
  if (budget.nodes) fprintf(out, " nodes %" PRIu64, budget.nodes);
  if (budget.seconds > 0) fprintf(out, " movetime %.0f", fmax(round(1000 * budget.seconds), 1));
  fputc('\n', out);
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
  if (!kill_unless(get_ready(process, question, true, error), process)) return false;
  if (history && history->size)
    write_game(process->out, *history->start, history->items, history->size);
  else
    write_game(process->out, *question.position, NULL, 0);
  write_go(process->out, budget);
  return kill_unless(hear_move(process, question, budget.seconds, move, error), process);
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
  if (!engine_greet(process, question, error)) return false;
  write_game(process->out, *question.position, NULL, 0);
  fprintf(process->out, "%s%s\ngo perft %d\n", move ? " moves " : "", move ? move : "", depth);
  Patience patience = patience_for(question.timeout, question.control);
  return kill_unless(send_message(process, patience, error) &&
                         hear_divide(process, patience, output, error),
                     process);
}
