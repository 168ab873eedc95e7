#include "stolb/play/openings.h"

#include <string.h>

#include "stolb/variants/notation.h"

static bool add_opening(Openings *openings, const Position *position, Error *error) {
  const Position *first = openings->size ? openings->items : position;
  if (variant_of(position) != variant_of(first) || position->players != first->players)
    return fail(error, ERROR_ILLEGAL,
                "this opening has another game or other players than the first");
  if (!position_check_moves(position, error) || !array_add(openings, *position, error))
    return false;
  const LongText texts[] = {rules_full_text(&position->rules), position_text(position)};
  for (int i = 0; i < LENGTH(texts); i++)
    openings->fingerprint =
        fingerprint_with(openings->fingerprint, texts[i].text, strlen(texts[i].text));
  return true;
}

bool openings_read(Openings *openings, Collection *collection, uint64_t most, Error *error) {
  for (const Entry *entry; openings->size < most;) {
    if (!collection_next(collection, &entry, error)) return false;
    if (!entry) break;
    if (!add_opening(openings, &entry->epd.position, error))
      return fail_at(error, "%s:%ld", collection->reader.name, entry->line);
  }
  return true;
}
