#include "fuzz.h"
#include "stolb/verify/generator.h"

static void fuzz(char *text, size_t size) {
  Notation notation = size % 3 ? NOTATION_STOLB : NOTATION_CHESS;
  Position position = notation == NOTATION_CHESS ? chess_position() : fuzz_position(size);
  Answer answer = {0};
  Error error;
  if (answer_parse(text, size, notation, &position, &answer, &error))
    for (size_t i = 1; i < answer.size; i++)
      REQUIRE(strcmp(answer.items[i - 1].move.text, answer.items[i].move.text) <= 0);
  free(answer.items);
}
