#include "fuzz.h"

static void fuzz(char *text, size_t size) {
  Position position = fuzz_position(size), chess = chess_position();
  require_stable_move(NOTATION_STOLB, text, &position);
  require_stable_move(NOTATION_CHESS, text, &chess);
}
