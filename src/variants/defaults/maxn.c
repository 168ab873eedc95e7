/* Max-n with move filters, after GNU Backgammon. Each player chooses for itself, or for its team or
   pact, so the chances add up at every depth. A node rates all its choices by the evaluation, and
   searches only each roll's few best any deeper.

   A node's payoff depends on nothing but its position and depth, so the transposition table
   changes no result. It also saves searching a step again for each roll that allows it. */

#include "stolb/variants/defaults.h"
#include "stolb/variants/move_filters.h"
#include "variants/defaults/choices.h"

enum {
  PROVED_DEPTH = 4, /* near the end, up to this depth and this many steps, nothing is filtered */
  FEW_STEPS = 32,
  SMALLEST_TABLE = 1 << 6,
  LARGEST_TABLE = 1 << 17,
};

typedef struct Payoff {
  double chances[COLOURS];
  int plies; /* if every line from here ends the game: one more than the longest; otherwise 0 */
} Payoff;

typedef struct TableEntry {
  Key key;
  Payoff payoff;
} TableEntry;

typedef struct SearchState {
  NetState net;
  size_t table_size; /* a power of two */
  TableEntry table[];
} SearchState;

static SearchState *state_of(const Search *search) { return search->state; }

static Payoff leaf_payoff(Search *search, bool game_on) {
  Payoff leaf = {.plies = !game_on};
  if (game_on)
    search_evaluate(search, &state_of(search)->net, leaf.chances);
  else
    FOR_EACH_BIT (colour, search->position.players)
      leaf.chances[colour] = share_of(position_outcome(&search->position).winners, colour);
  return leaf;
}

/* On the scale of searcher.h, where the quickest win and the slowest loss are best. */
static double value_to(ColourSet team, const Payoff *payoff) {
  double chance = team_chance(payoff->chances, team);
  if (!payoff->plies) return chance;
  if (chance == 0) return loss_in(payoff->plies);
  return team_chance(payoff->chances, ~team) == 0 ? win_in(payoff->plies) : chance;
}

static Payoff node_payoff(Search *search, int depth);

static Payoff payoff_after(Search *search, Move move, int depth) {
  Bitboard changed = square_bit(move.step.from % SQUARES) | square_bit(move.step.to % SQUARES);
  Undo undo;
  position_make(&search->position, move, &undo);
  net_state_touch(&state_of(search)->net, changed);
  Payoff payoff = node_payoff(search, depth - 1);
  position_unmake(&search->position, move.step, &undo);
  net_state_touch(&state_of(search)->net, changed);
  return payoff;
}

typedef struct Candidate {
  Move move;
  double value;
  Payoff payoff;
} Candidate;

/* A roll's best choices, best first. */
typedef struct Shortlist {
  int size;
  Candidate items[INNER_FILTER_WIDTH];
} Shortlist;

static Candidate try_move(Search *search, Move move, int depth) {
  Colour side = search->position.turn.side;
  ColourSet team =
      bits_have(search->team, side) ? search->team : position_team(&search->position, side);
  Payoff payoff = payoff_after(search, move, depth);
  return (Candidate){move, value_to(team, &payoff), payoff};
}

static void offer(Shortlist *list, int width, const Candidate *candidate) {
  if (list->size == width && candidate->value <= list->items[width - 1].value) return;
  int place = list->size < width ? list->size++ : width - 1;
  for (; place > 0 && list->items[place - 1].value < candidate->value; place--)
    list->items[place] = list->items[place - 1];
  list->items[place] = *candidate;
}

/* Fills the shortlists of these rolls, with every choice searched to the depth. */
static void try_all(Search *search, Choices *choices, RollSet rolls, int depth, int width,
                    Shortlist lists[MAX_BATCH]) {
  FOR_EACH_BIT (roll, rolls) lists[roll].size = 0;
  choices_rewind(choices);
  for (Choice choice; choices_next(choices, &choice);) {
    if (!(choice.rolls & rolls)) continue;
    Candidate candidate = try_move(search, choice.move, depth);
    FOR_EACH_BIT (roll, choice.rolls & rolls) offer(&lists[roll], width, &candidate);
  }
}

