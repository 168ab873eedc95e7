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

/* MOVE COUNT, or MOVE: COUNT. */
static bool read_move_line(char *line, const Position *position, Answer *answer, Error *error) {
  size_t length = strcspn(line, " \t");
  Excerpt word = {0};
  AnswerLine read = {0};
  if (length < sizeof read.move.text) memcpy(word.text, line, length - (line[length - 1] == ':'));
  if (!looks_like_move(word.text) || !count_parse(text_trim(line + length), &read.count, error))
    return fail(error, ERROR_IO, "printed '%s' where MOVE COUNT, or the total, was expected",
                excerpt(line).text);
  Move move;
  if (move_parse(word.text, position, &move, error))
    read.move = move_text(position, move);
  else
    memcpy(read.move.text, word.text, length);
  return array_add(answer, read, error);
}

bool answer_parse(char *output, size_t size, const Position *position, Answer *answer,
                  Error *error) {
  static const char LABEL[] = "Nodes searched:";
  if (size == 0) return fail(error, ERROR_IO, "printed nothing");
  if (strlen(output) < size)
    return fail(error, ERROR_IO, "printed something that is not lines of text");
  bool has_total = false;
  for (char *line; (line = strsep(&output, "\r\n"));) {
    line = text_trim(line);
    if (!*line) continue;
    if (has_total) return fail(error, ERROR_IO, "printed '%s' after its total", excerpt(line).text);
    bool labelled = text_starts(line, LABEL);
    has_total =
        count_parse(labelled ? text_trim(line + strlen(LABEL)) : line, &answer->total, error);
    if (!has_total && !read_move_line(line, position, answer, error)) return false;
  }
  if (answer->size) qsort(answer->items, answer->size, sizeof *answer->items, compare_lines);
  return has_total || fail(error, ERROR_IO, "printed no total");
}

static bool run_command(const Generator *generator, const Position *position, const char *move,
                        int depth, Buffer *output, Error *error) {
  CountText depth_word = count_text((Count)depth);
  LongText position_word = position_text(position);
  RulesSetting setting = rules_setting(&position->rules);
  const char *question[] = {depth_word.text, position_word.text, move, NULL};
  return program_run(&(Program){generator->name, question, setting.text},
                     patience_for(generator->timeout, generator->control), output, error);
}

static bool ask_engine(const Generator *generator, const Position *position, const char *move,
                       int depth, Buffer *output, Error *error) {
  EngineProcess *process = engine_borrow(generator->engine, false, error);
  if (!process) return false;
  EngineQuestion question = {position, generator->timeout, generator->control};
  bool answered = engine_divide(process, question, move, depth, output, error);
  engine_return(generator->engine, process);
  return answered;
}

bool generator_ask(const Generator *generator, const Position *position, const Move *move,
                   int depth, Answer *answer, Error *error) {
  ShortText move_word = move ? move_text(position, *move) : (ShortText){0};
  Position asked = *position;
  if (move) position_play(&asked, *move);
  SCOPED Buffer output = {0};
  bool answered = (generator->engine ? ask_engine : run_command)(
                      generator, position, move ? move_word.text : NULL, depth, &output, error) &&
                  answer_parse(output.items, output.size, &asked, answer, error);
  if (answered || error->kind == ERROR_INTERRUPTED) return answered;
  return fail_at(error, "engine %s %d \"%s\"%s%s", excerpt(generator->name).text, depth,
                 position_text(position).text, move ? " " : "", move_word.text);
}
