#include "stolb/variants/history.h"

#include "stolb/base/array.h"
#include "stolb/variants/variant.h"

bool history_add(History *history, const Position *position, Error *error) {
  if (!variant_of(position)->repetition_key) return true;
  if (!array_grow(history, error)) return false;
  history->items[history->size++] = variant_of(position)->repetition_key(position);
  return true;
}

int history_count(const History *history, uint64_t key) {
  int count = 0;
  for (size_t i = 0; history && i < history->size; i++) count += history->items[i] == key;
  return count;
}

Outcome repetition_outcome(const Position *position) {
  int last = 0;
  while (variant_of(position)->endings[last + 1].name) last++;
  return (Outcome){last, position->players};
}

Outcome history_outcome(const History *history, const Position *position) {
  bool third = history->size > 0 &&
               history_count(history, variant_of(position)->repetition_key(position)) >= 2;
  return third ? repetition_outcome(position) : (Outcome){0};
}
