/* Alpha-beta for Tavreli: a fail-soft principal variation search with a transposition table,
   quiescence, null-move pruning, futility pruning, late move reductions and a check extension.
   That pruning can put off a quiet mate. So where every root move is rated, as for a hint, the
   mates in up to three moves that lie within the depth are first proved at full width. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/variants/position.h"
#include "variants/tavreli/make.h"
#include "variants/tavreli/search/evaluate.h"
#include "variants/tavreli/search/mate.h"
#include "variants/tavreli/search/state.h"

enum {
  DEFAULT_DEPTH = 4,
  PROVED_PLIES = 5,
  QUIESCENCE_PLIES = 6,
  FEW_TOWERS = 4, /* with more, quiescence does not look for a stalemate */
  FUTILITY_DEPTH = 3,
  FUTILITY_MARGIN = 170, /* for each ply */
  SMALLEST_TABLE = 1 << 10,
  LARGEST_TABLE = 1 << 22,
};

typedef struct Bounds {
  int alpha, beta;
} Bounds;

static Bounds negated(int alpha, int beta) { return (Bounds){-beta, -alpha}; }
static int max(int a, int b) { return a > b ? a : b; }

DECLARE_KERNELS(Scorer, tavreli_scorer);

static int evaluate(Search *search) {
  static const Scorer *const SCORERS[KERNELS] = BY_KERNEL(tavreli_scorer);
  const Position *position = &search->position;
  NetState *net = &state_of(search)->net;
  search->met_horizon = true;
  if (net->net) {
    float strengths[COLOURS];
    net->encoder->strengths(net, position, strengths);
    return score_clamped((int)(SCORE_SCALE * (strengths[0] - strengths[seat_of(BLACK, WHITE)])));
  }
  if (!search->evaluation.evaluate) return SCORERS[search->kernel]->score(position);
  /* The host is asked only about games that are on. */
  if (!tavreli_has_moves(position)) return 0;
  double chances[COLOURS] = {0};
  search_ask_host(search, position, chances);
  int score = tavreli_score_of(team_chance(chances, search->team));
  return bits_have(search->team, position->turn.side) ? score : -score;
}

/* A step that is on the board. */
typedef struct Made {
  Step step;
  Bitboard changed;
  Undo undo;
} Made;

static Made make(Search *search, Step step) {
  Made made;
  made.step = step;
  made.changed = tavreli_make(&search->position, step, &made.undo);
  net_state_touch(&state_of(search)->net, made.changed);
  return made;
}

static void unmake(Search *search, const Made *made) {
  tavreli_unmake(&search->position, made->step, &made->undo);
  net_state_touch(&state_of(search)->net, made->changed);
}

/* With no step to make, the game has ended by mate, stalemate or the limit. */
static int ending_score(const Position *position, int ply) {
  return tavreli_outcome(position).ending == ENDING_MATE ? ply - MATE : 0;
}

/* A position that the line itself has repeated can be repeated again, so that is a draw already. */
static bool is_repetition(Search *search, int ply) {
  const uint64_t *keys = state_of(search)->keys;
  int earlier = ply;
  while (--earlier > 0 && keys[earlier])
    if (keys[earlier] == keys[ply]) return true;
  return earlier == 0 && (keys[0] == keys[ply]) + times_in_history(search, keys[ply]) >= 2;
}

static int quiesce(Search *search, Bounds window, int ply, int plies_left) {
  Position *position = &search->position;
  bool in_check = tavreli_in_check(position);
  bool may_be_stuck =
      in_check || bits_count(board_of(position)->owned[position->turn.side]) <= FEW_TOWERS;
  if (position_at_limit(position, 0) || (may_be_stuck && !tavreli_can_move(position)))
    return ending_score(position, ply);
  if (plies_left == 0 || ply >= DEEPEST_PLY || search->overdue) return evaluate(search);
  /* Standing pat is no choice in check. */
  int best = in_check ? -INFINITE_SCORE : evaluate(search);
  if (best >= window.beta) return best;
  Picker picker;
  if (in_check)
    tavreli_order_steps(search, &picker, (Step){0}, ply);
  else
    tavreli_order_captures(search, &picker);
  for (Step step; best < window.beta && !search->stopped && picker_next(&picker, &step);) {
    if (best > -LEAST_MATE && picker.scores[picker.next - 1] < KILLER) break;
    Made made = make(search, step);
    search_count_node(search);
    best = max(best, -quiesce(search, negated(max(window.alpha, best), window.beta), ply + 1,
                              plies_left - 1));
    unmake(search, &made);
  }
  return best;
}

/* The table counts a mate from its own position, and the search from the root. */
static int shift_mate(int score, int plies) {
  return score >= LEAST_MATE ? score + plies : score <= -LEAST_MATE ? score - plies : score;
}

