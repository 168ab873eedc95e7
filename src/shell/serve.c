/* The UCI loop. One thread reads all the commands, and another searches. */
#include "shell/serve.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output/values.h"
#include "session/command.h"
#include "shell/console.h"
#include "shell/go.h"
#include "stolb/base/pool.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

enum { MOST_LINES = 500, LONGEST_WAIT_MS = 100 };

typedef struct Server Server;

typedef struct UciCommand {
  const char *word;
  bool (*run)(Server *server); /* may be NULL */
  bool is_urgent;              /* it does not wait for a search */
} UciCommand;

struct Server {
  Sink divides;
  Session *session;
  Error *error;
  ServerOptions options;
  /* The last ones given were refused, so no answer would be right. */
  bool lacks_rules, lacks_position;
  Reader reader;
  bool has_waited; /* for input, since the last `go` */
  bool has_quit, has_failed;
  GoCommand *go; /* or NULL */
  /* The line that was read and is yet to be run. With no command, the error says why. */
  bool has_line;
  const UciCommand *command;
  char *rest; /* after the command's word */
};

static void print_error(const Error *error) {
  flockfile(stdout);
  view_line(&(View){.out = stdout}, "info string error: ", error->message);
  funlockfile(stdout);
}

static bool greet(Server *server) {
  const Session *session = server->session;
  printf("id name stolb " STOLB_VERSION "\n"
         "id author the stolb project\n"
         "option name Rules type string default %s\n"
         "option name Notation type combo default stolb var stolb var chess\n"
         "option name Threads type spin default %d min 1 max %d\n"
         "option name Hash type spin default %d min 1 max %d\n"
         "option name MultiPV type spin default 1 min 1 max %d\n"
         "option name Ponder type check default false\n"
         "info string answers d\n"
         "uciok\n",
         rules_text(&session->position.rules).text, session->control.threads, MAX_THREADS,
         TABLE_MEGABYTES_BY_DEFAULT, MOST_TABLE_MEGABYTES, MOST_LINES);
  return true;
}

static bool be_ready(Server *server) {
  (void)server;
  puts("readyok");
  return true;
}

static bool begin_game(Server *server) {
  search_forget(&server->session->memory);
  return true;
}

static bool set_rules(Server *server, const char *text) {
  Session *session = server->session;
  Rules rules = rules_default();
  server->lacks_rules = !rules_parse_stored(text, &session->presets, &rules, server->error);
  Position start;
  position_start(&start, &rules);
  server->lacks_position = false;
  return !server->lacks_rules && session_begin(session, &start, server->error);
}

/* A chess program need not know of rules as well. */
static bool set_notation(Server *server, const char *text) {
  Rules usual = rules_default();
  return notation_parse(text, &server->options.notation, server->error) &&
         (server->options.notation != NOTATION_CHESS || server->lacks_rules ||
          !rules_equal(&server->session->position.rules, &usual) || set_rules(server, CHESS_RULES));
}

/* Programs that were written for Stockfish set its options too, and expect no answer. */
static bool set_option(Server *server) {
  ServerOptions *options = &server->options;
  Error *error = server->error;
  char *rest = server->rest;
  while (*rest && !text_same(next_word(&rest), "name")) continue;
  const char *name = next_word(&rest);
  if (!text_same(next_word(&rest), "value") && !text_same(name, "Rules")) return true;
  const char *value = text_trim(rest);
  if (text_same(name, "Rules")) return set_rules(server, value);
  if (text_same(name, "Notation")) return set_notation(server, value);
  if (text_same(name, "Ponder")) options->names_reply = text_same(value, "true");
  if (text_same(name, "MultiPV"))
    return number_parse(value, (Range){name, 1, MOST_LINES}, &options->lines, error);
  if (text_same(name, "Hash"))
    return number_parse(value, (Range){name, 1, MOST_TABLE_MEGABYTES}, &options->table_megabytes,
                        error) &&
           begin_game(server);
  uint64_t threads;
  if (!text_same(name, "Threads")) return true;
  if (!number_parse(value, (Range){name, 1, MAX_THREADS}, &threads, error)) return false;
  server->session->control.threads = (int)threads;
  return true;
}

