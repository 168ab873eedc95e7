/* Exact odds, by expectiminimax. Chances are whole multiples of 1 / `certain`, a power of the
   number of throws, so that averaging over a throw divides exactly. */
#include <assert.h>

#include "stolb/base/table.h"
#include "stolb/variants/defaults.h"
#include "variants/defaults/choices.h"

enum { TABLE_MEGABYTES = 64, SMALL_DEPTH = 3 };

typedef struct Solver {
  Position position;
  ColourSet team;
  int depth;
  Count certain;
  Table *table;
  Key salt;
  double done;
  const Control *control;
  Error *error;
} Solver;

static bool chance_within(Solver *solver, int depth, Count *chance);

/* Adds the best chance of each roll of a batch to the sum. */
static bool add_batch(Solver *solver, Choices *choices, int depth, Count *sum) {
  Position *position = &solver->position;
  bool ours = bits_have(solver->team, position->turn.side);
  Count ideal = ours ? solver->certain : 0, best[MAX_BATCH] = {0};
  FOR_EACH_BIT (i, choices->batch) best[i] = solver->certain - ideal;
  RollSet settled = 0;
  for (Choice choice; choices_next(choices, &choice);) {
    if (!(choice.rolls & ~settled)) continue;
    if (depth == solver->depth) solver->done = choices->next_step / (choices->step_total + 1.0);
    Count after;
    Undo undo;
    position_make(position, choice.move, &undo);
    if (!chance_within(solver, depth - 1, &after)) return false;
    position_unmake(position, choice.move.step, &undo);
    FOR_EACH_BIT (i, choice.rolls)
      if (ours ? after > best[i] : after < best[i]) best[i] = after;
    if (after == ideal) settled |= choice.rolls;
  }
  FOR_EACH_BIT (i, choices->batch) *sum += best[i] * (Count)choices->rolls[i].ways;
  return true;
}

static bool chance_within(Solver *solver, int depth, Count *chance) {
  const Position *position = &solver->position;
  const Variant *variant = variant_of(position);
  *chance = 0;
  if (!position_has_moves(position)) {
    if (position_outcome(position).winners == solver->team) *chance = solver->certain;
    return true;
  }
  if (depth == 0 || (variant->may_win_within &&
                     !variant->may_win_within(position, bits_first(solver->team), depth)))
    return true;
  Key key = variant->key(position, key_with(solver->salt, (uint64_t)depth), true);
  if (table_find(solver->table, key, chance)) return true;
  if (!control_proceed(solver->control, solver->done, solver->error)) return false;
  Count sum = 0;
  Choices choices;
  for (choices_open(&choices, position); choices_next_batch(&choices, position);)
    if (!add_batch(solver, &choices, depth, &sum)) return false;
  *chance = sum / (Count)dice_throws(&position->rules.dice);
  table_store(solver->table, key, *chance);
  return true;
}

static Count common_divisor(Count a, Count b) { return b ? common_divisor(b, a % b) : a; }

bool default_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error) {
  Solver solver = {.position = *position,
                   .team = position_team(position, side),
                   .depth = depth,
                   .certain = 1,
                   .salt = position_salt(position),
                   .control = control,
                   .error = error};
  /* One more power must fit, for the sum that is then divided. */
  Count throws = (Count)dice_throws(&position->rules.dice);
  int powers = 0;
  for (; powers < depth && solver.certain <= COUNT_MAX / throws / throws; powers++)
    solver.certain *= throws;
  solver.table = table_new(depth <= SMALL_DEPTH ? 1 : TABLE_MEGABYTES, error);
  Count chance;
  bool solved = solver.table && chance_within(&solver, depth, &chance);
  table_free(solver.table);
  if (!solved) return false;
  assert(solver.certain > 0);
  Count divisor = common_divisor(solver.certain, chance);
  *odds = (Odds){chance / divisor, solver.certain / divisor, powers == depth};
  return true;
}