typedef struct SearchNode {
  Bounds window;
  int depth, ply;
  bool in_check, principal;
  int static_score; /* unless in check */
} SearchNode;

static int search_node(Search *search, Bounds window, int depth, int ply);

/* If passing still leaves the other side short of alpha, so will a real move. With every piece
   still on the board, zugzwang is rare. */
static bool null_move_cuts(Search *search, const SearchNode *node) {
  Position *position = &search->position;
  Board *board = board_of(position);
  uint64_t *keys = state_of(search)->keys, key = keys[node->ply];
  Bitboard pieces = board->owned[position->turn.side] & ~board->tops[PAWN] & ~board->tops[KING];
  if (node->depth < 3 || node->static_score < node->window.beta || !pieces ||
      !keys[node->ply - 1] || board->passed != NO_SQUARE)
    return false;
  Turn turn = position->turn;
  position->turn.side = (uint8_t)opponent(turn.side);
  keys[node->ply] = 0;
  int beta = node->window.beta,
      score = -search_node(search, negated(beta - 1, beta), node->depth - 3 - node->depth / 4,
                           node->ply + 1);
  keys[node->ply] = key;
  position->turn = turn;
  return score >= beta;
}

/* Near the horizon, a quiet step that comes late or cannot lift the score is not searched. */
static bool is_futile(const SearchNode *node, int tried) {
  return !node->principal && node->depth <= FUTILITY_DEPTH &&
         (tried > 4 + 6 * node->depth * node->depth ||
          node->static_score + FUTILITY_MARGIN * node->depth <= node->window.alpha);
}

static int reduction(const SearchNode *node, int tried) {
  return node->depth < 3 || tried < 4
             ? 0
             : 1 + (tried > 10) + (tried > 30) + (node->depth > 6) - node->principal;
}

/* Later steps are first tried with a null window, and quiet ones less deep. */
static int search_step(Search *search, const SearchNode *node, Step step, int tried, bool quiet) {
  int alpha = node->window.alpha, depth = node->depth - 1, ply = node->ply + 1, score = alpha + 1;
  int reduced = quiet ? reduction(node, tried) : 0;
  Made made = make(search, step);
  if (reduced)
    score = -search_node(search, negated(alpha, alpha + 1), max(depth - reduced, 1), ply);
  if (score > alpha && tried > 1)
    score = -search_node(search, negated(alpha, alpha + 1), depth, ply);
  if (tried == 1 || (score > alpha && score < node->window.beta))
    score = -search_node(search, negated(alpha, node->window.beta), depth, ply);
  unmake(search, &made);
  return score;
}

static void extend_line(ExpectedLine *line, Step step, const ExpectedLine *rest) {
  line->size = rest->size < MAX_LINE_MOVES ? rest->size + 1 : MAX_LINE_MOVES;
  line->moves[0] = (Move){step};
  memcpy(line->moves + 1, rest->moves, (size_t)(line->size - 1) * sizeof(Move));
}

/* `best_step` comes in as the table's, and goes out as the one that raised alpha, if any did. */
static int search_steps(Search *search, SearchNode *node, Step *best_step) {
  ExpectedLine *line = &state_of(search)->lines[node->ply];
  Picker picker;
  tavreli_order_steps(search, &picker, *best_step, node->ply);
  if (picker.size == 0) return ending_score(&search->position, node->ply);
  int best = -INFINITE_SCORE;
  for (Step step; best < node->window.beta && !search->stopped && picker_next(&picker, &step);) {
    bool quiet = !node->in_check && picker.scores[picker.next - 1] < KILLER &&
                 !tavreli_may_check(&search->position, step);
    if (quiet && best > -LEAST_MATE && is_futile(node, picker.next)) {
      search->met_horizon = true;
      continue;
    }
    int score = search_step(search, node, step, picker.next, quiet);
    best = max(best, score);
    if (score <= node->window.alpha) continue;
    node->window.alpha = score;
    *best_step = step;
    if (node->principal) extend_line(line, step, line + 1);
  }
  if (best >= node->window.beta) tavreli_reward_step(search, &picker, node->depth, node->ply);
  return best;
}

static bool entry_cuts(const TableEntry *entry, const SearchNode *node) {
  int score = shift_mate(entry->score, -node->ply);
  return !node->principal && entry->depth >= node->depth &&
         (entry->bound & (score >= node->window.beta ? BOUND_LOWER : BOUND_UPPER));
}

