/* Counting different positions, by keeping the key of each. */
#include <stdlib.h>

#include "stolb/count/perft.h"
#include "stolb/variants/move.h"

enum { FIRST_CAPACITY = 1 << 10 };

/* Open addressing. A slot whose key has `low` 0 is empty, so stored keys have that bit set. */
typedef struct KeySet {
  Key *slots;
  size_t size, capacity;
} KeySet;

typedef struct DistinctCount {
  Position position;
  Key salt;
  int depth;
  KeySet seen;
  uint64_t *distinct;
  const Control *control;
  Error *error;
} DistinctCount;

static Key *slot_for(const KeySet *set, Key key) {
  size_t i = key.high & (set->capacity - 1);
  while (set->slots[i].low && !key_equal(set->slots[i], key)) i = (i + 1) & (set->capacity - 1);
  return &set->slots[i];
}

static bool make_room(KeySet *set, Error *error) {
  if (set->size < set->capacity / 4 * 3) return true;
  KeySet grown = {.size = set->size,
                  .capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY};
  if (grown.capacity * sizeof(Key) <= memory_size() / 2)
    grown.slots = calloc(grown.capacity, sizeof(Key));
  if (!grown.slots)
    return fail(error, ERROR_LIMIT, "more than %zu distinct positions do not fit in memory",
                set->size);
  for (size_t i = 0; i < set->capacity; i++)
    if (set->slots[i].low) *slot_for(&grown, set->slots[i]) = set->slots[i];
  free(set->slots);
  *set = grown;
  return true;
}

static bool expand(DistinctCount *count, int ply, Branch *branches, double before, double share);

static bool visit(DistinctCount *count, int ply, Branch *branches, double before, double share) {
  Key salt = key_with(count->salt, (uint64_t)count->position.turn.counter << 8 | (uint64_t)ply);
  Key key = variant_of(&count->position)->key(&count->position, salt, false);
  key.low |= 1;
  if (!make_room(&count->seen, count->error)) return false;
  Key *slot = slot_for(&count->seen, key);
  if (slot->low) return true;
  *slot = key;
  count->seen.size++;
  count->distinct[ply]++;
  return expand(count, ply, branches, before, share);
}

/* `before` and `share` place this position's subtree in the whole, for the progress report. */
static bool expand(DistinctCount *count, int ply, Branch *branches, double before, double share) {
  Position *position = &count->position;
  if (ply == count->depth || !position_has_moves(position)) return true;
  if (!control_proceed(count->control, before, count->error)) return false;
  /* Blank dice would hide the positions that differ only in the faces left to play. */
  Turn turn = position->turn;
  Chance rolls[MAX_ROLLS] = {{.roll = turn.roll}};
  int roll_total = variant_of(position)->shares_steps && position_on_last_move(position)
                       ? 1
                       : position_rolls(position, rolls);
  for (int r = 0; r < roll_total; r++) {
    position->turn.roll = rolls[r].roll;
    int size = variant_of(position)->branches(position, branches);
    double each = share / roll_total / size;
    for (int i = 0; i < size; i++) {
      Undo undo;
      position_make(position, branches[i].move, &undo);
      if (!visit(count, ply + 1, branches + size, before + (r * size + i) * each, each))
        return false;
      position_unmake(position, branches[i].move.step, &undo);
    }
  }
  position->turn = turn;
  return true;
}

bool count_distinct(const Position *position, int depth, const Control *control,
                    uint64_t distinct[MAX_DEPTH + 1], Error *error) {
  for (int ply = 0; ply <= depth; ply++) distinct[ply] = ply == 0;
  SCOPED Branch *branches =
      allocate((size_t)(depth + 1) * position_most_branches(position) * sizeof *branches, error);
  if (!branches) return false;
  DistinctCount count = {.position = *position,
                         .salt = position_salt(position),
                         .depth = depth,
                         .distinct = distinct,
                         .control = control,
                         .error = error};
  bool counted = expand(&count, 0, branches, 0, 1);
  free(count.seen.slots);
  return counted;
}
