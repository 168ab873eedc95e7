/* Max-n with move filters, after GNU Backgammon. Each player chooses for itself, or for its pact,
   so the chances add up at every depth. A node rates all its choices by the evaluation, and
   searches only each roll's few best any deeper.

   A node's prospect depends on nothing but its position and depth, so the transposition table
   changes no result. It also saves searching a step again for each roll that allows it. */
#include <stdlib.h>

#include "stolb/variants/move_filters.h"
#include "variants/kremlin/search/choices.h"
#include "variants/kremlin/search/evaluate.h"

enum {
  PROVED_DEPTH = 4, /* near the end, up to this depth and this many steps, nothing is filtered */
  FEW_STEPS = 32,
  SMALLEST_TABLE = 1 << 6,
  LARGEST_TABLE = 1 << 17,
};

typedef struct Prospect {
  double chances[COLOURS];
  int plies; /* if every line from here ends the game: one more than the longest; otherwise 0 */
} Prospect;

typedef struct TableEntry {
  Key key;
  Prospect prospect;
} TableEntry;

typedef struct SearchState {
  Evaluator evaluator;
  NetState net;
  size_t table_size; /* a power of two */
  TableEntry table[];
} SearchState;

static SearchState *state_of(const Search *search) { return search->state; }

static Prospect leaf_prospect(Search *search, bool game_on) {
  Prospect leaf = {.plies = !game_on};
  if (game_on && search->evaluation.net)
    net_chances(&state_of(search)->net, &search->position, leaf.chances);
  else if (game_on && search->evaluation.evaluate)
    search_ask_host(search, &search->position, leaf.chances);
  else
    evaluator_chances(&search->position, &state_of(search)->evaluator, leaf.chances);
  return leaf;
}

/* As a search's values go, so the quickest win and the slowest loss come first. */
static double value_to(ColourSet team, const Prospect *prospect) {
  double chance = team_chance(prospect->chances, team);
  if (!prospect->plies) return chance;
  if (chance == 0) return loss_in(prospect->plies);
  return team_chance(prospect->chances, ~team) == 0 ? win_in(prospect->plies) : chance;
}

static Prospect node_prospect(Search *search, int depth);

static Prospect prospect_after(Search *search, Step step, Roll left, int depth) {
  Bitboard changed = square_bit(step.from) | square_bit(step.to);
  Turn before = kremlin_make(&search->position, step, left);
  net_state_touch(&state_of(search)->net, changed);
  Prospect prospect = node_prospect(search, depth - 1);
  kremlin_unmake(&search->position, step, before);
  net_state_touch(&state_of(search)->net, changed);
  return prospect;
}

typedef struct Candidate {
  Step step;
  Roll left;
  double value;
  Prospect prospect;
} Candidate;

/* A roll's best choices, best first. */
typedef struct Shortlist {
  int size;
  Candidate items[INNER_FILTER_WIDTH];
} Shortlist;

static Candidate try_step(Search *search, Step step, Roll left, int depth) {
  Colour side = search->position.turn.side;
  ColourSet team = bits_have(search->team, side) ? search->team : 1U << side;
  Prospect prospect = prospect_after(search, step, left, depth);
  return (Candidate){step, left, value_to(team, &prospect), prospect};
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
                    Shortlist lists[MAX_ROLLS]) {
  FOR_EACH_BIT (roll, rolls) lists[roll].size = 0;
  choices_rewind(choices);
  for (Choice choice; choices_next(choices, &choice);) {
    if (!(choice.rolls & rolls)) continue;
    Candidate candidate = try_step(search, choice.step, choice.left, depth);
    FOR_EACH_BIT (roll, choice.rolls & rolls) offer(&lists[roll], width, &candidate);
  }
}

/* Puts the one that is best at the depth first. */
static void deepen(Search *search, Shortlist *list, int depth) {
  Candidate *best = list->items;
  if (!best->prospect.plies) *best = try_step(search, best->step, best->left, depth);
  for (const Candidate *next = best + 1;
       next < list->items + list->size && next->value > best->value - move_filter(0).margin;
       next++) {
    Candidate deeper = try_step(search, next->step, next->left, depth);
    if (deeper.value > best->value) *best = deeper;
  }
}