/* Of the results of commands, only a divide is shown. */
static bool print_divide(Sink *self, const Call *call) {
  const Server *server = (Server *)self;
  const Position *position = &server->session->position;
  if (!json_object_get(call->result, "nodes")) return true;
  FOR_EACH_FIELD (text, count, json_object_get(call->result, "moves")) {
    Move move;
    if (!move_parse(text, position, &move, call->error)) return false;
    printf("%s: %s\n", move_text_in(server->options.notation, position, move).text,
           count_text(count_of_json(count)).text);
  }
  printf("\nNodes searched: %s\n\n", count_text(field_count(call->result, "nodes")).text);
  return true;
}

/* Runs the shell's command of this name. */
static bool run_in_shell(Server *server, const char *name, const char *rest) {
  SCOPED char *line = NULL;
  if (asprintf(&line, "%s %s", name, rest) < 0) return line = NULL, fail_memory(server->error);
  bool ran = session_run(server->session, line, &server->divides, server->error);
  undo_clear(&server->session->undo);
  return ran;
}

static bool set_position(Server *server) {
  Session *session = server->session;
  char *moves = server->options.notation == NOTATION_CHESS ? strstr(server->rest, "moves") : NULL;
  if (moves) *moves = '\0', moves += strlen("moves");
  server->lacks_position = true;
  if (!run_in_shell(server, "position", server->rest)) return false;
  for (const char *text; moves && *(text = next_word(&moves));) {
    Move move;
    if (!move_parse_in(NOTATION_CHESS, text, &session->position, &move, server->error) ||
        !session_play(session, move, server->error))
      return false;
  }
  server->lacks_position = false;
  return true;
}

static bool check_position(const Server *server) {
  return server->lacks_rules || server->lacks_position
             ? fail(server->error, ERROR_USAGE, "the last rules or position were refused")
             : notation_check(server->options.notation, &server->session->position.rules,
                              server->error);
}

static bool display(Server *server) {
  const Position *position = &server->session->position;
  bool is_known = check_position(server);
  if (!is_known) print_error(server->error);
  printf("Fen: %s\n",
         is_known ? position_text_in(server->options.notation, position).text : "(none)");
  return true;
}

static bool stop(Server *server) {
  if (server->go) go_stop(server->go);
  return true;
}

static bool hit_ponder(Server *server) {
  if (server->go) go_ponder_hit(server->go);
  return true;
}

static bool quit(Server *server) { return server->has_quit = true; }

static bool run_go(Server *server);

/* The first also stands for the end of the input. */
static const UciCommand UCI_COMMANDS[] = {{"quit", quit},
                                          {"uci", greet},
                                          {"setoption", set_option},
                                          {"ucinewgame", begin_game},
                                          {"position", set_position},
                                          {"d", display},
                                          {"go", run_go},
                                          {"isready", be_ready, true},
                                          {"stop", stop, true},
                                          {"ponderhit", hit_ponder, true},
                                          {"debug", NULL, true},
                                          {"register", NULL, true},
                                          {"", NULL, true}};

/* Words before the first that is known are passed over. It fails only if it can read no more. */
static bool read_command(Server *server) {
  Error *error = server->error;
  server->has_line = true;
  server->command = NULL;
  if (!reader_next(&server->reader, &server->rest, error))
    return !server->reader.lines.failed && error->kind != ERROR_INTERRUPTED;
  if (!server->rest) return server->command = UCI_COMMANDS, true;
  const char *word = next_word(&server->rest), *first = word;
  do
    for (const UciCommand *command = UCI_COMMANDS; command < UCI_COMMANDS + LENGTH(UCI_COMMANDS);
         command++)
      if (strcmp(word, command->word) == 0) return server->command = command, true;
  while (*(word = next_word(&server->rest)));
  error_set(error, ERROR_USAGE, "unknown command '%s'", excerpt(first).text);
  return true;
}

