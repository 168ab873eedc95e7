#include "stolb/verify/generator.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/io/program.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static int compare_lines(const void *a, const void *b) {
  return strcmp(((const AnswerLine *)a)->move.text, ((const AnswerLine *)b)->move.text);
}

/* MOVE COUNT, or MOVE: COUNT. Of chess's four promotions one is the move, and the counts of the
   others are added to `unmade`. */
static bool read_move_line(char *line, Notation notation, const Position *position, Answer *answer,
                           Count *unmade, Error *error) {
  size_t length = strcspn(line, " \t");
  MoveText word = {0};
  AnswerLine read = {0};
  if (length < sizeof word.text) memcpy(word.text, line, length - (line[length - 1] == ':'));
  if (!looks_like_move(word.text) || !count_parse(text_trim(line + length), &read.count, error))
    return fail(error, ERROR_IO, "printed '%s' where MOVE COUNT, or the total, was expected",
                excerpt(line).text);
  Move move;
  bool is_legal = move_parse_in(notation, word.text, position, &move, error);
  if (is_legal && notation == NOTATION_CHESS && word.text[4] &&
      strlen(move_text_in(notation, position, move).text) == strlen(word.text) &&
      !text_same(move_text_in(notation, position, move).text, word.text))
    return *unmade += read.count, true;
  read.move = is_legal ? move_text(position, move) : word;
  return array_add(answer, read, error);
}

bool answer_parse(char *output, size_t size, Notation notation, const Position *position,
                  Answer *answer, Error *error) {
  static const char LABEL[] = "Nodes searched:";
  if (size == 0) return fail(error, ERROR_IO, "printed nothing");
  if (strlen(output) < size)
    return fail(error, ERROR_IO, "printed something that is not lines of text");
  bool has_total = false;
  Count unmade = 0;
  for (char *line; (line = strsep(&output, "\r\n"));) {
    line = text_trim(line);
    if (!*line) continue;
    if (has_total) return fail(error, ERROR_IO, "printed '%s' after its total", excerpt(line).text);
    bool labelled = text_starts(line, LABEL);
    has_total =
        count_parse(labelled ? text_trim(line + strlen(LABEL)) : line, &answer->total, error);
    if (!has_total && !read_move_line(line, notation, position, answer, &unmade, error))
      return false;
  }
  answer->total -= unmade;
  if (answer->size) qsort(answer->items, answer->size, sizeof *answer->items, compare_lines);
  return has_total || fail(error, ERROR_IO, "printed no total");
}

Position position_after(Position position, MoveSpan moves) {
  for (int i = 0; i < moves.size; i++) position_play(&position, moves.items[i]);
  return position;
}

typedef struct MovesText {
  char text[LONGEST_DIG * sizeof(MoveText)];
} MovesText;

static MovesText moves_text(const Position *start, MoveSpan moves) {
  MovesText result = {0};
  Position position = *start;
  char *out = result.text;
  for (int i = 0; i < moves.size; i++) {
    out = stpcpy(stpcpy(out, i ? " " : ""), move_text(&position, moves.items[i]).text);
    position_play(&position, moves.items[i]);
  }
  return result;
}

static bool run_command(const Generator *generator, const Position *position, MoveSpan moves,
                        int depth, Buffer *output, Error *error) {
  CountText depth_word = count_text((Count)depth);
  LongText position_word = position_text(position);
  MovesText moves_word = moves_text(position, moves);
  RulesSetting setting = rules_setting(&position->rules);
  const char *question[] = {depth_word.text, position_word.text,
                            moves.size ? moves_word.text : NULL, NULL};
  return program_run(&(Program){generator->name, question, setting.text},
                     deadline_in(generator->timeout, generator->control), output, error);
}

static bool ask_engine(const Generator *generator, const Position *position, MoveSpan moves,
                       int depth, Buffer *output, Error *error) {
  EngineProcess *process = engine_borrow(generator->engine, false, error);
  if (!process) return false;
  EngineQuestion question = {position, generator->timeout, generator->control};
  bool answered = engine_examine(process, question, moves, depth, output, error);
  engine_return(generator->engine, process);
  return answered;
}

/* Says which question it failed at. */
static bool fail_question(const Generator *generator, const Position *position, MoveSpan moves,
                          int depth, Error *error) {
  return error->kind != ERROR_INTERRUPTED &&
         fail_at(error, "engine %s %s \"%s\"%s%s", excerpt(generator->name).text,
                 depth == SHOW_BOARD ? "d" : count_text((Count)depth).text,
                 position_text(position).text, moves.size ? " " : "",
                 moves_text(position, moves).text);
}

bool generator_ask(const Generator *generator, const Position *position, MoveSpan moves, int depth,
                   Answer *answer, Error *error) {
  Position asked = position_after(*position, moves);
  SCOPED Buffer output = {0};
  return ((generator->engine ? ask_engine : run_command)(generator, position, moves, depth, &output,
                                                         error) &&
          answer_parse(output.items, output.size, generator_notation(generator), &asked, answer,
                       error)) ||
         fail_question(generator, position, moves, depth, error);
}

bool generator_shows_board(const Generator *generator, const Position *position, bool *shows,
                           Error *error) {
  *shows = false;
  if (!generator->engine) return true;
  EngineProcess *process = engine_borrow(generator->engine, false, error);
  if (!process) return false;
  bool greeted = engine_greet(
      process, (EngineQuestion){position, generator->timeout, generator->control}, false, error);
  *shows = engine_shows_board(process);
  engine_return(generator->engine, process);
  return greeted;
}

bool generator_ask_board(const Generator *generator, const Position *position, MoveSpan moves,
                         LongText *board, Error *error) {
  SCOPED Buffer output = {0};
  if (!ask_engine(generator, position, moves, SHOW_BOARD, &output, error))
    return fail_question(generator, position, moves, SHOW_BOARD, error);
  snprintf(board->text, sizeof board->text, "%s", output.items);
  return true;
}
