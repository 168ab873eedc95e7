#include "fuzz.h"
#include "stolb/variants/position.h"

static void fuzz(char *text, size_t size) {
  Rules rules = fuzz_position(size).rules;
  Position position, again;
  Error error;
  looks_like_board(text);
  if (!position_parse(text, &rules, &position, &error)) return;
  REQUIRE(position_parse(position_text(&position).text, &rules, &again, &error) &&
          position_equal(&position, &again));
}
