#include "entries.h"

static void fuzz(char *text, size_t size) {
  static const char *const ENCODINGS[] = {"cp1251", "koi8-r", "utf-16", "shift_jis", "utf-8"};
  require_stable_rewrite(text, size, NULL, NULL);
  require_stable_rewrite(text, size, NULL, ENCODINGS[size % LENGTH(ENCODINGS)]);
}
