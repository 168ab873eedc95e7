/* Alpha-beta for any game of two teams without dice: principal variation search with a
   transposition table and the history heuristic. It prunes nothing unsoundly, as it knows nothing
   of the game. A score is that of the team to move, which need not change with each move. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"
#include "variants/scores.h"

/* A chance from 0 to 1 is a score from -CERTAIN to CERTAIN. */
enum { CERTAIN = 10000, HISTORY_SLOTS = 1 << 12, QUIESCENCE_PLIES = 16 };

typedef struct SearchState {
  NetState net;
  int history[HISTORY_SLOTS];
  uint64_t path[MAX_DEPTH + 1];      /* by ply: the keys for the rule of repetition */
  ExpectedLine lines[MAX_DEPTH + 2]; /* by ply */
} SearchState;

static SearchState *state_of(const Search *search) { return search->state; }

static ColourSet movers(const Position *position) {
  return position_team(position, position->turn.side);
}

/* The number of a longer route depends on what the game was asked before, which would make the
   search unrepeatable. So such a move is known by its place among the moves. */
static uint16_t history_slot(const Search *search, Step step, int place) {
  uint64_t key = step.count > MAX_PIECES ? (uint64_t)place
                                         : move_child_key((Move){step}, &search->position.rules);
  return bits_mix(key) % HISTORY_SLOTS;
}

/* The position cannot be judged as it stands: there is one move, or all of them capture. */
static bool is_forced(const Position *position, const Move *moves, int size) {
  for (int i = 0; size > 1 && i < size; i++)
    if (move_facts(position, moves[i]).captured == NOBODY) return false;
  return true;
}

static bool is_quiet(const Position *position, Move best) {
  (void)best;
  Move moves[MAX_STEPS];
  return !is_forced(position, moves, position_roll_moves(position, 0, moves));
}

static int ending_score(const Position *position, ColourSet winners, int ply) {
  ColourSet team = movers(position);
  return !(winners & ~team) ? MATE - ply : winners & team ? 0 : ply - MATE;
}

static int static_score(Search *search) {
  double chances[COLOURS] = {0};
  search->met_horizon = true;
  search_evaluate(search, &state_of(search)->net, chances);
  return (int)(CERTAIN * (2 * team_chance(chances, movers(&search->position)) - 1));
}

/* What can be repeated once within the search can be repeated twice. */
static bool is_repeated(Search *search, int ply) {
  const Variant *variant = variant_of(&search->position);
  if (!variant->repetition_key) return false;
  uint64_t *path = state_of(search)->path,
           key = path[ply] = variant->repetition_key(&search->position);
  for (int earlier = 0; earlier < ply; earlier++)
    if (path[earlier] == key) return true;
  return search_times_played(search, key) >= 2;
}

static int node_score(Search *search, int depth, int ply, int alpha, int beta);

static int score_after(Search *search, Move move, int depth, int ply, int alpha, int beta) {
  Position *position = &search->position;
  ColourSet team = movers(position);
  Undo undo;
  position_make(position, move, &undo);
  int score = bits_have(team, position->turn.side)
                  ? node_score(search, depth, ply + 1, alpha, beta)
                  : -node_score(search, depth, ply + 1, -beta, -alpha);
  position_unmake(position, move.step, &undo);
  return score;
}

/* A move after the first gets a null window, and a full one only if it proves better. */
static int scout(Search *search, Move move, bool is_first, int depth, int ply, int alpha,
                 int beta) {
  if (!is_first && beta > alpha + 1) {
    int score = score_after(search, move, depth, ply, alpha, alpha + 1);
    if (score <= alpha || score >= beta) return score;
  }
  return score_after(search, move, depth, ply, alpha, beta);
}

/* Swaps the most promising of the moves to their end. The table names a move by its slot. */
static void pick_next(const int *history, Move *moves, uint16_t *slots, int size,
                      unsigned best_slot) {
  int best = 0;
  for (int i = 1; i < size && slots[best] != best_slot; i++)
    if (slots[i] == best_slot || history[slots[i]] > history[slots[best]]) best = i;
  Move move = moves[best];
  uint16_t slot = slots[best];
  moves[best] = moves[size - 1], slots[best] = slots[size - 1];
  moves[size - 1] = move, slots[size - 1] = slot;
}

