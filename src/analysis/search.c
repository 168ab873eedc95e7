/* Paranoid expectiminimax: the root's team makes its chance to win as large as it can, and everyone
   else makes it as small.

   A node throws the dice and chooses in one pass. The best choice so far for each roll, averaged
   over the rolls, is a value that the mover is already sure of, so the node stops once that is too
   good for the other party to allow. And a choice matters only if it beats the worst of its rolls'
   best, which gives the node below it a bound in turn. */
#include <stdlib.h>

#include "analysis/choices.h"
#include "stolb/agent.h"
#include "stolb/evaluate.h"
#include "stolb/machine.h"

enum { NODES_BETWEEN_POLLS = 256, KILLER_PROMISE = 1000 };

/* The value of the root's moves that lead to one position. */
typedef struct Twin {
  uint64_t effect;
  int depth;
  double value;
} Twin;

typedef struct Search {
  Position position;
  const Agent *agent;
  ColourSet team;
  Evaluator evaluator;
  Step killers[MAX_DEPTH + 1]
              [FACES]; /* by depth left: the step that last did best with each face */
  Twin *twins;         /* open addressing, never more than half full */
  size_t twin_slots;
  uint64_t nodes;
  double started, done;
  bool budgeted;    /* the first iteration always finishes */
  bool met_horizon; /* some line was cut short, so a deeper search may differ */
  bool stopped, failed;
  const Control *control;
  Error *error;
} Search;

static void count_node(Search *search) {
  const Agent *agent = search->agent;
  search->nodes++;
  if (search->budgeted && agent->nodes && search->nodes >= agent->nodes) search->stopped = true;
  if (search->nodes % NODES_BETWEEN_POLLS != 0 && !agent->plugin) return;
  double done = search->done;
  if (agent->nodes) done = (double)search->nodes / (double)agent->nodes;
  if (agent->seconds > 0) {
    done = (clock_seconds() - search->started) / agent->seconds;
    if (search->budgeted && done >= 1) search->stopped = true;
  }
  if (!control_proceed(search->control, done, search->error))
    search->stopped = search->failed = true;
}

static double leaf_value(Search *search, bool game_on) {
  const Plugin *plugin = search->agent->plugin;
  double chances[COLOURS] = {0}, value = 0;
  search->met_horizon |= game_on;
  if (!plugin || !game_on)
    position_evaluate(&search->position, &search->evaluator, chances);
  else if (!search->failed && !plugin->evaluate(plugin, &search->position, chances, search->error))
    search->stopped = search->failed = true;
  FOR_EACH_BIT (colour, search->team) value += chances[colour];
  return value;
}

static int promise_of(const Search *search, Step step, int depth) {
  int promise = step_captures(step, &search->position)
                    ? 8 * search->position.board.height[step.to] + bits_count(step.faces)
                    : 0;
  FOR_EACH_BIT (face, step.faces)
    promise += step_same_way(step, search->killers[depth][face]) ? KILLER_PROMISE : 0;
  return promise;
}

/* Sorts the few promising steps to the front. */
static void order_steps(const Search *search, Choices *choices, int depth) {
  int promises[MAX_STEPS], sorted = 0;
  for (int i = 0; i < choices->step_total; i++) {
    Step step = choices->steps[i];
    int promise = promise_of(search, step, depth);
    if (!promise) continue;
    int place = sorted++;
    choices->steps[i] = choices->steps[place];
    for (; place > 0 && promises[place - 1] < promise; place--) {
      promises[place] = promises[place - 1];
      choices->steps[place] = choices->steps[place - 1];
    }
    promises[place] = promise;
    choices->steps[place] = step;
  }
}

static double node_value(Search *search, int depth, double low, double high);

static double value_after(Search *search, Step step, Roll left, int depth, double low,
                          double high) {
  Turn before = position_advance(&search->position, step, left);
  double value = node_value(search, depth - 1, low, high);
  position_retreat(&search->position, step, before);
  return value;
}

/* The best value so far with each roll. */
typedef struct Bests {
  double of[MAX_ROLLS];
} Bests;

static double least_best(const Bests *bests, RollSet rolls) {
  double least = 1;
  FOR_EACH_BIT (i, rolls) least = bests->of[i] < least ? bests->of[i] : least;
  return least;
}

/* Returns the new average over the rolls. */
static double keep_better(Search *search, const Choices *choices, Choice choice, double value,
                          int depth, Bests *bests) {
  FOR_EACH_BIT (i, choice.rolls) {
    if (value <= bests->of[i]) continue;
    bests->of[i] = value;
    FOR_EACH_BIT (face, choice.step.faces & roll_faces(choices->rolls[i].roll))
      search->killers[depth][face] = choice.step;
  }
  double sum = 0;
  for (int i = 0; i < choices->roll_total; i++) sum += choices->rolls[i].ways * bests->of[i];
  return sum / rules_throws(&search->position.rules);
}

