/* The classic search is paranoid expectiminimax: the root's team maximises its chance to win, and
   everyone else minimises it. Values are fail-soft.

   A chance node and the choices below it are searched as one node, so a step that several rolls
   allow is searched once. The best value so far for each roll, averaged over the rolls, is a lower
   bound on the node's value, and gives a beta cutoff as in Ballard's Star2. A step matters only if
   it beats the least of its rolls' best values, which is the alpha for its child. */
#include <stdlib.h>

#include "variants/kremlin/search/choices.h"
#include "variants/kremlin/search/evaluate.h"

enum { KILLER_BONUS = 1000 };

typedef struct SearchState {
  Evaluator evaluator;
  /* The killer heuristic. By depth left: the step that last did best with each face. */
  Step killers[MAX_DEPTH + 1][FACES];
} SearchState;

static SearchState *state_of(const Search *search) { return search->state; }

static double leaf_value(Search *search, bool game_on) {
  search->met_horizon |= game_on;
  double chances[COLOURS] = {0};
  if (search->evaluation.evaluate && game_on)
    search_ask_host(search, &search->position, chances);
  else
    evaluator_chances(&search->position, &state_of(search)->evaluator, chances);
  return team_chance(chances, search->team);
}

/* Move ordering: killers, and then captures of the tallest towers. Other steps score 0. */
static int ordering_score(const Search *search, Step step, int depth) {
  int score = step_captures(step, &search->position)
                  ? 8 * board_of(&search->position)->height[step.to] + bits_count(step.faces)
                  : 0;
  FOR_EACH_BIT (face, step.faces)
    score +=
        step_equal_but_for_faces(step, state_of(search)->killers[depth][face]) ? KILLER_BONUS : 0;
  return score;
}

/* Sorts the few steps that score to the front. */
static void order_steps(const Search *search, Choices *choices, int depth) {
  int scores[MAX_STEPS], sorted = 0;
  for (int i = 0; i < choices->step_total; i++) {
    Step step = choices->steps[i];
    int score = ordering_score(search, step, depth);
    if (!score) continue;
    int place = sorted++;
    choices->steps[i] = choices->steps[place];
    for (; place > 0 && scores[place - 1] < score; place--) {
      scores[place] = scores[place - 1];
      choices->steps[place] = choices->steps[place - 1];
    }
    scores[place] = score;
    choices->steps[place] = step;
  }
}

static double node_value(Search *search, int depth, double alpha, double beta);

static double value_after(Search *search, Step step, Roll left, int depth, double alpha,
                          double beta) {
  Turn before = kremlin_make(&search->position, step, left);
  double value = node_value(search, depth - 1, alpha, beta);
  kremlin_unmake(&search->position, step, before);
  return value;
}

/* The best value so far with each roll. */
typedef struct RollBests {
  double of[MAX_ROLLS];
} RollBests;

static double least_best(const RollBests *bests, RollSet rolls) {
  double least = 1;
  FOR_EACH_BIT (i, rolls) least = bests->of[i] < least ? bests->of[i] : least;
  return least;
}

/* Returns the new average over the rolls. */
static double keep_better(Search *search, const Choices *choices, Choice choice, double value,
                          int depth, RollBests *bests) {
  FOR_EACH_BIT (i, choice.rolls) {
    if (value <= bests->of[i]) continue;
    bests->of[i] = value;
    FOR_EACH_BIT (face, choice.step.faces & roll_faces(choices->rolls[i].roll))
      state_of(search)->killers[depth][face] = choice.step;
  }
  double sum = 0;
  for (int i = 0; i < choices->roll_total; i++) sum += choices->rolls[i].ways * bests->of[i];
  return sum / dice_throws(&search->position.rules.dice);
}

/* Values here are the mover's: the team's chance if it is `ours`, and otherwise minus that. */
static double mover_value(Search *search, bool ours, int depth, double alpha, double beta) {
  Choices choices;
  choices_open(&choices, &search->position);
  order_steps(search, &choices, depth);
  /* With one roll, the node's own bounds hold for its choices too. */
  bool certain = choices.roll_total == 1;
  double worst = ours ? 0 : -1, lower_bound = worst, child_beta = certain ? beta : worst + 1;
  RollBests bests = {0};
  for (int i = 0; i < choices.roll_total; i++) bests.of[i] = worst;
  Choice choice;
  while (lower_bound < beta && !search->stopped && choices_next(&choices, &choice)) {
    double to_beat = least_best(&bests, choice.rolls);
    double child_alpha = certain && alpha > to_beat ? alpha : to_beat;
    double value =
        ours ? value_after(search, choice.step, choice.left, depth, child_alpha, child_beta)
             : -value_after(search, choice.step, choice.left, depth, -child_beta, -child_alpha);
    if (value > to_beat) lower_bound = keep_better(search, &choices, choice, value, depth, &bests);
  }
  return lower_bound;
}

/* Exact if it lies between `alpha` and `beta`; otherwise the true value is at least as far out. */
static double node_value(Search *search, int depth, double alpha, double beta) {
  search_count_node(search);
  bool game_on = kremlin_has_moves(&search->position);
  if (depth == 0 || !game_on) return leaf_value(search, game_on);
  if (bits_have(search->team, search->position.turn.side))
    return mover_value(search, true, depth, alpha, beta);
  return 0 - mover_value(search, false, depth, -beta, -alpha);
}

static bool open_search(Search *search, Error *error) {
  search->state = calloc(1, sizeof(SearchState));
  if (search->state) evaluator_init(&state_of(search)->evaluator, &search->position.rules);
  return search->state || fail_memory(error);
}

static double root_move_value(Search *search, Move move, int depth, double alpha) {
  const double above_every_chance = 2;
  return value_after(search, move.step, roll_after_move(move, &search->position.rules), depth,
                     alpha, above_every_chance);
}

const Searcher KREMLIN_CLASSIC = {
    .default_depth = 2, .nodes_a_second = 1200000, .open = open_search, .value = root_move_value};
