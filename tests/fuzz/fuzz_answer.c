#include "fuzz.h"
#include "stolb/verify/generator.h"

static void fuzz(char *text, size_t size) {
  Position position = fuzz_position(size);
  Notation notation = NOTATION_STOLB;
  if (size % 3 == 0) {
    Rules chess = rules_default();
    REQUIRE(rules_parse(CHESS_RULES, NULL, &chess, NULL, IGNORED) &&
            position_parse("r3k3/1P2P3/8/3pP3/8/8/8/R3K2R w KQq d6", &chess, &position, IGNORED));
    notation = NOTATION_CHESS;
  }
  Answer answer = {0};
  Error error;
  if (answer_parse(text, size, notation, &position, &answer, &error))
    for (size_t i = 1; i < answer.size; i++)
      REQUIRE(strcmp(answer.items[i - 1].move.text, answer.items[i].move.text) <= 0);
  free(answer.items);
}
