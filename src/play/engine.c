/* An engine's processes: starting them, lending them out, logging what is said, and ending them. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "play/engine_process.h"
#include "stolb/io/path.h"
#include "stolb/variants/rules.h"

#define SECONDS_TO_QUIT 1.0

struct Engine {
  pthread_mutex_t lock;
  EngineProcess *idle;
  EngineSettings settings;
  Engine *next; /* the same program with other settings */
  EngineLog *log;
  const char *name;
  char command[];
};

Engine *engine_new(const char *name, const char *command, EngineLog *log, Error *error) {
  if (!program_check(command, error)) return NULL;
  Engine *engine = allocate(sizeof *engine + strlen(command) + 1, error);
  if (!engine) return NULL;
  pthread_mutex_init(&engine->lock, NULL);
  engine->name = name;
  engine->log = log;
  stpcpy(engine->command, command);
  return engine;
}

Engine *engine_with(Engine *engine, const EngineSettings *settings, Error *error) {
  for (; engine->settings.notation != settings->notation ||
         strcmp(engine->settings.options, settings->options) != 0;
       engine = engine->next) {
    if (engine->next) continue;
    if (!(engine->next = engine_new(engine->name, engine->command, engine->log, error)))
      return NULL;
    engine->next->settings = *settings;
  }
  return engine;
}

const char *engine_name(const Engine *engine) { return engine->name; }
const char *engine_command(const Engine *engine) { return engine->command; }
const EngineSettings *engine_settings(const Engine *engine) { return &engine->settings; }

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
  process->engine = engine;
  process->in_game &= !new_game;
  return process;
}

void engine_return(Engine *engine, EngineProcess *process) {
  pthread_mutex_lock(&engine->lock);
  process->next = engine->idle;
  engine->idle = process;
  pthread_mutex_unlock(&engine->lock);
}

bool engine_log_open(EngineLog *log, const char *name, Error *error) {
  FilePath path;
  if (!path_expand(name, &path, error)) return false;
  FILE *file = fopen(path.text, "ae");
  if (!file) return fail_system(error, "write", name);
  engine_log_close(log);
  setlinebuf(log->file = file);
  return true;
}

void engine_log_close(EngineLog *log) {
  if (log->file) fclose(log->file);
  log->file = NULL;
}

/* A full disk is not the engine's fault, so it is no ERROR_IO. */
static bool log_line(const EngineProcess *process, char arrow, const char *line, Error *error) {
  FILE *file = process->engine->log->file;
  if (!file) return true;
  struct timespec now;
  ShortText stamp;
  clock_gettime(CLOCK_REALTIME, &now);
  strftime(stamp.text, sizeof stamp.text, "%FT%T", gmtime_r(&now.tv_sec, &(struct tm){0}));
  flockfile(file);
  fprintf(file, "%s.%06ldZ %s#%u %c ", stamp.text, now.tv_nsec / 1000, process->engine->name,
          process->number, arrow);
  text_write_escaped(file, line, "");
  bool written = fputc('\n', file) != EOF;
  funlockfile(file);
  return written || fail(error, ERROR_LIMIT, "cannot write the log: %s", _(strerror(errno)));
}

static bool write_message(EngineProcess *process, Deadline deadline, Error *error) {
  bool written =
      fputc('\0', process->out) == 0 && fflush(process->out) == 0 && !ferror(process->out);
  rewind(process->out);
  if (!written) return fail_memory(error);
  for (char *line = process->message.items, *end; (end = strchr(line, '\n')); line = end + 1) {
    *end = '\0';
    if (!log_line(process, '>', line, error)) return false;
    *end = '\n';
  }
  return subprocess_write(process->child, process->message.items, deadline, error);
}

bool process_read_line(EngineProcess *process, char **line, Deadline deadline, Error *error) {
  if (!subprocess_read_line(process->child, line, deadline, error)) return false;
  const char *complaint = process->warns ? after_word(*line, "info string error:") : NULL;
  if (complaint)
    notice(process->engine->log->notices, "engine %s says: %.400s", process->engine->name,
           complaint);
  return log_line(process, '<', *line, error);
}

