#include "shell/serve.h"

#include <stdlib.h>
#include <string.h>

#include "shell/console.h"
#include "stolb/io/reader.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct Server {
  Session *session;
  Sink *sink;
  bool lacks_rules,
      lacks_position; /* the last ones given were refused, so no answer would be right */
  Error *error;
} Server;

static bool ignore_result(Sink *self, const Call *call) {
  (void)self, (void)call;
  return true;
}

static char *next_word(char **line) {
  *line += strspn(*line, " \t");
  char *word = *line;
  *line += strcspn(*line, " \t");
  if (**line) *(*line)++ = '\0';
  return word;
}

static bool greet(Server *server, char *rest) {
  (void)server, (void)rest;
  fputs("id name stolb " STOLB_VERSION "\noption name Rules type string default kremlin\nuciok\n",
        stdout);
  return true;
}

static bool be_ready(Server *server, char *rest) {
  (void)server, (void)rest;
  puts("readyok");
  return true;
}

/* Programs that were written for Stockfish set its options, and expect no answer. */
static bool set_option(Server *server, char *rest) {
  Session *session = server->session;
  if (!text_same(next_word(&rest), "name") || !text_same(next_word(&rest), "Rules")) return true;
  next_word(&rest);
  Rules rules = rules_default();
  server->lacks_rules = !rules_parse_stored(rest, &session->presets, &rules, server->error);
  Position start;
  position_start(&start, &rules);
  server->lacks_position = false;
  return !server->lacks_rules && session_begin(session, &start, server->error);
}

/* Runs the shell's command of this name. */
static bool run_command(const Server *server, const char *name, const char *rest, Sink *sink) {
  char *line;
  if (asprintf(&line, "%s %s", name, rest) < 0) return fail_memory(server->error);
  sink->built_in = true;
  bool ran = session_run(server->session, line, sink, server->error);
  sink->built_in = false;
  past_forget(&server->session->past);
  free(line);
  return ran;
}

static bool set_position(Server *server, char *rest) {
  server->lacks_position = !run_command(server, "position", rest, &(Sink){ignore_result});
  return !server->lacks_position;
}

/* Other words, such as UCI's clocks, are passed over. */
static bool read_budget(char *rest, Budget *budget, Error *error) {
  uint64_t depth = 0, milliseconds = 0;
  for (const char *word; *(word = next_word(&rest));) {
    uint64_t *value = strcmp(word, "depth") == 0      ? &depth
                      : strcmp(word, "nodes") == 0    ? &budget->nodes
                      : strcmp(word, "movetime") == 0 ? &milliseconds
                                                      : NULL;
    Range range = {word, 1, value == &depth ? MAX_DEPTH : INT64_MAX};
    if (value && !number_parse(next_word(&rest), range, value, error)) return false;
  }
  budget->depth = (int)depth;
  budget->seconds = (double)milliseconds / 1000;
  return true;
}

/* Unless time is its budget, the choice depends on the seed and the position alone, and not on what
   was asked before. */
static bool choose(const Server *server, char *rest, Move *move) {
  Session *session = server->session;
  Position position = session->position;
  Agent agent = {AGENT_SEARCH};
  if (!read_budget(rest, &agent.budget, server->error) ||
      !position_check_moves(&position, server->error))
    return false;
  agent.memory = session_memory(session, agent.budget);
  Key key = variant_of(&position)->key(&position, position_salt(&position), false);
  Rng rng = rng_stream(session->seed, key.low + position.turn.counter);
  if (position_awaits_roll(&position)) position.turn.roll = dice_throw(&position.rules.dice, &rng);
  History history = {0};
  bool chosen =
      game_history(session->now.game, session->now.node, &history, server->error) &&
      agent_choose(&agent, &position, &history, &rng, &session->control, move, server->error);
  free(history.items);
  return chosen;
}

static void complain(const Error *error) {
  view_line(&(View){.out = stdout}, "info string error: ", error->message);
}

/* It always ends in the line that the other side waits for. */
static bool go(Server *server, char *rest) {
  bool counts = text_starts(rest + strspn(rest, " \t"), "perft");
  Move move;
  bool answered = server->lacks_rules || server->lacks_position
                      ? fail(server->error, ERROR_USAGE, "the last rules or position were refused")
                  : counts ? run_command(server, "go", rest, server->sink)
                           : choose(server, rest, &move);
  if (!answered && server->error->kind == ERROR_INTERRUPTED) return false;
  if (!answered) complain(server->error);
  if (counts)
    puts(answered ? "" : "\nNodes searched: 0\n");
  else
    printf("bestmove %s\n", answered ? move_text(&server->session->position, move).text : "(none)");
  return true;
}

static bool obey(Server *server, const char *word, char *rest) {
  static const struct {
    const char *word;
    bool (*obey)(Server *server, char *rest);
  } ORDERS[] = {{"uci", greet},
                {"isready", be_ready},
                {"setoption", set_option},
                {"position", set_position},
                {"go", go},
                {"ucinewgame"},
                {"stop"},
                {""}};
  for (int i = 0; i < LENGTH(ORDERS); i++)
    if (strcmp(word, ORDERS[i].word) == 0) return !ORDERS[i].obey || ORDERS[i].obey(server, rest);
  return fail(server->error, ERROR_USAGE, "unknown command '%s'", excerpt(word).text);
}

static bool serve_lines(Server *server, Reader *reader) {
  Error *error = server->error;
  while (console_flush(error)) {
    char *line;
    bool read = reader_next(reader, &line, error);
    const char *word = line ? next_word(&line) : "quit";
    if (read && strcmp(word, "quit") == 0) return true;
    if (read && obey(server, word, line)) continue;
    if (reader->lines.failed || error->kind == ERROR_INTERRUPTED) break;
    complain(error);
  }
  return false;
}

/* As Stockfish does, it prints one line at the start, and an empty one after a divide. The perftree
   debugger waits for both. */
bool serve_protocol(Session *session, Sink *sink, Error *error) {
  puts("stolb " STOLB_VERSION);
  CLOSED_BY(reader_close) Reader reader;
  return reader_open(&reader, "-", NULL, session_audience(session), error) &&
         serve_lines(&(Server){session, sink, .error = error}, &reader);
}