static bool dispatch(Server *server) {
  const UciCommand *command = server->command;
  server->has_line = false;
  if (command && (!command->run || command->run(server))) return true;
  if (server->has_failed || server->error->kind == ERROR_INTERRUPTED) return false;
  print_error(server->error);
  return true;
}

/* Reads up to the first line that must wait for the search. That stops an infinite one. So does
   `quit`, unless it came along with the `go`, as in a file of commands. */
static bool read_while_searching(Server *server) {
  GoCommand *go = server->go;
  for (;;) {
    if (!read_command(server)) return false;
    bool is_live = server->has_waited || go->is_infinite;
    if (server->command ? !server->command->is_urgent : !is_live) break;
    if (!dispatch(server) || !console_flush(server->error)) return false;
  }
  if (go->is_infinite || (server->command == UCI_COMMANDS && server->rest && server->has_waited))
    go_stop(go);
  return true;
}

/* If the calling thread has done reading before the other starts, it does the search too. */
static bool read_and_search(Worker *worker, void *job, Error *error) {
  Server *server = job;
  if (worker_is_caller(worker) && !read_while_searching(server))
    return *error = *server->error, false;
  Control control = worker_control(worker);
  uint64_t task;
  if (!worker_claim(worker, &task) || task > 0 || go_run(server->go, &control, error)) return true;
  if (error->kind == ERROR_INTERRUPTED) return false;
  print_error(error);
  puts("bestmove (none)");
  return console_flush(error);
}

static bool search(Server *server) {
  GoCommand go = {server->session, server->options};
  Control control = server->session->control;
  control.threads = 2;
  server->go = &go;
  server->has_waited = false;
  Error error;
  bool answered = go_parse(&go, server->rest, server->error) &&
                  (pool_run(&control, 2, read_and_search, server, &error) ||
                   (*server->error = error, server->has_failed = true, false));
  server->go = NULL;
  free(go.moves.items);
  return answered;
}

/* It always ends in the line that the other side waits for. */
static bool run_go(Server *server) {
  bool counts = text_starts(server->rest, "perft");
  if (check_position(server) &&
      (counts ? run_in_shell(server, "go", server->rest) : search(server)))
    return true;
  if (server->has_failed || server->error->kind == ERROR_INTERRUPTED) return false;
  print_error(server->error);
  const Position *position = &server->session->position;
  Outcome outcome = position_outcome(position);
  if (!counts && outcome.ending && !position->rules.dice.count && check_position(server))
    printf("info depth 0 score %s 0\n", bits_several(outcome.winners) ? "cp" : "mate");
  puts(counts ? "\nNodes searched: 0\n" : "bestmove (none)");
  return true;
}

/* A signal that came just before a blocking read would not end it, so this polls first. */
static ssize_t read_input(void *host, char *bytes, size_t size) {
  Server *server = host;
  for (int wait = 0; poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, wait) <= 0;
       wait = LONGEST_WAIT_MS) {
    server->has_waited = true;
    if (!control_proceed(&server->session->control, 0, IGNORED)) return errno = EINTR, -1;
  }
  return read(STDIN_FILENO, bytes, size);
}

/* As Stockfish does, it prints one line at the start, and an empty one after a divide. The perftree
   debugger waits for both. */
bool serve_protocol(Session *session, Error *error) {
  Server server = {{print_divide, .built_in = true}, session, error, {.lines = 1}};
  puts("stolb " STOLB_VERSION);
  bool serves =
      reader_attach(&server.reader, fopencookie(&server, "r", (cookie_io_functions_t){read_input}),
                    "<stdin>", NULL, session_audience(session), error);
  while (serves && !server.has_quit)
    serves =
        console_flush(error) && (server.has_line || read_command(&server)) && dispatch(&server);
  reader_close(&server.reader);
  return serves;
}
