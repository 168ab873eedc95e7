#include "stolb/variants/history.h"

#include "stolb/variants/variant.h"

bool history_add(History *history, const Position *position, Move move, Error *error) {
  if (!variant_of(position)->repetition_key) return true;
  PastMove past = {variant_of(position)->repetition_key(position), move};
  return array_add(history, past, error);
}

int history_count(const History *history, uint64_t key) {
  int count = 0;
  for (size_t i = 0; i < history->size; i++) count += history->items[i].key == key;
  return count;
}

Outcome history_outcome(const History *history, const Position *position) {
  const Variant *variant = variant_of(position);
  if (history->size == 0 || history_count(history, variant->repetition_key(position)) < 2)
    return (Outcome){0};
  int last = 0;
  while (variant->endings[last + 1].name) last++;
  return (Outcome){last, position->players};
}
