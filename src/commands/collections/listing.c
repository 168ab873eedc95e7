/* What `list` says of an entry. */
#include <string.h>

#include "commands/collections/files.h"
#include "output/values.h"
#include "stolb/io/query.h"

static void fill_tag(void *tags, const char *name, const char *text) {
  FOR_EACH_FIELD (wanted, value, tags) {
    const char *rest = text_after_any_case(wanted, name);
    if (rest && !*rest && json_is_null(value)) result_text(tags, wanted, text);
  }
}

/* A tag that the entry lacks is null. */
static void list_tags(json_t *tags, const char *names, const Entry *entry) {
  SCOPED char *copy = strdup(names);
  for (char *rest = copy, *name; (name = strsep(&rest, ","));) {
    int derived = derived_tag(name = text_trim(name));
    if (*name)
      result_text(tags, name,
                  derived < DERIVED_TAGS ? entry_derived_tag(entry, derived).text : NULL);
  }
  entry_tags(entry, fill_tag, tags);
}

void listing_fill(json_t *row, const Entry *entry, const char *tags) {
  const Game *game = entry->game;
  result_count(row, "line", (Count)entry->line);
  if (game) result_count(row, "moves", game_node(game, game_line_end(game, ROOT))->ply);
  Verdict verdict = entry_verdict(entry);
  result_text(row, "result",
              verdict.over && !verdict.winners ? verdict.given_result
                                               : verdict_letters(verdict).text);
  result_position(row, &entry->epd.position);
  result_verdict(row, verdict);
  if (tags) list_tags(result_object(row, "tags"), tags, entry);
}
