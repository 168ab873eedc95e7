/* What stolb asks an engine. Each question goes out in one write, with `isready` before it. So
   whatever comes before `readyok` is stale, and is never taken for the answer. */
#include <inttypes.h>
#include <string.h>

#include "play/engine_process.h"
#include "stolb/variants/move.h"
#include "stolb/variants/rules.h"

static Notation notation_of(const EngineProcess *process) {
  return engine_settings(process->engine)->notation;
}

/* Getting ready has a time of its own, apart from the move's. */
static bool get_ready(EngineProcess *process, EngineQuestion question, bool for_game,
                      Error *error) {
  const Rules *rules = &question.position->rules;
  bool knows_rules = process->child && rules_equal(rules, &process->rules);
  if (!knows_rules && !notation_check(notation_of(process), rules, error)) return false;
  if (!process->child && !process_start(process, question, error)) return false;
  process->in_game &= knows_rules;
  bool begins_game = for_game && !process->in_game;
  if (knows_rules && !begins_game) return true;
  process->rules = *rules;
  process->in_game = begins_game;
  if (!knows_rules)
    fprintf(process->out, "setoption name Rules value %s\n", rules_full_text(rules).text);
  fputs(begins_game ? "ucinewgame\nisready\n" : "isready\n", process->out);
  return process_send(process, deadline_in(question.timeout, question.control), error);
}

bool engine_greet(EngineProcess *process, EngineQuestion question, bool for_game, Error *error) {
  process->warns = !for_game;
  bool is_ready = get_ready(process, question, for_game, error);
  process->warns = false;
  return kill_unless(is_ready, process);
}

static void write_position(const EngineProcess *process, const Position *position) {
  fprintf(process->out, "isready\nposition fen %s",
          position_text_in(notation_of(process), position).text);
}

/* Plays it too. */
static void write_move(const EngineProcess *process, Position *position, Move move, bool is_first) {
  fprintf(process->out, is_first ? " moves %s" : " %s",
          move_text_in(notation_of(process), position, move).text);
  position_play(position, move);
}

/* Stockfish takes a time of 0 for none. */
static double milliseconds(double seconds) { return fmax(round(1000 * seconds), 1); }

/* A bare `go` is endless to a chess engine. */
static void write_go(FILE *out, const Position *position, Budget budget, const Clocks *clocks) {
  if (!clocks && budget_is_empty(budget)) budget.depth = position_searcher(position)->default_depth;
  fputs("\ngo", out);
  FOR_EACH_BIT (colour, clocks ? clocks->players : 0)
    fprintf(out, " %stime %.0f %sinc %.0f", colour_letter(colour),
            milliseconds(clocks_left(clocks, colour)), colour_letter(colour),
            floor(1000 * clocks->increment[colour] + 1e-6));
  if (budget.depth) fprintf(out, " depth %d", budget.depth);
  if (budget.nodes) fprintf(out, " nodes %" PRIu64, budget.nodes);
  if (budget.seconds > 0) fprintf(out, " movetime %.0f", milliseconds(budget.seconds));
}

/* On a clock it may think until its flag falls, and no longer. */
static bool read_move(EngineProcess *process, EngineQuestion question, double budget,
                      const Clocks *clocks, Move *move, Error *error) {
  Deadline deadline = deadline_in(question.timeout, question.control);
  deadline.at += clocks && budget == 0 ? INFINITY : budget;
  if (clocks)
    deadline.at =
        fmin(deadline.at, clocks_left(clocks, question.position->turn.side) + clock_seconds());
  char *text;
  if (!process_send(process, deadline, error) ||
      !process_await(process, "bestmove", deadline, &text, error))
    return false;
  text[strcspn(text, " \t")] = '\0';
  if (move_parse_in(notation_of(process), text, question.position, move, error)) return true;
  error->kind = ERROR_IO;
  if (notation_of(process) != NOTATION_CHESS && strspn(text, "abcdefgh12345678") >= 4 &&
      notation_check(NOTATION_CHESS, &question.position->rules, IGNORED))
    error_append(error, "; a chess engine needs notation=chess");
  return false;
}

/* In chess's notation the moves would not tell what a ratnik turned into, so none are sent. If the
   FEN cannot tell either, the legal moves are named. */
bool engine_choose(EngineProcess *process, EngineQuestion question, const History *history,
                   Budget budget, const Clocks *clocks, Move *move, Error *error) {
  const Position *position = question.position;
  bool is_chess = notation_of(process) == NOTATION_CHESS;
  SCOPED MoveList named = {0};
  if (!engine_greet(process, question, true, error)) return false;
  if (is_chess && !chess_has_position(position)) {
    if (!position_moves(position, &named, error)) return false;
    /* A chess engine would take it for a mate or a stalemate. */
    if (!chess_keep_moves(position, &named)) return *move = named.items[0], true;
  }
  size_t played = history && !is_chess ? history->size : 0;
  Position walked = played ? *history->start : *position;
  write_position(process, &walked);
  for (size_t i = 0; i < played; i++) write_move(process, &walked, history->items[i].move, i == 0);
  write_go(process->out, position, budget, clocks);
  for (size_t i = 0; i < named.size; i++)
    fprintf(process->out, i ? " %s" : " searchmoves %s",
            move_text_in(NOTATION_CHESS, position, named.items[i]).text);
  fputc('\n', process->out);
  return kill_unless(read_move(process, question, budget.seconds, clocks, move, error), process);
}

static bool read_divide(EngineProcess *process, Deadline deadline, Buffer *output, Error *error) {
  for (char *line; process_read_line(process, &line, deadline, error);) {
    if (after_word(line, "info")) continue;
    if (output->size > MOST_OUTPUT)
      return fail(error, ERROR_IO, "flooded its output with more than %d MiB", MOST_OUTPUT >> 20);
    if (!buffer_add(output, line, strlen(line), error) || !buffer_add(output, "\n", 1, error))
      return false;
    if (text_starts(line, "Nodes searched") || (*line && !line[strspn(line, DIGITS)])) return true;
  }
  return error->kind == ERROR_IO && fail_at(error, "no total");
}

static bool read_board(EngineProcess *process, Deadline deadline, Buffer *output, Error *error) {
  char *text;
  return process_await(process, "Fen:", deadline, &text, error) &&
         buffer_add(output, text, strlen(text), error);
}

bool engine_shows_board(const EngineProcess *process) { return process->shows_board; }

bool engine_examine(EngineProcess *process, EngineQuestion question, MoveSpan moves, int depth,
                    Buffer *output, Error *error) {
  if (!engine_greet(process, question, false, error)) return false;
  Position walked = *question.position;
  write_position(process, &walked);
  for (int i = 0; i < moves.size; i++) write_move(process, &walked, moves.items[i], i == 0);
  fprintf(process->out, depth == SHOW_BOARD ? "\nd\n" : "\ngo perft %d\n", depth);
  Deadline deadline = deadline_in(question.timeout, question.control);
  return kill_unless(
      process_send(process, deadline, error) &&
          (depth == SHOW_BOARD ? read_board : read_divide)(process, deadline, output, error),
      process);
}