static int search_and_store(Search *search, SearchNode node) {
  SearchState *state = state_of(search);
  const Position *position = &search->position;
  uint64_t key =
      state->keys[node.ply] + (position->rules.limit ? bits_mix(position->turn.counter) : 0);
  TableEntry *entry = &state->table[key & (state->table_size - 1)];
  Step step = entry->key == key ? entry->step : (Step){0};
  search->met_horizon |= entry->key == key;
  if (entry->key == key && entry_cuts(entry, &node)) return shift_mate(entry->score, -node.ply);
  Bounds window = node.window;
  if (!node.in_check) node.static_score = evaluate(search);
  if (!node.in_check && !node.principal && abs(window.beta) < LEAST_MATE &&
      ((node.depth <= FUTILITY_DEPTH &&
        node.static_score - FUTILITY_MARGIN * node.depth >= window.beta) ||
       null_move_cuts(search, &node)))
    return tavreli_can_move(position) ? window.beta : 0;
  uint64_t repetitions = state->repetitions;
  int best = search_steps(search, &node, &step);
  Bound bound = best >= window.beta ? BOUND_LOWER : best > window.alpha ? BOUND_EXACT : BOUND_UPPER;
  /* A draw by repetition holds only for the line that led here. */
  if (best == 0 && state->repetitions != repetitions) bound = BOUND_NONE;
  *entry = (TableEntry){key, step, (int16_t)shift_mate(best, node.ply), (uint8_t)node.depth,
                        (uint8_t)bound};
  return best;
}

static int search_node(Search *search, Bounds window, int depth, int ply) {
  SearchState *state = state_of(search);
  search_count_node(search);
  state->lines[ply].size = 0;
  state->keys[ply] = tavreli_hash(&search->position);
  if (is_repetition(search, ply)) {
    state->repetitions++;
    return 0;
  }
  /* No mate from here can beat one that is nearer the root. */
  if (MATE - ply <= window.alpha) return MATE - ply;
  bool in_check = tavreli_in_check(&search->position);
  depth += in_check && ply < 2 * (depth + 4);
  if (depth <= 0 || ply >= DEEPEST_PLY || position_at_limit(&search->position, 0))
    return quiesce(search, window, ply, QUIESCENCE_PLIES);
  return search_and_store(
      search, (SearchNode){window, depth, ply, in_check, window.beta - window.alpha > 1});
}

static double value_of(int score) {
  return score >= LEAST_MATE    ? win_in(MATE - score)
         : score <= -LEAST_MATE ? loss_in(MATE + score)
                                : tavreli_chance_of(score);
}

static int score_of(double value) {
  if (!isfinite(value)) return -INFINITE_SCORE;
  int plies = plies_to_end(value);
  return !plies ? tavreli_score_of(value) : value > 0 ? MATE - plies : plies - MATE;
}

/* The proofs run ahead of the iterations, which in a sharp position may take far longer. After
   them, only the root moves that mated are proved again. */
static int proved_mate(Search *search, Step step, int depth) {
  bool *mates = &state_of(search)->mates[step.from][step.to];
  int most = 2 * depth - 1 < search->deepest ? 2 * depth - 1 : search->deepest;
  if (!search->exact || (2 * depth - 1 > PROVED_PLIES && !*mates)) return -1;
  int plies = tavreli_mate_distance(search, opponent(search->position.turn.side),
                                    (most < PROVED_PLIES ? most : PROVED_PLIES) - 1);
  *mates |= plies >= 0;
  return plies;
}

/* Of the position after a root move. */
static int root_score(Search *search, Step step, int depth, int alpha) {
  int plies = proved_mate(search, step, depth);
  if (plies >= 0) return MATE - 1 - plies;
  int score = alpha > -INFINITE_SCORE
                  ? -search_node(search, negated(alpha, alpha + 1), depth - 1, 1)
                  : INFINITE_SCORE;
  if (score > alpha) score = -search_node(search, negated(alpha, INFINITE_SCORE), depth - 1, 1);
  extend_line(&search->line, step, &state_of(search)->lines[1]);
  return score;
}

static double root_move_value(Search *search, Move move, int depth, double alpha) {
  search->line.size = 1;
  search->line.moves[0] = move;
  Made made = make(search, move.step);
  int score = root_score(search, move.step, depth, score_of(alpha));
  unmake(search, &made);
  return value_of(score);
}

static bool open_search(Search *search, Error *error) {
  size_t size = SMALLEST_TABLE;
  while (size < LARGEST_TABLE && size < search->nodes_foreseen / 2) size *= 2;
  SearchState *state = search->state = calloc(1, sizeof *state + size * sizeof(TableEntry));
  if (!state) return fail_memory(error);
  state->table_size = size;
  if (search->evaluation.net)
    net_state_open(&state->net, search->evaluation.net, 0, &search->position, search->kernel);
  for (size_t i = 0; search->history && i < search->history->size; i++)
    state->maybe_played[search->history->items[i].key % LENGTH(state->maybe_played)] = true;
  state->keys[0] = tavreli_hash(&search->position);
  return true;
}

const Searcher TAVRELI_SEARCHER = {DEFAULT_DEPTH, .open = open_search, .value = root_move_value};