/* Puts the one that is best at the depth first. */
static void deepen(Search *search, Shortlist *list, int depth) {
  Candidate *best = list->items;
  if (!best->payoff.plies) *best = try_move(search, best->move, depth);
  for (const Candidate *next = best + 1;
       next < list->items + list->size && next->value > best->value - move_filter(0).margin;
       next++) {
    Candidate deeper = try_move(search, next->move, depth);
    if (deeper.value > best->value) *best = deeper;
  }
}

/* Whether the mover gets enough moves, within the depth, to cover all the enemy towers. */
static bool may_force_win(const Position *position, const Choices *choices, int depth) {
  if (depth > PROVED_DEPTH || choices->step_total > FEW_STEPS) return false;
  int towers[COLOURS] = {0}, enemies = 0;
  FOR_EACH_BIT (colour,
                position_owners(position, towers) & ~position_team(position, position->turn.side))
    enemies += towers[colour];
  return 2 * enemies <= depth + 1;
}

/* Adds the best choice of each roll of a batch to the sum. */
static void add_batch(Search *search, Choices *choices, int depth, Payoff *sum) {
  Shortlist lists[MAX_BATCH];
  RollSet unfiltered = choices->batch;
  if (depth > 1 && !may_force_win(&search->position, choices, depth)) {
    try_all(search, choices, choices->batch, 1, INNER_FILTER_WIDTH, lists);
    /* A roll is lost for certain only if none of its choices escapes. */
    FOR_EACH_BIT (roll, choices->batch) {
      deepen(search, &lists[roll], depth);
      if (lists[roll].items[0].value >= 0) unfiltered &= ~(UINT64_C(1) << roll);
    }
  }
  if (unfiltered) try_all(search, choices, unfiltered, depth, 1, lists);
  FOR_EACH_BIT (roll, choices->batch) {
    assert(lists[roll].size > 0);
    const Payoff *best = &lists[roll].items[0].payoff;
    for (Colour colour = 0; colour < COLOURS; colour++)
      sum->chances[colour] += choices->rolls[roll].ways * best->chances[colour];
    if (sum->plies && (!best->plies || best->plies >= sum->plies))
      sum->plies = best->plies ? best->plies + 1 : 0;
  }
}

static Payoff expand(Search *search, int depth) {
  Payoff mean = {.plies = 1};
  Choices choices;
  for (choices_open(&choices, &search->position); choices_next_batch(&choices, &search->position);)
    add_batch(search, &choices, depth, &mean);
  double throws = dice_throws(&search->position.rules.dice);
  for (Colour colour = 0; colour < COLOURS; colour++) mean.chances[colour] /= throws;
  return mean;
}

static Payoff node_payoff(Search *search, int depth) {
  if (search->stopped) return (Payoff){0};
  search_count_node(search);
  bool game_on = position_has_moves(&search->position);
  if (depth == 0 || !game_on) return leaf_payoff(search, game_on);
  SearchState *state = state_of(search);
  Key key = variant_of(&search->position)
                ->key(&search->position, key_with((Key){0}, (uint64_t)depth), false);
  TableEntry *entry = &state->table[key.low & (state->table_size - 1)];
  if (!key_equal(entry->key, key)) {
    Payoff payoff = expand(search, depth);
    *entry = (TableEntry){key, payoff};
  }
  return entry->payoff;
}

static bool open_search(Search *search, Error *error) {
  const uint64_t nodes_for_an_entry = 256;
  size_t size = SMALLEST_TABLE;
  while (size < LARGEST_TABLE && size < search->nodes_foreseen / nodes_for_an_entry) size *= 2;
  SearchState *state = search->state = allocate(sizeof *state + size * sizeof(TableEntry), error);
  if (!state) return false;
  state->table_size = size;
  if (search->evaluation.net)
    net_state_open(&state->net, search->evaluation.net, &search->position, search->kernel);
  return true;
}

static double root_move_value(Search *search, Move move, int depth) {
  Payoff payoff = payoff_after(search, move, depth);
  search->met_horizon |= !payoff.plies;
  memcpy(search->chances, payoff.chances, sizeof payoff.chances);
  return value_to(search->team, &payoff);
}

const Searcher MAX_N = {.default_depth = 2, .open = open_search, .value = root_move_value};
