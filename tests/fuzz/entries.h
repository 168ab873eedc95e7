/* Reading a whole collection, as the suite and game targets do. */
#pragma once

#include "fuzz.h"
#include "stolb/io/collection.h"
#include "stolb/io/query.h"

/* Returns the entries that could be read, written out again. `all` tells whether all could. */
static inline char *rewrite_entries(char *text, size_t size, const Presets *presets,
                                    const char *encoding, bool *all) {
  Rules rules = rules_default();
  Collection collection;
  Error error;
  char *written = NULL;
  size_t length;
  FILE *out = open_memstream(&written, &length);
  collection_init(&collection, &rules, presets);
  bool opened = *all = reader_attach(&collection.reader, fmemopen(text, size, "r"), "input",
                                     encoding, (Audience){0}, &error);
  REQUIRE(opened || encoding);
  for (const Entry *entry; opened;) {
    bool read = collection_next(&collection, &entry, &error);
    *all = *all && read;
    if (read && !entry) break;
    if (entry) entry_has_tag(entry, text + size - size % 16);
    if (entry && entry->game) REQUIRE(game_write(out, entry->game, &error));
    if (entry && !entry->game) epd_write(out, &entry->epd);
  }
  collection_close(&collection);
  fclose(out);
  return written;
}

static inline void require_stable_rewrite(char *text, size_t size, const Presets *presets,
                                          const char *encoding) {
  bool all;
  char *first = size ? rewrite_entries(text, size, presets, encoding, &all) : NULL;
  if (first && *first) {
    char *second = rewrite_entries(first, strlen(first), presets, NULL, &all);
    REQUIRE(all && strcmp(first, second) == 0);
    free(second);
  }
  free(first);
}