static int expand(Search *search, Move *moves, int size, int depth, int ply, int alpha, int beta) {
  SearchState *state = state_of(search);
  uint64_t key = variant_of(&search->position)->key(&search->position, (Key){0}, false).high;
  Transposition entry;
  bool is_known = transposition_find(&search->table, key, &entry);
  int best = shift_mate(entry.score, -ply), stored_depth = max(depth, 0);
  if (is_known && beta == alpha + 1 && entry.depth >= stored_depth &&
      entry.bound & (best >= beta ? BOUND_LOWER : BOUND_UPPER))
    return search->met_horizon = true, best;
  uint16_t slots[MAX_STEPS];
  for (int i = 0; i < size; i++) slots[i] = history_slot(search, moves[i].step, i + 1);
  unsigned best_slot = is_known ? entry.from << 6 | entry.to : 0;
  Bound bound = BOUND_UPPER;
  best = -MATE;
  for (int left = size; left > 0 && best < beta; left--) {
    pick_next(state->history, moves, slots, left, best_slot);
    Move move = moves[left - 1];
    /* An only move costs no depth. */
    int score =
        scout(search, move, left == size, depth - (size > 1 || depth <= 0), ply, alpha, beta);
    if (search->stopped) return 0;
    if (score <= best) continue;
    best = score;
    if (score <= alpha) continue;
    alpha = score;
    bound = score >= beta ? BOUND_LOWER : BOUND_EXACT;
    best_slot = slots[left - 1];
    extend_line(&state->lines[ply], move, &state->lines[ply + 1]);
  }
  if (bound == BOUND_LOWER && state->history[best_slot] < INT32_MAX / 2)
    state->history[best_slot] += stored_depth * stored_depth;
  transposition_store(&search->table, key,
                      (Transposition){(int16_t)shift_mate(best, ply), .from = best_slot >> 6 & 63,
                                      .to = best_slot & 63, .depth = (unsigned)stored_depth & 127,
                                      .bound = bound & 3});
  return best;
}

static int node_score(Search *search, int depth, int ply, int alpha, int beta) {
  const Position *position = &search->position;
  state_of(search)->lines[ply].size = 0;
  search_count_node(search);
  if (search->stopped) return 0;
  if (!position_has_moves(position))
    return ending_score(position, position_outcome(position).winners, ply);
  if (is_repeated(search, ply)) return 0;
  Move moves[MAX_STEPS];
  int size = position_roll_moves(position, 0, moves);
  if (ply == MAX_DEPTH || depth <= -QUIESCENCE_PLIES ||
      (depth <= 0 && !is_forced(position, moves, size)))
    return static_score(search);
  return expand(search, moves, size, depth, ply, alpha, beta);
}

static bool choose(Search *search, RootMove *moves, size_t size, int depth) {
  int best = -MATE;
  search->met_horizon = false;
  is_repeated(search, 0);
  for (size_t i = 0; i < size; i++) {
    RootMove tried = moves[i];
    /* A bonus never outweighs a mate. */
    int own_bonus = (int)(2 * CERTAIN * tried.bonus), bonus = is_mate(best) ? 0 : own_bonus;
    int score = scout(search, tried.move, i == 0, depth - 1, 0, best - bonus, MATE);
    if (search->stopped) return i > 0;
    if (i > 0 && score + bonus <= best) continue;
    best = is_mate(score) ? score : score + own_bonus;
    tried.value = is_mate(score) ? mate_value(score) : (1 + (double)score / CERTAIN) / 2;
    extend_line(&search->line, tried.move, &state_of(search)->lines[1]);
    memmove(moves + 1, moves, i * sizeof *moves);
    moves[0] = tried;
  }
  return true;
}

static bool open_search(Search *search, Error *error) {
  if (!search->state && !(search->state = allocate(sizeof(SearchState), error))) return false;
  if (search->evaluation.net)
    net_state_open(&state_of(search)->net, search->evaluation.net, &search->position,
                   search->kernel);
  return true;
}

static const Searcher ALPHA_BETA = {.default_depth = 4,
                                    .open = open_search,
                                    .choose = choose,
                                    .proves = default_proves,
                                    .proof_effort = 1,
                                    .is_quiet = is_quiet};

const Searcher *default_searcher(const Position *position) {
  ColourSet others = position->players & ~movers(position);
  bool has_two_teams = others && others == position_team(position, bits_first(others));
  return has_two_teams && !position->rules.dice.count ? &ALPHA_BETA : &MAX_N;
}
