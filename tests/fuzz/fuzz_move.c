#include "fuzz.h"
#include "stolb/variants/move.h"

static void fuzz(char *text, size_t size) {
  Position position = fuzz_position(size);
  Move move, again;
  Error error;
  if (!move_parse(text, &position, &move, &error)) return;
  REQUIRE(variant_of(&position)->allows(&position, move));
  REQUIRE(move_parse(move_text(&position, move).text, &position, &again, &error) &&
          move_equal(move, again));
}