/* Values here are the mover's: the team's chance if it is `ours`, and otherwise minus that. */
static double mover_value(Search *search, bool ours, int depth, double alpha, double beta) {
  Choices choices;
  choices_open(&choices, &search->position);
  order_steps(search, &choices, depth);
  /* With one roll, the node's own bounds hold for its choices too. */
  bool certain = choices.roll_total == 1;
  double worst = ours ? 0 : -1, sure = worst, enough = certain ? beta : worst + 1;
  Bests bests;
  for (int i = 0; i < choices.roll_total; i++) bests.of[i] = worst;
  Choice choice;
  while (sure < beta && !search->stopped && choices_next(&choices, &choice)) {
    double to_beat = least_best(&bests, choice.rolls);
    double floor = certain && alpha > to_beat ? alpha : to_beat;
    double value = ours ? value_after(search, choice.step, choice.left, depth, floor, enough)
                        : -value_after(search, choice.step, choice.left, depth, -enough, -floor);
    if (value > to_beat) sure = keep_better(search, &choices, choice, value, depth, &bests);
  }
  return sure;
}

/* Exact if it lies between `low` and `high`; otherwise the true value is at least as far out. */
static double node_value(Search *search, int depth, double low, double high) {
  count_node(search);
  bool game_on = position_has_moves(&search->position);
  if (depth == 0 || !game_on) return leaf_value(search, game_on);
  if (bits_have(search->team, search->position.turn.side))
    return mover_value(search, true, depth, low, high);
  return 0 - mover_value(search, false, depth, -high, -low);
}

/* The slot of the moves that have this effect: theirs already if its depth is this one. */
static Twin *twin_for(const Search *search, uint64_t effect, int depth) {
  size_t slot = bits_mix(effect) % search->twin_slots;
  while (search->twins[slot].depth == depth && search->twins[slot].effect != effect)
    slot = (slot + 1) % search->twin_slots;
  return &search->twins[slot];
}

/* Values the moves in order, and returns how many it finished. */
static size_t rate_moves(Search *search, Rating *ratings, size_t size, int depth, bool exact,
                         bool last) {
  const Rules *rules = &search->position.rules;
  double best = -1;
  for (size_t i = 0; i < size; i++) {
    Move move = ratings[i].move;
    uint64_t effect = move_effect(move, rules);
    Twin *twin = twin_for(search, effect, depth);
    search->done = last ? (double)i / (double)size : 0;
    if (twin->depth != depth)
      *twin = (Twin){
          effect, depth,
          value_after(search, move.step, move_leaves(move, rules), depth, exact ? -1 : best, 2)};
    if (search->stopped) return i;
    ratings[i].value = twin->value;
    if (twin->value > best) best = twin->value;
  }
  return size;
}

static void deepen(Search *search, bool exact, Rating *trial, Ranking *ranking) {
  const Agent *agent = search->agent;
  int deepest = agent->depth                         ? agent->depth
                : agent->nodes || agent->seconds > 0 ? MAX_DEPTH
                                                     : DEFAULT_SEARCH_DEPTH;
  search->met_horizon = true;
  for (int depth = 1; depth <= deepest && search->met_horizon && !search->stopped; depth++) {
    search->met_horizon = false;
    for (size_t i = 0; i < ranking->size; i++) trial[i] = ranking->items[i];
    size_t finished = rate_moves(search, trial, ranking->size, depth, exact, depth == deepest);
    /* When only the best move is wanted, part of an iteration helps: the last best came first. */
    if (finished < ranking->size && (exact || finished == 0)) return;
    for (size_t i = 0; i < ranking->size; i++)
      ranking->items[i] = i < finished ? trial[i] : (Rating){.move = trial[i].move, .value = -1};
    if (!exact) ranking_sort(ranking);
    ranking->depth = depth;
    search->budgeted = true;
    if (!exact && ranking->items[0].value >= 1) return;
  }
}

bool search_rank(const Agent *agent, const Position *position, bool exact, const Control *control,
                 Ranking *ranking, Error *error) {
  Search search = {.position = *position,
                   .agent = agent,
                   .team = agent_team(agent, position),
                   .started = agent->seconds > 0 ? clock_seconds() : 0,
                   .control = control,
                   .error = error};
  evaluator_init(&search.evaluator, &position->rules);
  Rating *trial = malloc(ranking->size * sizeof *trial);
  search.twin_slots = 2 * ranking->size;
  search.twins = calloc(search.twin_slots, sizeof(Twin));
  ranking->depth = 0;
  if (trial && search.twins)
    deepen(&search, exact, trial, ranking);
  else
    search.failed = !fail_memory(error);
  free(trial);
  free(search.twins);
  ranking->nodes = search.nodes;
  ranking->interrupted = search.failed && error->kind == ERROR_INTERRUPTED && ranking->depth > 0;
  return !search.failed || ranking->interrupted;
}
