#include "entries.h"

static void fuzz(char *text, size_t size) { require_stable_rewrite(text, size); }
