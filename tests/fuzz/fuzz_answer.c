#include "fuzz.h"
#include "stolb/verify/generator.h"

static void fuzz(char *text, size_t size) {
  Position position = fuzz_position(size);
  Answer answer = {0};
  Error error;
  if (answer_parse(text, size, &position, &answer, &error))
    for (size_t i = 1; i < answer.size; i++)
      REQUIRE(strcmp(answer.items[i - 1].move.text, answer.items[i].move.text) <= 0);
  free(answer.items);
}
