/* Chances are whole multiples of 1 / `certain`, a power of the number of throws, so that averaging
   over a throw divides exactly. */
#include "stolb/base/table.h"
#include "variants/kremlin/search/choices.h"
#include "variants/kremlin/search/evaluate.h"

enum { TABLE_MEGABYTES = 64, SMALL_DEPTH = 3 };

typedef struct Solver {
  Position position;
  Colour side;
  int depth;
  Count certain;
  Table *table;
  Key salt;
  double done;
  const Control *control;
  Error *error;
} Solver;

/* A move covers at most one enemy tower, and takes or uncovers at most one central square each. */
static bool may_win_within(const Solver *solver, int depth) {
  const Position *position = &solver->position;
  const Board *board = board_of(position);
  Bitboard own = board->owned[solver->side];
  if (position_at_limit(position, (uint32_t)depth)) return true;
  if (options_of(&position->rules)->citadel && bits_count(board->centre & ~own) <= depth)
    return true;
  return bits_several(position->players) && bits_count(board_occupied(board) & ~own) <= depth;
}

static bool chance_within(Solver *solver, int depth, Count *chance);

static bool average_best(Solver *solver, int depth, Count *chance) {
  Position *position = &solver->position;
  Choices choices;
  choices_open(&choices, position);
  bool ours = position->turn.side == solver->side;
  Count ideal = ours ? solver->certain : 0, best[MAX_ROLLS] = {0};
  for (int i = 0; i < choices.roll_total; i++) best[i] = solver->certain - ideal;
  RollSet settled = 0;
  Choice choice;
  while (choices_next(&choices, &choice)) {
    if (!(choice.rolls & ~settled)) continue;
    if (depth == solver->depth) solver->done = choices.next_step / (choices.step_total + 1.0);
    Count after;
    Turn before = kremlin_make(position, choice.step, choice.left);
    if (!chance_within(solver, depth - 1, &after)) return false;
    kremlin_unmake(position, choice.step, before);
    FOR_EACH_BIT (i, choice.rolls)
      if (ours ? after > best[i] : after < best[i]) best[i] = after;
    if (after == ideal) settled |= choice.rolls;
  }
  *chance = 0;
  for (int i = 0; i < choices.roll_total; i++) *chance += best[i] * (Count)choices.rolls[i].ways;
  *chance /= (Count)dice_throws(&position->rules.dice);
  return true;
}

static bool chance_within(Solver *solver, int depth, Count *chance) {
  *chance = 0;
  if (!kremlin_has_moves(&solver->position)) {
    if (kremlin_outcome(&solver->position).winners == 1U << solver->side) *chance = solver->certain;
    return true;
  }
  if (depth == 0 || !may_win_within(solver, depth)) return true;
  Key key = kremlin_key(&solver->position, key_with(solver->salt, (uint64_t)depth), true);
  if (table_find(solver->table, key, chance)) return true;
  if (!control_proceed(solver->control, solver->done, solver->error) ||
      !average_best(solver, depth, chance))
    return false;
  table_store(solver->table, key, *chance);
  return true;
}

static Count common_divisor(Count a, Count b) { return b ? common_divisor(b, a % b) : a; }

bool kremlin_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error) {
  Solver solver = {.position = *position,
                   .side = side,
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
  Count divisor = common_divisor(solver.certain, chance);
  *odds = (Odds){chance / divisor, solver.certain / divisor, powers == depth};
  return true;
}
