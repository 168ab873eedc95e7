#include "fuzz.h"

/* An engine answers `d` with a position too, which may be chess's. */
static void fuzz(char *text, size_t size) {
  Rules rules = fuzz_position(size).rules, chess = chess_position().rules;
  Position position;
  looks_like_board(text);
  require_stable_position(text, &rules, &position);
  if (require_stable_position(text, &chess, &position)) position_text_in(NOTATION_CHESS, &position);
}