static bool may_force_win(const Position *position, const Choices *choices, int depth) {
  const Board *board = board_of(position);
  int enemies = bits_count(board_occupied(board) & ~board->owned[position->turn.side]);
  return depth <= PROVED_DEPTH && choices->step_total <= FEW_STEPS && 2 * enemies <= depth + 1;
}

static Prospect average_best(const Position *position, const Choices *choices, RollSet all,
                             const Shortlist lists[MAX_ROLLS]) {
  Prospect mean = {.plies = 1};
  FOR_EACH_BIT (roll, all) {
    assert(lists[roll].size > 0);
    const Prospect *best = &lists[roll].items[0].prospect;
    for (Colour colour = 0; colour < COLOURS; colour++)
      mean.chances[colour] += choices->rolls[roll].ways * best->chances[colour];
    if (mean.plies && (!best->plies || best->plies >= mean.plies))
      mean.plies = best->plies ? best->plies + 1 : 0;
  }
  double throws = dice_throws(&position->rules.dice);
  for (Colour colour = 0; colour < COLOURS; colour++) mean.chances[colour] /= throws;
  return mean;
}

static Prospect expand(Search *search, int depth) {
  Choices choices;
  Shortlist lists[MAX_ROLLS];
  choices_open(&choices, &search->position);
  RollSet all = choices_all_rolls(&choices), unfiltered = all;
  if (depth > 1 && !may_force_win(&search->position, &choices, depth)) {
    try_all(search, &choices, all, 1, INNER_FILTER_WIDTH, lists);
    /* A roll is lost for certain only if none of its choices escapes. */
    FOR_EACH_BIT (roll, all) {
      deepen(search, &lists[roll], depth);
      if (lists[roll].items[0].value >= 0) unfiltered &= ~(UINT64_C(1) << roll);
    }
  }
  if (unfiltered) try_all(search, &choices, unfiltered, depth, 1, lists);
  return average_best(&search->position, &choices, all, lists);
}

static Prospect node_prospect(Search *search, int depth) {
  if (search->stopped) return (Prospect){0};
  search_count_node(search);
  bool game_on = kremlin_has_moves(&search->position);
  if (depth == 0 || !game_on) return leaf_prospect(search, game_on);
  SearchState *state = state_of(search);
  Key key = kremlin_key(&search->position, key_with((Key){0}, (uint64_t)depth), false);
  TableEntry *entry = &state->table[key.low & (state->table_size - 1)];
  if (entry->key.low != key.low || entry->key.high != key.high) {
    Prospect prospect = expand(search, depth);
    *entry = (TableEntry){key, prospect};
  }
  return entry->prospect;
}

static bool open_search(Search *search, Error *error) {
  const uint64_t nodes_for_an_entry = 256;
  size_t size = SMALLEST_TABLE;
  while (size < LARGEST_TABLE && size < search->nodes_foreseen / nodes_for_an_entry) size *= 2;
  SearchState *state = search->state = calloc(1, sizeof *state + size * sizeof(TableEntry));
  if (!state) return fail_memory(error);
  state->table_size = size;
  if (search->evaluation.net)
    net_state_open(&state->net, search->evaluation.net, &search->position, search->kernel);
  else
    evaluator_init(&state->evaluator, &search->position.rules);
  return true;
}

static double root_move_value(Search *search, Move move, int depth) {
  Prospect prospect =
      prospect_after(search, move.step, roll_after_move(move, &search->position.rules), depth);
  search->met_horizon |= !prospect.plies;
  for (Colour colour = 0; colour < COLOURS; colour++)
    search->chances[colour] = prospect.chances[colour];
  return value_to(search->team, &prospect);
}

const Searcher KREMLIN_SEARCHER = {
    .default_depth = 2, .nodes_a_second = 2000000, .open = open_search, .value = root_move_value};
