#include "stolb/verify/engine.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/base/split.h"
#include "stolb/base/words.h"
#include "stolb/io/path.h"
#include "stolb/io/program.h"
#include "stolb/io/reader.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

enum { MOST_OUTPUT = 16 << 20, QUESTION_WORDS = 3 };

bool engine_open(Engine *engine, const char *command, Error *error) {
  const char *line = engine->command = command;
  char *buffer = engine->buffer = malloc(strlen(line) + 1);
  engine->arguments = calloc(strlen(line) / 2 + QUESTION_WORDS + 2, sizeof(char *));
  if (!buffer || !engine->arguments) return fail_memory(error);
  for (Word word; split_word(&line, &buffer, &word, error);) {
    if (!word.text) return true;
    engine->arguments[engine->word_count++] = word.text;
  }
  return false;
}

void engine_close(Engine *engine) {
  free(engine->buffer);
  free(engine->arguments);
}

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
  if (!array_grow(answer, error)) return false;
  answer->items[answer->size++] = read;
  return true;
}

static bool read_lines(Reader *reader, const Position *position, Answer *answer, Error *error) {
  static const char LABEL[] = "Nodes searched:";
  bool has_total = false;
  for (char *line; reader_next(reader, &line, error);) {
    if (!line) return has_total || fail(error, ERROR_IO, "printed no total");
    line = text_trim(line);
    if (!*line) continue;
    if (has_total) return fail(error, ERROR_IO, "printed '%s' after its total", excerpt(line).text);
    bool labelled = text_starts(line, LABEL);
    has_total =
        count_parse(labelled ? text_trim(line + strlen(LABEL)) : line, &answer->total, error);
    if (!has_total && !read_move_line(line, position, answer, error)) return false;
  }
  return fail(error, ERROR_IO, "printed something that is not lines of text");
}

bool answer_parse(const char *output, size_t size, const Position *position, Answer *answer,
                  Error *error) {
  answer->size = 0;
  if (size == 0) return fail(error, ERROR_IO, "printed nothing");
  FILE *stream = fmemopen((char *)output, size, "r");
  if (!stream) return fail_memory(error);
  Reader reader;
  bool read = reader_attach(&reader, stream, "output", NULL, (Audience){0}, error) &&
              read_lines(&reader, position, answer, error);
  reader_close(&reader);
  if (read && answer->size)
    qsort(answer->items, answer->size, sizeof *answer->items, compare_lines);
  return read;
}

bool engine_ask(const Engine *engine, const Position *position, const Move *move, int depth,
                Answer *answer, Error *error) {
  CountText depth_word = count_text((Count)depth);
  LongText position_word = position_text(position);
  ShortText move_word = move ? move_text(position, *move) : (ShortText){0};
  char **question = engine->arguments + engine->word_count, *typed = engine->arguments[0];
  question[0] = depth_word.text;
  question[1] = position_word.text;
  question[2] = move ? move_word.text : NULL;
  char setting[sizeof(LongText) + sizeof "STOLB_RULES="];
  snprintf(setting, sizeof setting, "STOLB_RULES=%s", rules_full_text(&position->rules).text);
  Position asked = *position;
  if (move) position_play(&asked, *move);
  FilePath program_path;
  if (!path_expand(typed, &program_path, error)) return false;
  engine->arguments[0] = program_path.text;
  Buffer output = {0};
  Program program = {engine->arguments, setting, engine->timeout, MOST_OUTPUT};
  bool answered = program_run(&program, engine->control, &output, error) &&
                  answer_parse(output.items, output.size, &asked, answer, error);
  engine->arguments[0] = typed;
  question[0] = question[1] = question[2] = NULL;
  free(output.items);
  if (answered || error->kind == ERROR_INTERRUPTED) return answered;
  return fail_at(error, "engine %s %d \"%s\"%s%s", excerpt(engine->command).text, depth,
                 position_word.text, move ? " " : "", move_word.text);
}