char *after_word(char *line, const char *word) {
  if (!text_starts(line, word)) return NULL;
  char *rest = line + strlen(word);
  return !*rest || text_spaces(rest) ? rest + text_spaces(rest) : NULL;
}

bool process_await(EngineProcess *process, const char *word, Deadline deadline, char **rest,
                   Error *error) {
  for (char *line; process_read_line(process, &line, deadline, error);)
    if ((*rest = after_word(line, word))) return true;
  return error->kind == ERROR_IO && fail_at(error, "no %s", word);
}

bool process_send(EngineProcess *process, Deadline deadline, Error *error) {
  char *rest;
  return write_message(process, deadline, error) &&
         process_await(process, "readyok", deadline, &rest, error);
}

bool kill_unless(bool answered, EngineProcess *process) {
  if (answered) return true;
  subprocess_close(process->child, (Deadline){0});
  process->child = NULL;
  return false;
}

/* Keeps the lines that list its options. */
static bool read_greeting(EngineProcess *process, Buffer *listed, Deadline deadline, Error *error) {
  for (char *line; process_read_line(process, &line, deadline, error);) {
    if (after_word(line, "uciok")) return true;
    process->shows_board |= strcmp(line, "info string answers d") == 0;
    if (after_word(line, "option") && listed->size < MOST_OUTPUT &&
        !buffer_add(listed, line, strlen(line), error))
      return false;
  }
  return error->kind == ERROR_IO && fail_at(error, "no uciok");
}

/* An engine passes over an option that it lacks, so a slip in its name would go unnoticed. */
static void write_options(const EngineProcess *process, const char *listed) {
  const Engine *engine = process->engine;
  EngineSettings settings = engine->settings;
  if (settings.notation == NOTATION_CHESS)
    fputs("setoption name Notation value chess\n", process->out);
  for (char *rest = settings.options, *value; *rest && (value = strsep(&rest, "\n"));) {
    const char *name = strsep(&value, "=");
    LongText declared;
    snprintf(declared.text, sizeof declared.text, "option name %s type", name);
    if (listed && !text_contains_any_case(listed, declared.text))
      notice(engine->log->notices, "engine %s lists no option '%s'", engine->name, name);
    fprintf(process->out, "setoption name %s%s%s\n", name, *value ? " value " : "", value);
  }
}

bool process_start(EngineProcess *process, EngineQuestion question, Error *error) {
  const Engine *engine = process->engine;
  RulesSetting setting = rules_setting(&question.position->rules);
  Deadline deadline = deadline_in(question.timeout, question.control);
  SCOPED Buffer listed = {0};
  process->rules = (Rules){0};
  process->number = ++engine->log->processes;
  process->shows_board = engine->settings.notation == NOTATION_CHESS;
  process->child = subprocess_open(&(Program){engine->command, NULL, setting.text}, error);
  if (!process->child) return false;
  fputs("uci\n", process->out);
  bool greeted =
      write_message(process, deadline, error) && read_greeting(process, &listed, deadline, error);
  if (greeted) write_options(process, process->warns ? listed.items : NULL);
  if (!greeted && clock_seconds() > deadline.at)
    error_append(error, ", but does it flush its output?");
  return greeted;
}

void engine_quit(Engine *engine) {
  Deadline deadline = deadline_in(SECONDS_TO_QUIT, NULL);
  for (EngineProcess *process = engine->idle; process; process = process->next)
    if (process->child && fputs("quit\n", process->out) != EOF)
      write_message(process, deadline, IGNORED);
  while (engine->idle) {
    EngineProcess *process = engine->idle;
    engine->idle = process->next;
    subprocess_close(process->child, deadline);
    fclose(process->out);
    free(process->message.items);
    free(process);
  }
  if (engine->next) engine_quit(engine->next);
}

void engine_free(Engine *engine) {
  engine_quit(engine);
  if (engine->next) engine_free(engine->next);
  pthread_mutex_destroy(&engine->lock);
  free(engine);
}

RulesSetting rules_setting(const Rules *rules) {
  RulesSetting setting;
  snprintf(setting.text, sizeof setting.text, "STOLB_RULES=%s", rules_full_text(rules).text);
  return setting;
}
