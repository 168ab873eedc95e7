#include "entries.h"

/* On a board where every move is a pass, random text gets far. */
static void fuzz(char *text, size_t size) {
  char *game;
  REQUIRE(asprintf(&game, "[Position \"w*b/***\"]\n%s", text) > 0);
  require_stable_rewrite(game, strlen(game), NULL, NULL);
  require_stable_rewrite(text, size, NULL, NULL);
  free(game);
  REQUIRE(asprintf(&game, "[Rules \"tavreli\"]\n%s", text) > 0);
  require_stable_rewrite(game, strlen(game), NULL, NULL);
  free(game);
}
